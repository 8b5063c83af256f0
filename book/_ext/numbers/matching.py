"""Pair a block's numbers with its names.

Names are listed in reading order. A reordered sentence and two swapped results both break that
order, and only the words can tell them apart. So where the words around two numbers say which is
which, the words decide. Elsewhere the order does, and the author is asked.
"""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from book._ext.numbers import spelling
from book._ext.numbers.prose import Shown

LARGEST_BARE = 10  # up to here, a constant such as the 2 of "2 standard errors" is its own name


@dataclass(frozen=True, eq=False)
class Named:
    """A value, under the name that a comment gives it."""

    name: str
    value: float
    exact: bool = False
    step: float | None = None

    def fits(self, shown: Shown) -> bool:
        return self._rounds_to(shown.value, shown.step)

    def _rounds_to(self, value: float, step: float) -> bool:
        if not self.step and (self.exact or (value == 0 and step == 1)):
            return math.isclose(value, self.value, rel_tol=1e-12, abs_tol=1e-12)
        step = self.step or step
        close = abs(value - self.value) <= step / 2 * (1 + 1e-9)
        return close and math.isclose(value / step, round(value / step), abs_tol=1e-6)

    def written_like(self, shown: Shown) -> str:
        """The value at the precision of ``shown``, or with the fewest more digits that fit."""
        if not math.isfinite(self.value):
            return str(self.value)
        value = round(self.value / self.step) * self.step if self.step else self.value
        for more_digits in range(13):
            text = spelling.write(value, shown.text, shown.place, more_digits)
            if (new := spelling.NUMBER.fullmatch(text)) and self._rounds_to(*spelling.read(new)):
                break
        return text


@dataclass(frozen=True)
class Values:
    """What a page's numbers may be named: computed values, and inputs that must match exactly."""

    computed: Mapping[str, float] = field(default_factory=dict)
    given: Mapping[str, float] = field(default_factory=dict)

    def names(self) -> list[str]:
        return [*self.computed, *self.given]

    def look_up(self, word: str) -> list[Named]:
        """What one word of a comment stands for. Nothing, if it is no name."""
        if word.isdecimal() and int(word) <= LARGEST_BARE:
            return [Named(word, int(word), exact=True)]
        parts = re.fullmatch(r"(\*?)(-?)([^~]+)(~(?=[\d.]*[1-9])\d*\.?\d+)?", word)
        if not parts:
            return []
        star, minus, name, step = parts.groups("")
        names = [key for key in self.names() if key.startswith(f"{name}.")] if star else [name]
        return [
            Named(
                f"{minus}{key}{step}",
                -source[key] if minus else source[key],
                exact=source is self.given,
                step=float(step[1:]) if step else None,
            )
            for key in names
            for source in (self.computed, self.given)
            if key in source
        ]


@dataclass
class Pairing:
    names: dict[Shown, Named]  # a pair that does not fit is a stale number
    unnamed: list[Shown]
    unused: list[Named]
    out_of_order: list[Shown]  # each fits its name, but may have been swapped with another
    against_words: list[Shown]  # each fits its name, but stands beside the other's word


def pair_up(numbers: Sequence[Shown], names: Sequence[Named]) -> Pairing:
    pairs = _in_order(numbers, names)
    reordered = _with_moves(pairs, numbers, names)
    pairs = reordered or pairs

    out_of_order, against_words = set(), set()
    right = [(shown, named) for shown, named in pairs.items() if named.fits(shown)]
    for (a, name_a), (b, name_b) in itertools.combinations(right, 2):
        if name_a.fits(b) and name_b.fits(a):
            continue
        if _words_say(a, name_b, b, name_a):
            against_words |= {a, b}
        elif reordered and names.index(name_a) > names.index(name_b):
            out_of_order |= set() if _words_say(a, name_a, b, name_b) else {a, b}
    return Pairing(
        pairs,
        unnamed=[shown for shown in numbers if shown.needs_name and shown not in pairs],
        unused=[named for named in names if named not in pairs.values()],
        out_of_order=[shown for shown in numbers if shown in out_of_order],
        against_words=[shown for shown in numbers if shown in against_words],
    )


def _with_moves(
    in_order: dict[Shown, Named], numbers: Sequence[Shown], names: Sequence[Named]
) -> dict[Shown, Named] | None:
    """The pairing in which some numbers have changed places, if that explains the faults."""
    settled = {shown: named for shown, named in in_order.items() if named.fits(shown)}
    loose = [named for named in names if named not in settled.values()]
    moved: dict[Shown, Named] = {}
    for named in loose:
        free = [s for s in numbers if s not in settled and s not in moved and named.fits(s)]
        if free:
            moved[max(free, key=lambda shown: shown.needs_name)] = named
    rest = [shown for shown in numbers if shown not in settled and shown not in moved]
    # Among stale numbers, some fit another's name by chance. Then others are left unexplained.
    if not moved or sum(shown.needs_name for shown in rest) > (len(moved) > 1):
        return None
    pairs = settled | moved | _in_order(rest, [n for n in loose if n not in moved.values()])
    return {shown: pairs[shown] for shown in numbers if shown in pairs}


def _words_say(a: Shown, name_a: Named, b: Shown, name_b: Named) -> bool:
    """Whether two names differ in one word, and each number has its word beside it, alone."""
    parts_a, parts_b = name_a.name.lower().split("."), name_b.name.lower().split(".")
    differing = [(x, y) for x, y in itertools.zip_longest(parts_a, parts_b, fillvalue="") if x != y]
    if len(differing) != 1 or min(map(len, differing[0])) < 3:
        return False
    found = [has_word(shown.clause, word) for shown in (a, b) for word in differing[0]]
    return found == [True, False, False, True]


def has_word(text: str, start: str) -> bool:
    """Whether a word of the text starts so: "train" is found in "the training error"."""
    return start in text and bool(re.search(rf"\b{re.escape(start)}", text))


def _in_order(numbers: Sequence[Shown], names: Sequence[Named]) -> dict[Shown, Named]:
    """The pairing in reading order that leaves the fewest faults."""
    if len(numbers) == len(names) and all(map(Named.fits, names, numbers, strict=True)):
        return dict(zip(numbers, names, strict=True))
    # best[j] pairs the numbers so far with the first j names: its cost, and its pairs. A stale
    # number is a likelier fault than a missing one, so it costs a little less.
    best: list[tuple[float, tuple]] = [(1.1 * j, ()) for j in range(len(names) + 1)]
    for shown in numbers:
        skip = 1.1 * shown.needs_name
        row = [(best[0][0] + skip, ())]
        for j, named in enumerate(names):
            cost = (
                0 if named.fits(shown) else 1 if shown.needs_name else 1.05 - _alike(shown, named)
            )
            options = (
                (best[j + 1][0] + skip, best[j + 1][1]),
                (best[j][0] + cost, (*best[j][1], (shown, named))),
                (row[j][0] + 1.1, row[j][1]),
            )
            row.append(min(options, key=lambda option: option[0]))
        best = row
    return dict(best[-1][1])


def _alike(shown: Shown, named: Named) -> float:
    """Up to 0.01, to choose among the numbers that a stale name could belong to."""
    return 0.01 / (1 + abs(shown.value - named.value)) if math.isfinite(named.value) else 0
