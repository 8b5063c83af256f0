"""Show a result: its numbers to a sensible place, its sentences and tables as text or HTML."""

import math
import textwrap
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

lazy import pandas as pd
lazy from jinja2 import Environment, PackageLoader, StrictUndefined
lazy from markupsafe import Markup

from ..style import NO_MATH

WIDTH = 60  # characters, which fit a phone

#: Sentences, and tables whose cells are already written. An index's name heads its column.
type Parts = Sequence[str | pd.DataFrame]


def writer(scale: float, *, fewest_places: int = 3) -> Callable[[float], str]:
    """A function that writes numbers to the place of the second digit of ``scale``.

    The scale is usually a standard error. Below 1, it gives at least ``fewest_places`` decimals.

    Examples
    --------
    >>> writer(542)(3953.4), writer(0.2)(0.98512), writer(0.2, fewest_places=0)(0.98512)
    ('3,953', '0.985', '0.99')
    """
    places = max(0, 1 - math.floor(math.log10(scale))) if 0 < scale < math.inf else 3
    if places > 8 or scale > 1e12:
        return "{:z.3g}".format
    return f"{{:z,.{places if scale >= 1 else max(places, fewest_places)}f}}".format


def as_text(parts: Parts) -> str:
    return "\n\n".join(
        textwrap.fill(part, WIDTH, break_on_hyphens=False)
        if isinstance(part, str)
        else part.rename_axis(None).to_string()
        for part in parts
    )


def as_html(parts: Parts) -> str:
    return render(__name__, "parts.html", parts=parts)


def render(package: str, template: str, /, **values: Any) -> str:
    """Fill in a Jinja template that lies in the folder of ``package``.

    Every value is escaped, unless it came from ``render`` or ``as_html``. A template can call
    ``as_html(parts)``, and should put ``NO_MATH`` among the classes of its outer element.
    """
    return Markup(_templates(package).get_template(template).render(values))


@cache
def _templates(package: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"NO_MATH": NO_MATH, "as_html": as_html}
    return environment
