"""What the figure scripts share: the book's style, a few marks, and the way to an SVG."""

import importlib
import io
from pathlib import Path
from typing import Any, SupportsFloat

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from lessonlib.style import INK, RC

HERE = Path(__file__).resolve().parent
FIGURES = HERE.parent / "book" / "figures"

type Point = tuple[SupportsFloat, SupportsFloat]


def scripts() -> dict[str, str]:
    """Each figure's name, such as ``leaks-f1``, with its script's module."""
    stems = sorted(file.stem for file in HERE.glob("*_f[0-9]*.py"))
    return {stem.replace("_", "-"): f"figures_src.{stem}" for stem in stems}


def render(name: str) -> tuple[Figure, str]:
    """Draw the figure, and give it with its SVG, which is the same on every run."""
    svg = io.StringIO()
    with matplotlib.style.context(RC, after_reset=True):
        figure = importlib.import_module(scripts()[name]).draw()
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return figure, svg.getvalue()


def number(value: float, places: int = 0) -> str:
    """A number as the lessons write it, with commas and a real minus sign."""
    return f"{value:z,.{places}f}".replace("-", "−")


def with_commas() -> FuncFormatter:
    """Tick labels for whole numbers."""
    return FuncFormatter(lambda value, _: number(value))


def label(ax: Axes, text: str, at: Point, dx: float = 0, dy: float = 0, **look: Any) -> None:
    """Write ``text`` beside the data point ``at``, moved by ``dx`` and ``dy`` points."""
    look = {"ha": "center", "va": "center", "annotation_clip": False, **look}
    ax.annotate(text, _to_floats(at), xytext=(dx, dy), textcoords="offset points", **look)


def span(ax: Axes, start: Point, end: Point, color: str = INK) -> None:
    """A double arrow between two data points."""
    arrow = {"arrowstyle": "<->", "color": color, "linewidth": 1.4, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", _to_floats(start), _to_floats(end), arrowprops=arrow, annotation_clip=False)


def _to_floats(point: Point) -> tuple[float, float]:
    return float(point[0]), float(point[1])
