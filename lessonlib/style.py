"""The one look of every figure, plot and explorer: a color always means the same thing."""

from typing import Any

lazy import matplotlib.style
lazy from IPython import get_ipython
lazy from matplotlib_inline.backend_inline import set_matplotlib_formats

# Each meaning has a color for light pages and one for dark pages. Draw with the light one: the
# book swaps in the dark one, so a color from outside this table would not follow the theme.
PALETTE = {
    "train": ("#0067a5", "#6cb8ee"),  # training rows and training error
    "test": ("#b84a00", "#ffa057"),  # test rows and test error
    "validation": ("#00785a", "#45cfa6"),  # validation rows and cross-validation
    "gap": ("#8f3f97", "#dba0e3"),  # a gap, or a difference between two errors
    "ink": ("#1f2328", "#e6e9ed"),  # text, and a model's predictions
    "muted": ("#656d76", "#a3abb5"),  # axes, and whatever is only context
    "grid": ("#dfe3e8", "#363d47"),
    "paper": ("#ffffff", "#14181e"),
}
TRAIN, TEST, VALIDATION, GAP, INK, MUTED, GRID, PAPER = (light for light, _ in PALETTE.values())

# Shape and dash repeat what the color says, for readers who cannot tell the colors apart.
TRAIN_LINE: dict[str, Any] = {"color": TRAIN, "linestyle": "--", "marker": "o"}
TEST_LINE: dict[str, Any] = {"color": TEST, "marker": "s", "markerfacecolor": PAPER}
VALIDATION_LINE: dict[str, Any] = {"color": VALIDATION, "linestyle": "-.", "marker": "^"}

# HTML classes for users' text: MathJax must not read a column that is called $x$ as a formula.
NO_MATH = "tex2jax_ignore mathjax_ignore"

WIDTH = 5.0  # inches: at this width, 11-point text is still legible on a phone

# For ``matplotlib.rc_context(RC)`` or ``matplotlib.style.use(RC)``.
RC: dict[Any, Any] = {
    "figure.figsize": (WIDTH, 3.6),
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.hspace": 0.06,
    "figure.facecolor": PAPER,
    "font.size": 11,
    "text.color": INK,
    "axes.facecolor": PAPER,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.prop_cycle": f"cycler(color={[TRAIN, TEST, VALIDATION, GAP]})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 11.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "grid.color": GRID,
    "hatch.color": INK,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "lines.markersize": 5.5,
    "lines.markeredgewidth": 1.3,
    "patch.edgecolor": INK,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "svg.hashsalt": "lessonlib",
}


def use_in_notebook() -> None:
    """Draw this notebook's plots in the book's style, as SVG so that they stay sharp."""
    if get_ipython() is not None:
        set_matplotlib_formats("svg", metadata={"Date": None, "Creator": None})
    matplotlib.style.use(RC)
