"""Draw each model's gap with its margin, and a learning curve."""

import textwrap

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..style import GAP, INK, MUTED, RC, TRAIN_LINE, VALIDATION, VALIDATION_LINE, WIDTH
from .verdict import Gap


def plot_gaps(
    panel: pd.Series,
    marked: list[tuple[str, Gap]],
    metric: str,
    title: str,
    ax: Axes | None,
) -> Axes:
    """``marked`` holds the panel's mean, and then any chosen model and its excess."""
    sizes = panel.sort_values(ascending=False, kind="stable")
    rows = [(name, Gap(size, 0, 0), MUTED, "o") for name, size in sizes.items()]
    looks = (INK, "s"), (GAP, "D"), (GAP, "^")
    rows += [(*row, *look) for row, look in zip(marked, looks, strict=False)]
    places = [at + 0.5 * (at >= len(panel)) for at in range(len(rows))]

    with plt.rc_context(RC if ax is None else {}):
        ax = ax or plt.subplots(figsize=(WIDTH, 1.2 + 0.25 * len(rows)))[1]
        ax.axvline(0, color=INK, linewidth=0.8)
        for place, (_, gap, color, marker) in zip(places, rows, strict=True):
            if color != MUTED:  # only these decide
                reach = gap.limit * gap.standard_error
                ax.plot([gap.size - reach, gap.size + reach], [place] * 2, color=color)
            ax.plot(gap.size, place, color=color, marker=marker)
        names = [textwrap.wrap(str(name), 26, max_lines=1, placeholder="…") for name, *_ in rows]
        # A name is the user's text: a $ in it must not start a formula.
        ax.set_yticks(places, ["".join(name) for name in names], parse_math=False)
        for label, (*_, color, _) in zip(ax.get_yticklabels(), rows, strict=True):
            if color != MUTED:
                label.set(color=color, fontweight="bold")
        ax.set_ylim(places[-1] + 0.7, -0.7)
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        ax.xaxis.set_major_formatter(_tick)
        ax.set_xlabel(f"Matched gap in {metric}\nBars: the reach of luck", parse_math=False)
        ax.set_title("worse on test →", loc="right", color=MUTED, fontsize=10, fontweight="normal")
        ax.set_title(title, loc="left")
    return ax


def plot_curve(table: pd.DataFrame, metric: str, ax: Axes | None) -> Axes:
    rows, cv, reach = table.index, table["cv"], 2 * table["standard_error"]
    with plt.rc_context(RC if ax is None else {}):
        ax = ax or plt.subplots()[1]
        ax.plot(rows, table["train"], label="training", **TRAIN_LINE)
        ax.plot(rows, cv, label="cross-validated ± 2 standard errors", **VALIDATION_LINE)
        ax.vlines(rows, cv - reach, cv + reach, color=VALIDATION, linewidth=1)
        ax.set_xlim(left=0)
        ax.set_xlabel("Rows to learn from")
        ax.set_ylabel(metric[:1].upper() + metric[1:], parse_math=False)
        for axis in ax.xaxis, ax.yaxis:
            axis.set_major_formatter(_tick)
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0.2)
    return ax


def _tick(value: float, _position: float) -> str:
    return f"{value:z,g}".replace("-", "−")
