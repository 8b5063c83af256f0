"""Where among the lines the table starts, and what its columns are called."""

import numpy as np
import pandas as pd

from ..._arguments import listed
from ..dates import DATE
from ..question import Question
from ..values import MISSING, NO_VALUE, is_value


def find_names(
    cells: np.ndarray, lines: np.ndarray, header: int | bool | None, notes: list[str]
) -> tuple[list[str], int, bool]:
    """The column names, which may be blank, the first row's place, and whether it names them.

    ``cells`` are those of the first ``lines``.
    """
    top, has_names = _first_row(cells, lines, header)
    if top:
        titles = (" ".join(filter(None, row))[:60] for row in cells[:top])
        notes.append(f"Left out above the table: {listed(titles)}.")
    if not has_names:
        notes.append("No line holds column names, so the columns are numbered from 0.")
        return [], top, False
    notes.append(f"The column names are on line {lines[top]}.")
    return [" ".join(name.split()) for name in cells[top]], top, True


def _first_row(cells: np.ndarray, lines: np.ndarray, header: int | bool | None) -> tuple[int, bool]:
    """The row where the table starts, and whether it holds the column names."""
    if header is not None and not isinstance(header, bool):
        if header not in lines.tolist():
            raise ValueError(
                f"header={header!r} is not a line with cells. Lines count from 1; pass "
                "header=False if there are no column names."
            )
        return lines.tolist().index(header), True

    filled = cells != ""
    count = filled.sum(axis=1)
    reach = filled.shape[1] - filled[:, ::-1].argmax(axis=1)
    # A title stops short of the table's right edge, or leaves most of its cells empty.
    wide = (reach >= np.median(reach)) & (count > min(np.median(count) / 2, np.median(count) - 1.5))
    top = int(wide.argmax())
    # With a value or several cells, a short row may be a row with gaps. Only names outrank it.
    titles = [
        n <= max(1, min(2, count[top] / 3)) and not is_value(row[row != ""][0])
        for n, row in zip(count[:top], cells, strict=False)
    ]
    start = [*titles, False].index(False)
    if header is not False:
        # A line that names only the last columns looks like a title, if no other has names.
        late = [start - 1] if start and reach[start - 1] >= np.median(reach) > 1 else []
        for row in dict.fromkeys([top, start, *late]):
            if _holds_names(cells[row:], lines[row], plainly=row != start, told=bool(header)):
                return row, True
    if header is None and start == 1 and count.max() == 2:
        raise Question(
            f"Line {lines[0]} has one cell and the lines below it have two. If it is a title, "
            f"pass header=False. If it names the columns, pass header={lines[0]}, with "
            "sep=';' for one column of decimal commas.",
            [{"header": False}, {"header": int(lines[0])}, {"sep": ";"}],
            line=int(lines[0]),
        )
    return start, bool(header)


def _holds_names(cells: np.ndarray, line: int, *, plainly: bool, told: bool) -> bool:
    """Whether the first row differs from the rows below it as names differ from values."""
    words, numbers, recurring = [], [], []
    for first, *below in cells[:, :500].T.tolist():
        below = [cell for cell in below if cell not in MISSING]
        if first in NO_VALUE:
            continue
        if is_value(first):
            numbers.append(first)
        elif sum(map(is_value, below[:30])) > len(below[:30]) / 2:
            words.append(first)
        else:
            recurring.append(first in below)
    if not numbers:
        return bool(words) or (not plainly and sum(recurring) <= len(recurring) / 2)

    # Years and positions can be names too. They count up evenly, which a row seldom does.
    whole = [int(cell) for cell in numbers if cell.isdecimal() and len(cell) < 9]
    steps = set(np.diff(whole).tolist()) if len(whole) == len(numbers) else set()
    years = len(whole) == len(numbers) and all(1900 <= n <= 2100 for n in whole)
    dates = len(numbers) > 2 and all(DATE.fullmatch(cell) for cell in numbers)
    counting = len(steps) == 1 and min(steps) > 0 and len(whole) > 2
    like_names = counting or dates or (years and len(set(whole)) > 1)
    if told or (words and (like_names or len(words) >= len(numbers))):
        return True
    if words or (like_names and not any(recurring)):
        raise Question(
            f"Line {line} ({listed(cells[0].tolist())}) could be column names or a row. Pass "
            f"header={line} if it is names, or header=False if the table has none.",
            [{"header": int(line)}, {"header": False}],
            line=int(line),
        )
    return False


def check_widths(
    widths: np.ndarray, raw: pd.DataFrame, first: int, names: list[str], sep: str
) -> None:
    """A row with too few or too many cells would put values under the wrong names."""
    width, lines = widths[first], raw.index.to_numpy()
    needed = max((at + 1 for at, name in enumerate(names) if name), default=width)
    beyond = raw.iloc[:, width:].to_numpy(dtype=object)  # empty cells at the end do no harm
    wrong = (widths[lines] < needed) | (pd.notna(beyond) & (beyond != "")).any(axis=1)
    if wrong.any():
        line = int(lines[wrong.argmax()])
        skip = lines[wrong].tolist() if wrong.mean() <= 0.5 else [int(first)]
        raise Question(
            f"Lines {first} and {line} have different numbers of cells, {width} and "
            f"{widths[line]}. Correct the file (a cell that holds {sep!r} needs quotes around it), "
            f"or leave out the line that is not a row, as in skip={skip[:8]}, or pass sep= if "
            f"{sep!r} is not the separator.",
            [{"skip": skip}, *({"sep": other} for other in ",;\t| " if other != sep)],
            line=line,
        )


def name_columns(names: list[str], empty: list[bool], notes: list[str]) -> dict[int, str]:
    """A name of its own for each column that has a name or a value, by its place in a row."""
    used = [place for place, name in enumerate(names) if name or not empty[place]]
    if len(used) < len(names):
        notes.append(f"Left out columns with no name and no values: {len(names) - len(used)}.")
    taken, places = set(names), {}
    for number, place in enumerate(used):
        new = names[place]
        if not new or new in places:
            new = f"{new or 'column'}_{number}"
            while new in taken:
                new += "_"
            taken.add(new)
        places[new] = place
    if any(names) and (renamed := [new for new, place in places.items() if new != names[place]]):
        notes.append(f"Columns with no name or a repeated name are now called {listed(renamed)}.")
    return {place: name for name, place in places.items()}
