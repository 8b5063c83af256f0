"""From a path or an upload to bytes, and from bytes to text."""

import io
import re
from os import PathLike
from pathlib import Path
from typing import Any

import charset_normalizer

from ..question import Question
from ..values import tidy

MAX_BYTES = 50_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 25_000
TOO_LARGE = "Save a sample of its rows, or load it with pandas."

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
OTHER_FILES = {
    "a PDF": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "compressed": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd",
    "Parquet, Arrow or a database": rb"PAR1\x15|ARROW1\0|SQLite format",
    "a Stata or SPSS file": rb"<stata_dta>|[n-s][\x01\x02]\x01\0|\$FL[23]@",
    "JSON": rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])',
    "XML or a web page": rb"(\xef\xbb\xbf)?\s*(?i:<(\?xml|!doctype|html|table)\b)",
}


def read_bytes(source: Any) -> bytes:
    if isinstance(source, str | PathLike):
        try:
            path = Path(source).expanduser()
            size = path.stat().st_size or MAX_BYTES  # a pipe has no size
            with path.open("rb") as file:
                return read_bytes(file.read(min(size, MAX_BYTES) + 1))
        except OSError as error:
            raise ValueError(
                f"Cannot open {str(source)[:200]!r}: {error.strerror}. Give the path of a file on "
                "this computer."
            ) from error
    if hasattr(source, "read"):
        # Like an upload that is read twice, a file object is left where it was found.
        place = source.tell() if source.seekable() else None
        content = source.read(MAX_BYTES + 1)
        if place is not None:
            source.seek(place)
        source = content.encode() if isinstance(content, str) else content
    if not isinstance(source, bytes | bytearray | memoryview):
        raise ValueError(f"Give a path, bytes or an open file, not {type(source).__name__}.")
    if len(source) > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES // 10**6} MB. {TOO_LARGE}")
    return bytes(source)


def check_size(n_cells: int, n_columns: int = 0) -> None:
    if n_cells > MAX_CELLS or n_columns > MAX_COLUMNS:
        raise ValueError(
            f"The table is over the limit of {MAX_CELLS:,} cells or {MAX_COLUMNS:,} columns. "
            f"{TOO_LARGE}"
        )


def decode(content: bytes, encoding: str | None, notes: list[str]) -> str:
    for what, start in OTHER_FILES.items():
        if re.match(start, content):
            raise ValueError(f"This file is {what}. Save the table as CSV or xlsx.")
    if encoding:
        try:
            text = content.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise ValueError(
                f"Cannot read the file with encoding={encoding!r}: {error}. Name another, such as "
                "encoding='utf-8', or none."
            ) from None
    else:
        readings = charset_normalizer.from_bytes(content, cp_isolation=[*ENCODINGS], threshold=100)
        # Nearly any bytes are valid Windows-1252, so it comes last: it would read − as âˆ’.
        reading = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
        if reading is None or (text := str(reading))[:1000].count("\0") > len(text[:1000]) / 5:
            raise Question(
                "This file is neither a workbook nor UTF-8, UTF-16 or Windows-1252 text. Save it "
                "as 'CSV UTF-8', or name its encoding, as in encoding='shift_jis'.",
                [{"encoding": name} for name in ("utf-16-le", "cp1250", "cp1251", "shift_jis")],
            )
        encoding = ENCODINGS.get(reading.encoding, reading.encoding)
    notes.append(f"Read as {encoding} text.")
    lines = io.IncrementalNewlineDecoder(None, translate=True)
    return lines.decode(tidy(text).removesuffix("\x1a"), final=True)
