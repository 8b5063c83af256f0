"""The report's main picture, and any picture as SVG whose colors follow the page."""

import io
import re
from functools import partial
from typing import Any

lazy from matplotlib import rc_context
lazy from matplotlib.figure import Figure

from ..style import GAP, MUTED, PALETTE, RC, TEST_LINE, TRAIN_LINE, VALIDATION_LINE, WIDTH
from .facts import Facts
from .headline import number_writer
from .sections import Picture


def scores_picture(facts: Facts) -> Picture:
    alt = "The training, cross-validated and test scores that the text gives, and the baseline's."
    return Picture(partial(_draw_scores, facts), 2.1, alt)


def _draw_scores(facts: Facts, ax: Any) -> None:
    a, score, show = facts.assessment, facts.score, number_writer(facts)
    marks: dict[str, Any] = {
        "training": (a.train, TRAIN_LINE),
        "cross-validated": (a.cv, VALIDATION_LINE),
        "test": (a.test, TEST_LINE),
        "baseline": (facts.baseline_score, {"color": MUTED, "marker": "x"}),
    }
    marks = {name: mark for name, mark in marks.items() if mark[0] is not None}
    ax.plot([score.low, score.high], [2, 2], color=TEST_LINE["color"])
    ax.axvspan(a.train, a.test, color=GAP, alpha=0.12, linewidth=0)
    above = {"xytext": (0, 6), "textcoords": "offset points", "ha": "center", "fontsize": "small"}
    for row, (value, look) in enumerate(marks.values()):
        ax.plot(value, row, **look | {"linestyle": "", "markersize": 7})
        ax.annotate(show(value), (value, row), **above)
    ax.set_yticks(range(len(marks)), list(marks))
    ax.set_ylim(len(marks) - 0.6, -0.9)
    ax.margins(x=0.1)
    ax.locator_params("x", nbins=3)
    ax.xaxis.set_major_formatter("{x:z,.10g}")
    ax.tick_params("y", length=0)
    ax.spines["left"].set_visible(False)
    way = "lower" if facts.worse > 0 else "higher"
    ax.set_xlabel(f"{score.metric} ({way} is better)", parse_math=False)


def as_svg(picture: Picture) -> tuple[str, str]:
    """The picture's view box, and what is drawn in it."""
    file = io.StringIO()
    with rc_context(RC | {"svg.fonttype": "none"}):
        figure = Figure(figsize=(WIDTH, picture.height))
        picture.draw(figure.subplots())
        figure.savefig(file, format="svg")
    # Matplotlib's own style rule would restyle the whole page, so start after it.
    head, drawing = file.getvalue().removesuffix("</svg>\n").split("</defs>", 1)
    for name, (light, _) in PALETTE.items():
        drawing = re.sub(rf"(fill|stroke): {light}", rf"\1: var(--ll-{name})", drawing)
    # Several pictures share a page, where ids must be unique and nothing links to these.
    return re.findall(r'viewBox="([^"]+)"', head)[0], re.sub(r'<g id="[^"]*"', "<g", drawing)
