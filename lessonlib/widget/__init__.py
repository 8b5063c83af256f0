"""One JavaScript view, shown in two places: in JupyterLab, and in a page with no kernel."""

import hashlib
import html
import json
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

lazy import anywidget

from lessonlib.style import NO_MATH, PALETTE

HERE = Path(__file__).parent


class Widget:
    """A self-contained piece of HTML. It needs no kernel, so it works in a reopened notebook.

    Parameters
    ----------
    kind : str
        ``"question"`` or ``"explorer"``. The outer element gets the class ``ll-KIND``.
    key : str
        A name that is unique in the book.
    files : sequence of Path
        Scripts and style sheets. One of the scripts defines ``view(root, data)``.
    data : dict
        What the view is given, in types that JSON can hold.
    fallback : str
        Plain text for a reader without JavaScript.
    text : str
        Plain text for a notebook that has not been run. A digest of ``data`` follows it, so a
        stored output goes stale when a number does.
    """

    def __init__(
        self,
        kind: str,
        key: str,
        *,
        files: Sequence[Path],
        data: dict[str, Any],
        fallback: str,
        text: str,
    ) -> None:
        self.key, self.data = key, data
        # "Run this cell" would be bad advice: the cell may need the ones above it.
        self._text = (
            f"{textwrap.fill(text, 72)}\nTo try it, choose Run > Run All Cells.\n"
            f"[{kind} {key}, checksum {digest(data)}]"
        )
        self._shell = (
            f'<div class="ll-widget ll-{kind} {NO_MATH}" '
            f'data-key="{html.escape(key)}">'
            f'<p class="ll-fallback">{html.escape(fallback)}</p></div>'
        )
        files = [HERE / "keys.js", HERE / "widget.js", HERE / "widget.css", *files]
        self._script = _join(files, ".js")
        self._css = _colors() + _join(files, ".css")

    def __repr__(self) -> str:
        return self._text

    def to_html(self) -> str:
        """Return HTML that works with no kernel and no network."""
        # Inside a script element, a literal "<" could start the closing tag.
        data = json.dumps(self.data, separators=(",", ":")).replace("<", "\\u003c")
        return (
            f"<style>{self._css}</style>{self._shell}"
            f'<script>(() => {{ "use strict";\n{self._script}\n'
            f"mount(document.currentScript.previousElementSibling, {data});\n}})();</script>"
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, str], dict[str, Any]]:
        return {"text/plain": self._text, "text/html": self.to_html()}, {}


def keep_keys() -> Any:
    """Return an unseen ipywidget. The controls in its output get their keys, not JupyterLab."""

    class KeepKeys(anywidget.AnyWidget):
        _esm = (
            f"{_join([HERE / 'keys.js'], '.js')}\n"
            'export default { render: ({ el }) => el.classList.add("ll-keys") };'
        )

    return KeepKeys()


def get_keys_script() -> str:
    """Return the script element that does the job of ``keep_keys`` for an HTML output."""
    return f"<script>{_join([HERE / 'keys.js'], '.js')}</script>"


def digest(data: Any) -> str:
    """Return eight characters that change when ``data`` does, floating-point noise aside.

    Examples
    --------
    >>> digest([0.1 + 0.2]) == digest([0.3]) != digest([0.3001])
    True
    """

    def settle(number: str) -> float:
        return float(f"{round(float(number), 12):.8g}") + 0.0  # adding zero turns -0.0 into 0.0

    settled = json.loads(json.dumps(data, allow_nan=False), parse_float=settle)
    return hashlib.sha256(json.dumps(settled, sort_keys=True).encode()).hexdigest()[:8]


def _join(files: Sequence[Path], suffix: str) -> str:
    return "\n".join(file.read_text("utf-8") for file in files if file.suffix == suffix)


def _colors() -> str:
    light, dark = (
        "".join(f"--ll-{name}:{pair[theme]};" for name, pair in PALETTE.items()) for theme in (0, 1)
    )
    dark_pages = 'html[data-theme="dark"] .ll-widget, body[data-jp-theme-light="false"] .ll-widget'
    return f".ll-widget{{{light}}}\n@media screen{{{dark_pages}{{{dark}color-scheme:dark}}}}\n"
