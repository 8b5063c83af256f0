"""Delimited text as a grid of cells. pandas parses it; this finds out what to tell pandas."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..dates import ISO_DATE, LIKE_A_NUMBER
from ..question import Question, Style
from ..values import NO_VALUE, is_value
from .files import check_size

# The comma comes late: in "1,5;2,5" it splits every line evenly too.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "pipes", ",": "commas", " ": "spaces"}
_SPACED = re.compile(r"[^\s,;|]  +[^\s,;|]|^-?[\d.]+ |[^,;|] -?[\d.]+( |$)")


class TextGrid:
    """The lines of a text file that are not empty, and the number of cells in each."""

    def __init__(
        self, text: str, sep: str | None, has_quotes: bool | None, notes: list[str]
    ) -> None:
        if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.IGNORECASE):
            sep, text = sep or declared[1], text[declared.end() :]
            notes.append("Line 1 only names the separator, and was left out.")
        start = "\n".join(text[:130_000].split("\n", 200)[:200])  # the csv module limits a cell
        self.quote = "\x02" if has_quotes is False else _quote(start)
        sep = sep or _separator(start, self.quote)
        notes.append(f"The cells are separated by {SEPARATORS.get(sep, sep)}.")
        if sep == " ":
            text, sep = _without_padding(text, self.quote)
        self.sep, self.content = sep, (text + "\n\n").encode()

        # Lines and cells are counted on the bytes, which is as quick as pandas' own pass.
        self.bytes = np.frombuffer(self.content, np.uint8)
        mask = self.bytes == ord("\n")  # used twice, since fresh memory costs more than a pass
        check_size(int(np.count_nonzero(mask)))
        breaks, between = np.flatnonzero(mask), np.equal(self.bytes, ord(sep), out=mask)
        self.padded = f"{sep} " in start
        if self.quote in text:
            inside = self._quoted(breaks, between)
            if has_quotes is None and len(joined := breaks[inside[breaks]]):
                self._doubt_quotes(joined)
            breaks, between = breaks[~inside[breaks]], np.greater(between, inside, out=between)
        self.ends = np.append(0, breaks[:-1] + 1)  # of each line, counted from 1
        starts = self.ends[:-1]
        small = np.min_scalar_type(np.diff(self.ends).max())  # a wider type takes far longer
        self.widths = 1 + np.concatenate(
            ([0], np.add.reduceat(between.view(np.uint8), starts, dtype=small))
        )
        rule = f"{sep}{self.quote} \t\n-=+:`".encode()  # a row of dashes is as good as empty
        filled = ~(_among(self.bytes[starts], rule) & _among(self.bytes[starts + 1], rule))
        filled &= np.diff(self.ends) > 1
        for at in np.flatnonzero(~filled).tolist():
            filled[at] = bool(self.content[starts[at] : self.ends[at + 1]].strip(rule))
        self.lines = 1 + np.flatnonzero(filled)
        if not len(self.lines):
            raise ValueError("The file is empty. Save the table again.")
        width = self.widths[self.lines].max()
        check_size(len(self.lines) * width, width)

    def cells(self, lines: np.ndarray) -> np.ndarray:
        """Every cell of a few lines as text, with short rows padded."""
        cells = np.full((len(lines), self.widths[lines].max()), "", dtype=object)
        for padded, line in zip(cells, lines, strict=True):
            text = self.content[self.ends[line - 1] : self.ends[line]].decode()
            try:
                row = next(_reader(text, self.sep, self.quote))
            except csv.Error as error:
                raise ValueError(f"Line {line} has a huge cell. Shorten it.") from error
            padded[: len(row)] = [cell.strip() for cell in row]
        return cells

    def has_row_names(self, first: int, lines: np.ndarray) -> bool:
        """Whether each row starts with a name that has none above it, as R writes a table."""
        quoted = (self.bytes[self.ends[[first - 1, lines[0] - 1]]] == ord('"')).all()
        longer = (self.widths[lines] == self.widths[first] + 1).all()
        return bool(quoted and longer and self.sep in " \t" and self.cells(lines[:1])[0, -1])

    def typed_cells(self, lines: np.ndarray) -> Iterable[str]:
        return self.cells(lines).flat

    def columns(self, lines: np.ndarray, style: Style, text: Collection[int] = ()) -> pd.DataFrame:
        """The columns, indexed by line: numbers and dates where beyond doubt, and else text."""
        decimal = style.decimal or ("." if style.dot_is_decimal else "\x01")  # in doubt, no mark
        plain = re.compile(rf"[-+]?(0|[1-9]\d*)?([{decimal}]\d*)?([eE][-+]?\d+)?")
        top = [set(cells) for cells in self.cells(lines[:20]).T.tolist()]
        blanks = [*NO_VALUE.intersection({"", "NA"}.union(*top))]
        dates, numbers = set(), set()
        for at, cells in enumerate(cells - NO_VALUE for cells in top):
            if at in text or (cells and all(map(LIKE_A_NUMBER.fullmatch, cells))):
                continue
            if all(map(plain.fullmatch, cells)):
                numbers.add(at)
            elif all(map(ISO_DATE.fullmatch, cells)):
                dates.add(at)
        # Naming a column's type slows pandas down, so only what it got wrong is parsed again.
        table = self._parse(
            lines,
            decimal=decimal,
            parse_dates=list(dates),
            date_format="ISO8601",
            na_values=dict.fromkeys(numbers | dates, blanks),
        )
        sure = set(table.select_dtypes(["str", bool])) - numbers - dates - set(text)
        sure |= numbers.intersection(self._sure_numbers(table))
        sure |= {at for at in dates if table[at].dtype in ("M8[us]", "datetime64[us, UTC]")}
        if again := [at for at in table.columns if at not in sure]:
            table[again] = self._parse(lines, usecols=again, dtype="str", na_filter=False)
        return table

    def _sure_numbers(self, table: pd.DataFrame) -> pd.Index:
        """The columns that pandas read as numbers without losing a digit or a leading zero."""
        floats, integers = table.select_dtypes(float), table.select_dtypes(np.int64, np.uint64)
        columns = floats.to_numpy().T
        sure = np.fmax(np.fmax.reduce(columns, 1), -np.fmin.reduce(columns, 1)) < 2**53
        whole = ~(columns[:, :1000] > np.floor(columns[:, :1000])).any(axis=1)
        if whole.any() or integers.shape[1]:
            edge = f"{self.sep}{self.quote}\n ".encode()
            zeros = np.flatnonzero((self.bytes[:-1] == ord("0")) & (self.bytes[1:] - ord("0") < 10))
            for at in zeros[_among(self.bytes[zeros - 1], edge)].tolist():
                if self.content[at : at + 40].lstrip(b"0123456789")[:1] in edge:
                    return floats.columns[sure & ~whole]
        return floats.columns[sure].append(integers.columns)

    def _parse(self, lines: np.ndarray, **options: Any) -> pd.DataFrame:
        width, gaps = self.widths[lines].max(), np.flatnonzero(np.diff(lines) > 1)
        file = io.BytesIO(self.content)
        file.seek(self.ends[lines[0] - 1])
        if len(gaps) or self.widths[lines].min() < width:
            # This first line keeps pandas from taking the width from a short row.
            starts, ends = self.ends[lines[[0, *gaps + 1]] - 1], self.ends[lines[[*gaps, -1]]]
            runs = [self.content[start:end] for start, end in zip(starts, ends, strict=True)]
            file = io.BytesIO(b"".join([self.sep.encode().join([b"_"] * width) + b"\n", *runs]))
            options["header"] = 0
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(
                file,
                sep=self.sep,
                quotechar=self.quote,
                skipinitialspace=self.padded,
                names=range(width),
                nrows=len(lines),
                keep_default_na=False,
                **options,
            )
        # A copy joins the columns into a few blocks, which is faster in a wide table.
        return (table.copy() if width > 100 else table).set_axis(lines)

    def _doubt_quotes(self, joined: np.ndarray) -> None:
        """A cell may hold line breaks. But if every line is a whole row, its quotes may be text."""
        line, sep = self.content.count(b"\n", 0, joined[0]) + 1, self.sep.encode()
        lines = self.content.split(b"\n")
        widths = [each.count(sep) for each in lines]
        is_ditto = self.quote.encode() in lines[line - 1].split(sep)
        # Commas are natural in an address or a review, so only other separators make a line a row.
        swallows = sep != b"," and joined[0] + 1 + len(lines[line]) in joined
        is_odd = is_ditto or (swallows and lines[line].strip(sep))
        if is_odd and len(set(widths) - {0}) == 1 and min(widths[line - 1 : line + 1]):
            raise Question(
                f"Line {line} opens a quotation that closes on a later line, yet each line looks "
                "like a row. Pass quotes=False if the marks are text, or quotes=True if the lines "
                "are one cell.",
                [{"quotes": False}, {"quotes": True}],
                line=line,
            )

    def _quoted(self, breaks: np.ndarray, between: np.ndarray) -> np.ndarray:
        """For each byte, whether it is inside quotes."""
        quotes = self.bytes == ord(self.quote)
        inside = np.bitwise_xor.accumulate(quotes.view(np.uint8)).view(bool)
        fine = inside | between  # what may stand beside a quotation mark
        fine |= quotes
        fine[breaks] = True
        if not (inside[-1] or (quotes[1:] > fine[:-1]).any() or (quotes[:-1] > fine[1:]).any()):
            return inside
        # Some are text, as in 5'4", or have spaces beside them, so each quoted cell is looked for.
        self.padded |= f" {self.quote}".encode() in self.content
        parts = {b"q": self.quote.encode(), b"e": re.escape(f"{self.sep}\n".encode())}
        whole = rb"(?<![^%(e)b]) *%(q)b((?:[^%(q)b]++|%(q)b%(q)b)*+%(q)b(?= *[%(e)b]))?" % parts
        inside[:] = False
        for cell in re.finditer(whole, self.content):
            if not cell[1]:  # it would swallow the rows after it
                line = self.content.count(b"\n", 0, cell.start()) + 1
                raise Question(
                    f"Line {line} has a quotation mark ({self.quote}) that does not close at the "
                    "end of its cell. Correct the line, or pass quotes=False if the marks are "
                    f"text, or sep= if {self.sep!r} is not the separator.",
                    [{"quotes": False}],
                    line=line,
                )
            inside[cell.start() : cell.end()] = True
        return inside


def _among(values: np.ndarray, chosen: bytes) -> np.ndarray:
    return np.isin(np.arange(256), list(chosen))[values]


def _reader(text: str, sep: str, quote: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=sep, quotechar=quote, skipinitialspace=True)


def _quote(start: str) -> str:
    """The single quote if only it stands around cells, as opposed to in them."""
    opened = re.findall(
        r"""(?:^|[,;\t|]) *(?:('(?:[^'\n]|'')*' *(?=[,;\t|\n]|$))|['"])""", start, re.M
    )
    return "'" if opened and all(opened[:-1]) and opened[0] else '"'


