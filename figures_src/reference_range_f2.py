"""ML01.2.10-F2: the three bars that decide, in four cases, each with its verdict."""

from matplotlib.figure import Figure

from lessonlib.experiments.reference_range import N_TEST, PICTURED, outcomes
from lessonlib.style import GAP, GRID, INK, WIDTH

from .style import label

CASES = {
    "healthy": "Healthy",
    "leaky": "Leaky\nmodel",
    "harder": "Harder\ntest set",
    "easier": "Easier\ntest set",
}


def draw() -> Figure:
    figure, found = Figure(figsize=(WIDTH, 4.4)), outcomes(PICTURED)
    ax = figure.subplots()
    ax.axvline(0, color=INK, linewidth=0.8)
    for row, case in enumerate(CASES):
        outcome = found[case, N_TEST]
        for gap, place, name, color, marker in [
            (outcome.panel, row - 0.25, "panel's mean", INK, "s"),
            (outcome.own, row, "our model", GAP, "D"),
            (outcome.excess, row + 0.25, "excess", GAP, "^"),
        ]:
            reach = gap.limit * gap.standard_error
            ax.plot([gap.size - reach, gap.size + reach], [place] * 2, color=color)
            ax.plot(gap.size, place, color=color, marker=marker)
            if row == 0:
                label(ax, name, (gap.size + reach, place), dx=6, ha="left", color=color)
        if row:
            ax.axhline(row - 0.5, color=GRID, linewidth=1, zorder=0)
    rows = range(len(CASES))
    ax.set(xlabel="Matched gap (worse on test →)", ylim=(len(CASES) - 0.5, -0.5))
    ax.set_yticks(rows, list(CASES.values()))
    right = ax.secondary_yaxis("right")
    right.set_yticks(rows, [found[case, N_TEST].verdict for case in CASES], fontweight="bold")
    for side, spine in (ax, "left"), (right, "right"):
        side.tick_params(axis="y", length=0)
        side.spines[spine].set_visible(False)
    label(ax, "Verdict", (1, 1), dx=4, dy=4, ha="left", xycoords="axes fraction")
    return figure
