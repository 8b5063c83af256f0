"""A workbook's sheet as a grid of cells."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress

import numpy as np
import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)
lazy import openpyxl

from ..question import Question, Style
from ..values import NO_VALUE, tidy, written
from .files import MAX_CELLS, check_size

MAX_UNPACKED_BYTES = 100_000_000
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class SheetGrid:
    """The rows of a sheet that are not empty."""

    sep = None

    def __init__(self, content: bytes, name: str | None, notes: list[str]) -> None:
        try:
            merges, pads = _look_ahead(content)
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            sheet = _chosen(book, name, merges)
        except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise ValueError(
                "This file is a damaged workbook, one with a password, or another kind of zip or "
                f"Office file ({error}). Save the table as CSV or xlsx."
            ) from error
        others = " Its other sheets were not read." if len(book.sheet_names) > 1 else ""
        notes.append(f"Read the sheet {sheet.name!r} of a workbook.{others}")
        if sheet.start is None:
            raise ValueError(f"The sheet {sheet.name!r} is empty. Save the table again.")
        check_size(sheet.height * sheet.width, sheet.width)
        self.first_line = sheet.start[0] + 1
        self.values = np.array(sheet.to_python(), dtype=object)
        for place, n_digits in _padded_columns(content, sheet.name) if pads else ():
            if (at := place - sheet.start[1]) in range(sheet.width):
                self.values[:, at] = [
                    written(cell).zfill(n_digits) if type(cell) is float else cell
                    for cell in self.values[:, at]
                ]
        filled = self.values[:, 0] != ""
        filled[~filled] = (self.values[~filled] != "").any(axis=1)
        self.lines = self.first_line + np.flatnonzero(filled)
        self.widths = np.full(self.first_line + sheet.height, sheet.width)
        spans = np.reshape(sheet.merged_cell_ranges if merges else [], (-1, 2, 2)) - sheet.start
        tall = [span for span in spans.tolist() if min(span[0]) >= 0 and span[1][0] > span[0][0]]
        for (top, left), (bottom, _) in tall:
            cells = self.values[top : bottom + 1, left : left + 1]
            cells[1:] = cells[:1]
        if tall:
            notes.append("A cell that is merged over several rows counts for each of them.")

    def cells(self, lines: np.ndarray) -> np.ndarray:
        """Every cell of a few lines as text."""
        rows = self.values[lines - self.first_line].tolist()
        return np.array([[tidy(written(cell)).strip() for cell in row] for row in rows], object)

    def typed_cells(self, lines: np.ndarray) -> Iterable[str]:
        """The cells that hold text. A stored number proves nothing about their decimal mark."""
        return (cell for cell in self.values[lines - self.first_line].flat if type(cell) is str)

    def columns(self, lines: np.ndarray, style: Style, text: Collection[int] = ()) -> pd.DataFrame:
        """The columns, indexed by line: numbers where all are stored so, and else the cells."""
        columns = enumerate(self.values[lines - self.first_line].T)
        read = {at: _column(cells, as_text=at in text) for at, cells in columns}
        return pd.DataFrame(read).set_axis(lines)


def _column(cells: np.ndarray, *, as_text: bool) -> pd.Series:
    types = set(map(type, cells.tolist()))
    if as_text or types == {str} or not types <= {int, float, str}:
        return pd.Series(cells, dtype=object)
    if str in types:
        blank = np.array([type(cell) is str for cell in cells.tolist()])
        if not NO_VALUE.issuperset(cells[blank]):
            return pd.Series(cells, dtype=object)
        cells = np.where(blank, np.nan, cells)
    numbers = cells.astype(float)
    whole = (numbers == numbers.round()).all() and abs(numbers).max() < 2**53
    return pd.Series(numbers.astype(np.int64) if whole else numbers)


def _padded_columns(content: bytes, name: str) -> Iterable[tuple[int, int]]:
    """The columns that show 1976 as 01976, with their digits. Calamine gives no formats."""
    # openpyxl rejects, or warns about, some workbooks that calamine reads.
    with suppress(Exception), warnings.catch_warnings(action="ignore", category=UserWarning):
        rows = openpyxl.load_workbook(io.BytesIO(content), read_only=True)[name].iter_rows(1, 100)
        cells = [(at, cell) for row in rows for at, cell in enumerate(row) if cell.value]
        formats = {at: cell.number_format for at, cell in cells}  # of each column's last cell
        return [(at, len(shown)) for at, shown in formats.items() if re.fullmatch("0000+", shown)]
    return ()


def _look_ahead(content: bytes) -> tuple[bool, bool]:
    """Whether cells are merged, or padded with zeros. Both are slow to load."""
    if not content.startswith(ZIP):
        return True, False
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError(
                f"The workbook unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
                "Save the table as CSV."
            )
        sheets = [archive.read(name) for name in archive.namelist() if "worksheets/" in name]
        styles = [archive.read(name) for name in archive.namelist() if "/styles." in name]
    for sheet in sheets:
        # The reader sets memory aside for every cell up to the farthest one with a value.
        stated = re.findall(rb'dimension ref="\w+:([A-Z]+)(\d+)"', sheet[:2000])
        if _area(stated) > MAX_CELLS:
            check_size(_area(re.findall(rb'c r="([A-Z]+)(\d+)"[^>]*+(?<!/)><[^/]', sheet)))
    merges = any(b"mergeCell" in sheet[sheet.rfind(b"sheetData>") :] for sheet in sheets)
    return merges, any(re.search(rb'formatCode="0000+"', part) for part in styles)


def _area(places: list[tuple[bytes, bytes]]) -> int:
    letters = max((column for column, _ in places), key=lambda name: (len(name), name), default=b"")
    width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return max((int(row) for _, row in places), default=0) * width


def _chosen(book: CalamineWorkbook, name: str | None, merges: bool) -> CalamineSheet:
    if name is not None and name not in book.sheet_names:
        raise ValueError(f"sheet={name!r} is not one of the sheets, {book.sheet_names}.")
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    hidden = [each.name for each in sheets if each.name not in shown]
    for names in [[name]] if name is not None else [shown, hidden]:
        tables = {}
        for each in names:
            sheet = book.get_sheet_by_name(each, load_merged_cells=merges)
            # A sheet of notes has one column, or a single row.
            if name or sum(len(row) - row.count("") > 1 for row in sheet.to_python(nrows=100)) > 1:
                tables[each] = sheet
        if len(tables) > 1 or (tables and names is hidden):
            found = "several tables" if names is shown else "tables only on hidden sheets"
            raise Question(
                f"The workbook has {found}: {[*tables]}. Pick one, as in sheet={min(tables)!r}.",
                [{"sheet": each} for each in tables],
            )
        if tables:
            return tables.popitem()[1]
    return book.get_sheet_by_name([*shown, *book.sheet_names][0], load_merged_cells=merges)