def _rows(start: str, sep: str, quote: str) -> list[list[str]]:
    return [row for row in islice(_reader(start, sep, quote), 200) if "".join(row).strip()]


def _evenness(rows: list[list[str]]) -> float:
    """The largest share of the rows that have the same number of cells, and more than one."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values()) / len(rows) if widths else 0


def _separator(start: str, quote: str) -> str:
    evenness = {sep: _evenness(_rows(start, sep, quote)) for sep in "\t;|,"}
    best = max(evenness, key=evenness.__getitem__)
    # Spaces also stand between words, so they must pad the cells, or stand beside a number.
    lines = [line.strip() for line in start[:20_000].splitlines()]
    spaced = [line for line in lines if _SPACED.search(line) and not is_value(line)]
    if len(spaced) >= len(lines) / 2:
        rows = _rows(*_without_padding(start, quote), quote)
        lead = _evenness(rows) - evenness[best]
        decimal_commas = best == "," and not re.search(r"\D,|,\D", start)
        one_name = len(rows) > 1 and len(rows[0]) == 1 and len(rows[1]) == 2  # above Room 12
        if not one_name and (evenness[best] <= 0.3 or (lead >= 0 and decimal_commas)):
            return " "
    return best if evenness[best] > 0.3 else ","


def _without_padding(text: str, quote: str) -> tuple[str, str]:
    """Aligned text with one separator between cells, and that separator."""
    text = "\n".join(line.strip() for line in text.split("\n"))
    # Where single spaces cut the lines unevenly, they are within cells such as New York.
    ways = (r"[ \t]+", " "), (r"[ \t]{2,}|\t", "\t")
    even = [_evenness(_rows(re.sub(gap, sep, text[:130_000]), sep, quote)) for gap, sep in ways]
    gap, sep = ways[even[1] > even[0]]
    return re.sub(gap, sep, text), sep
