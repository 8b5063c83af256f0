"""Read a table as people really save it, and say how it was read.

``text`` and ``workbook`` turn a file into a grid of cells. ``layout`` finds where the table starts
and ``footers`` which lines are no rows. ``columns`` reads the cells, as any frame's are read.
"""

from collections.abc import Collection
from numbers import Integral
from os import PathLike
from typing import IO, Any

import numpy as np
import pandas as pd

from ..._arguments import listed, whole_number
from ..question import Style
from .columns import file_style, read_columns
from .files import decode, read_bytes
from .footers import footnotes, repeated_names, totals
from .layout import check_widths, find_names, name_columns
from .text import TextGrid
from .workbook import OLD_OFFICE, ZIP, SheetGrid

LOOK = 100  # lines that the layout and the decimal mark are judged from


def read_table(
    source: str | PathLike[str] | bytes | bytearray | memoryview | IO[Any],
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | bool | None = None,
    skip: Collection[int] = (),
    dayfirst: bool | None = None,
    last_year: int | None = None,
    missing: Collection[str] = (),
    text: Collection[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    quotes: bool | None = None,
) -> pd.DataFrame:
    """Read a text file such as CSV, or a workbook, of up to 50 MB and 10 million cells.

    Start with no options. Where a file can be read in two ways, the error says which option
    settles it. Lines count from 1, as in an editor or a spreadsheet.

    Parameters
    ----------
    source : path, bytes or file object
        The file, or its contents.
    sep : str, optional
        The character between cells.
    decimal : str, optional
        ``"."`` or ``","``: the decimal mark in numbers such as 1.234 and 1,234.
    header : int or bool, optional
        The line that holds the column names, or False if none does. The columns are then
        called ``column_0``, ``column_1`` and so on.
    skip : list of int, optional
        Lines to leave out, such as a row of units or a footnote.
    dayfirst : bool, optional
        True if 01/02/2024 is February 1, False if it is January 2.
    last_year : int, optional
        The latest year that a year of two digits can mean. With 2030, 31 is 1931.
    missing : list of str, optional
        More ways to write a missing value, besides an empty cell, ``?``, ``NA`` and the like.
    text : list of str, optional
        Columns to keep as they are written, such as postal codes.
    sheet : str, optional
        The sheet to read, in a workbook with several tables.
    encoding : str, optional
        The encoding, if it is not UTF-8, UTF-16 or Windows-1252.
    quotes : bool, optional
        True if quotation marks stand around cells, False if they are only part of the text.

    Returns
    -------
    pandas.DataFrame
        The table. ``table.attrs["notes"]`` is a list of sentences that say how it was read.

    Raises
    ------
    ValueError
        If the file is too large, is no table, or is ambiguous.

    Examples
    --------
    >>> import lessonlib as ll
    >>> table = ll.read_table(b"Clinic visits\\n\\nname;weight\\nAda;61,5\\nBo;?\\n")
    >>> table
      name  weight
    0  Ada    61.5
    1   Bo     NaN
    >>> print(*table.attrs["notes"], sep="\\n")
    Read as UTF-8 text.
    The cells are separated by semicolons.
    Left out above the table: 'Clinic visits'.
    The column names are on line 3.
    The decimal mark is a comma.
    Missing values: 1, in 'weight'.
    Read as text: 'name'.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if sep is not None and (len(sep) != 1 or not sep.isascii() or sep in '"\r\n'):
        raise ValueError(f"sep must be one character, such as ';' or '\\t', not {sep!r}.")
    skip, missing, text = _as_list(skip), _as_list(missing), _as_list(text)
    if not all(isinstance(line, Integral) for line in skip):
        raise ValueError(f"skip must list line numbers, as in skip=[2], not {skip!r}.")

    if last_year is not None:
        last_year = whole_number(last_year, "last_year", at_least=1700)

    notes: list[str] = []
    grid: TextGrid | SheetGrid
    if (content := read_bytes(source)).startswith((ZIP, OLD_OFFICE)):
        grid = SheetGrid(content, sheet, notes)
    else:
        grid = TextGrid(decode(content, encoding, notes), sep, quotes, notes)
    lines = grid.lines[~np.isin(grid.lines, skip)]
    if skip:
        notes.append(f"Left out as asked: line {listed(sorted(map(int, skip)))}.")
    if not len(lines):
        raise ValueError("skip= leaves out every line. List only the lines to leave out.")
    look = LOOK if grid.widths[lines[:LOOK]].max() < 500 else 20
    cells = grid.cells(lines[: look + np.searchsorted(lines, header if type(header) is int else 0)])
    names, top, has_names = find_names(cells, lines, header, notes)
    first, lines = int(lines[top]), lines[top + has_names :]
    if not len(lines):
        raise ValueError(
            "The file has column names but no rows. If its only line is a row, pass header=False."
        )
    told = Style(decimal=decimal, dayfirst=dayfirst, last_year=last_year)
    style = file_style(grid.typed_cells(lines[:look]), grid.sep, told)
    if style.decimal == ",":
        notes.append("The decimal mark is a comma.")

    raw = _rows(grid, lines, names, style, notes)
    if isinstance(grid, TextGrid):
        if has_names and grid.has_row_names(first, raw.index.to_numpy()):
            names, first = ["", *names[:-1]], int(lines[0])
        check_widths(grid.widths, raw, first, names, grid.sep)
    if not skip and len(lines) <= raw.index[-1] - raw.index[0]:
        notes.append("The empty lines between the rows were left out.")
    names = (names + [""] * raw.shape[1])[: raw.shape[1]]
    empty = [not name and (raw[at].isna() | raw[at].eq("")).all() for at, name in enumerate(names)]
    named = name_columns(names, empty, notes)
    if unknown := [name for name in text if name not in named.values()]:
        raise ValueError(f"text= names {unknown[0]!r}, but the columns are {[*named.values()]}.")
    if text:
        raw = grid.columns(raw.index.to_numpy(), style, [at for at in named if named[at] in text])
    raw = raw[list(named)].set_axis([*named.values()], axis="columns")
    table = read_columns(raw, style, list(map(str, missing)), text, notes).reset_index(drop=True)

    gaps = table.isna().sum()
    if gaps.any():
        notes.append(f"Missing values: {gaps.sum():,}, in {listed(gaps.index[gaps > 0])}.")
    if words := [name for name, dtype in table.dtypes.items() if dtype == "str"]:
        notes.append(f"Read as text: {listed(words)}.")
    table.attrs = {"notes": notes} | ({"text": text} if text else {})
    return table


def _rows(
    grid: TextGrid | SheetGrid, lines: np.ndarray, names: list[str], style: Style, notes: list[str]
) -> pd.DataFrame:
    """The columns of those lines that are rows of the table."""

    def without(found: list[int], what: str) -> np.ndarray:
        if not 0 < len(found) < len(lines):
            return lines
        notes.append(f"Left out line {listed(found)}: {what}.")
        return lines[~np.isin(lines, found)]

    lines = without(footnotes(grid.cells(lines[-20:]), lines[-20:]), "a remark below the table")
    raw = grid.columns(lines, style)
    searches = {
        "the column names again": lambda raw: repeated_names(raw, names),
        "totals or other summaries of the rows": lambda raw: totals(raw, style),
    }
    for what, search in searches.items():
        if len(lines := without(search(raw), what)) < len(raw):
            raw = grid.columns(lines, style)
    return raw


def _as_list(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | int | float) else list(given)
