"""What a question is, whether a lesson, the review or a quiz asks it."""

import math
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cached_property
from itertools import zip_longest
from typing import Any

NOISE = 1e-9  # relative floating-point error that never counts as a difference
SLACK = 0.005  # relative error that rounding the steps along the way may leave
N_ON_SITE = 6
N_FOR_QUIZZES = 30
N_DRAWS = 1000


class SlipCountsAsRight(ValueError):
    """A variant's numbers cannot tell a slip from the answer."""


@dataclass(frozen=True)
class Variant:
    """A numeric question with one set of numbers. All its text is plain text.

    Parameters
    ----------
    prompt : str
        The question, with every number that it needs.
    answer : float
        The right answer.
    slips : dict of float to str
        For each wrong answer that readers often reach, a hint.
    hint : str
        How to start, for any other wrong answer.
    solution : str
        The working, which ends in the answer.
    tolerance : float, optional
        How far from ``answer`` is still right. By default a whole number must be exact. Any
        other may be rounded to two significant digits, or be off by half a percent.
    """

    prompt: str
    _: KW_ONLY
    answer: float
    slips: Mapping[Any, str]
    hint: str
    solution: str
    tolerance: float | None = None

    def __post_init__(self) -> None:
        if not all(map(math.isfinite, [self.answer, *self.slips])):
            raise ValueError(f"{self.prompt!r}: the answer and the slips must be finite numbers.")
        if self.tolerance is not None and not 0 <= self.tolerance < math.inf:
            raise ValueError(f"{self.prompt!r}: a tolerance must be zero or more.")
        for slip in self.slips:
            if any(map(self.accepts, _roundings(slip))):
                raise SlipCountsAsRight(
                    f"{self.prompt!r}: the slip {slip:g}, as a reader may round it, would count as "
                    f"the answer {self.answer:g}. Give a smaller tolerance, or change the numbers."
                )

    @cached_property
    def right(self) -> list[list[float]]:
        """The [low, high] ranges of the numbers that count as the answer."""
        return _ranges(self.answer, self.tolerance)

    @property
    def in_percent(self) -> bool:
        """Whether it asks "what percent?", so that a reader who types 14% means the answer 14."""
        return bool(re.search(r"(in|what) (percent(age)?\b|%)", self.prompt, re.IGNORECASE))

    def accepts(self, number: float) -> bool:
        """Return whether ``number`` counts as the answer."""
        return any(low <= number <= high for low, high in self.right)

    def ranges_of(self, slip: float) -> list[list[float]]:
        """Return the [low, high] ranges of the numbers that count as ``slip``."""
        return _ranges(slip) + ([] if self.tolerance is None else _ranges(slip, self.tolerance))


@dataclass(frozen=True)
class Numeric:
    """A numeric question that can be asked with many sets of numbers. `numeric` makes one."""

    key: str
    section: str
    write: Callable[..., Variant | None]
    numbers: Mapping[str, Sequence[Any]]

    @cached_property
    def drawn(self) -> list[tuple[dict[str, Any], Variant]]:
        """Each variant, after the numbers that made it. The site's come first."""
        numbers = {name: values[0] for name, values in self.numbers.items()}
        first = self.write(**numbers)
        if first is None:
            raise ValueError(f"{self.key}: the first value of each list must give a variant.")
        drawn, prompts = [(numbers, first)], {first.prompt}
        # Of Python's random numbers, only `random()` is promised to be the same in every release.
        draw = random.Random(self.key).random
        for _ in range(N_DRAWS):
            numbers = {name: v[int(draw() * len(v))] for name, v in self.numbers.items()}
            try:
                variant = self.write(**numbers)
            except SlipCountsAsRight:
                continue
            # With fewer slips, two have the same value, and its hint might blame the wrong one.
            if not variant or variant.prompt in prompts or len(variant.slips) < len(first.slips):
                continue
            if not any(known.accepts(variant.answer) for _, known in drawn[:N_ON_SITE]):
                drawn.append((numbers, variant))
                prompts.add(variant.prompt)
            if len(drawn) == N_ON_SITE + N_FOR_QUIZZES:
                break
        return drawn

    @property
    def on_site(self) -> list[Variant]:
        """The variants that the book shows, each with a different answer."""
        return [variant for _, variant in self.drawn[:N_ON_SITE]]

    @property
    def for_quizzes(self) -> list[Variant]:
        """Variants whose numbers and answers the book never shows."""
        return [variant for _, variant in self.drawn[N_ON_SITE:]]


def numeric(
    key: str, *, section: str, **numbers: Iterable[Any]
) -> Callable[[Callable[..., Variant | None]], Numeric]:
    """Make a question of a function that writes a `Variant`, or None if its numbers do not suit.

    Parameters
    ----------
    key : str
        Lowercase words and hyphens, unique in the book. Progress is saved under it.
    section : str
        The heading, in the question's lesson, of the section that teaches it.
    **numbers : iterable
        For each argument of the function, the values to draw from. The lesson opens with the
        first of each.

    Examples
    --------
    >>> @numeric("a-gap", section="The gap", train=[12, 10, 11], test=[15, 18, 22])
    ... def gap(train, test):
    ...     return Variant(f"The errors are {train} and {test}. What is the gap?",
    ...                    answer=test - train, slips={train - test: "Check the sign."},
    ...                    hint="Subtract.", solution=f"{test} − {train} = {test - train}.")
    >>> gap.on_site[0].solution
    '15 − 12 = 3.'
    """
    lists = {name: list(values) for name, values in numbers.items()}
    return lambda write: Numeric(key, section, write, lists)


@dataclass(frozen=True)
class Choice:
    """A question of judgment, with one right choice. All its text is plain text.

    Parameters
    ----------
    key, section : str
        As for `numeric`.
    prompt : str
        The question, with all that is needed to answer it.
    right : dict of str to str
        The right choice, and why it is right.
    wrong : dict of str to str
        Each misconception, and a reply that explains it.
    """

    key: str
    _: KW_ONLY
    section: str
    prompt: str
    right: Mapping[str, str]
    wrong: Mapping[str, str]

    def __post_init__(self) -> None:
        if len(self.right) != 1 or not self.wrong or self.right.keys() & self.wrong.keys():
            raise ValueError(f"{self.key}: give one right choice, and other choices as wrong.")

    def shuffled(self, seed: str = "") -> list[tuple[str, str]]:
        """Return each choice and its reply, in an order that the key and ``seed`` fix."""
        return shuffled({**self.right, **self.wrong}.items(), self.key + seed)

    @property
    def solution(self) -> str:
        """The right choice, and why it is right."""
        [(text, reason)] = self.right.items()
        return f"{text.rstrip('.')}. {reason}"


def shuffled[Item](items: Iterable[Item], seed: str) -> list[Item]:
    """Return the items in an order that ``seed`` fixes, in every release of Python."""
    draw = random.Random(seed).random
    return sorted(items, key=lambda _: draw())


def mixed[Item](groups: Iterable[Iterable[Item]], seed: str) -> list[Item]:
    """Return the items shuffled, with one of each group before a second of any."""
    piles = [shuffled(group, f"{seed} {i}") for i, group in enumerate(groups)]
    return [
        item for turn in zip_longest(*shuffled(piles, seed)) for item in turn if item is not None
    ]


def show(value: Any, digits: int = 4) -> str:
    """Write a number, or a list of them, as the lessons do. No digit before the point is lost.

    Examples
    --------
    >>> show(1200.0), show(-0.036056), show(2.3125), show([2, 4.5, 13])
    ('1,200', '−0.03606', '2.313', '2, 4.5 and 13')
    """
    if isinstance(value, Iterable):
        *others, last = (show(number, digits) for number in value)
        return f"{', '.join(others)} and {last}" if others else last
    if is_whole(value):
        value, decimals = round(value), 0
    else:
        decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    # Rounding the noise away first makes a tie go up, as at school, on every processor.
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{Decimal(f'{value:.12g}'):,.{decimals}f}"
    return re.sub(r"\.0*$|(\.\d*?[1-9])0+$", r"\1", text).replace("-", "−")


def is_whole(value: float) -> bool:
    """Return whether ``value`` is a whole number, floating-point noise aside."""
    return math.isclose(value, round(value), rel_tol=NOISE, abs_tol=NOISE**1.5)


def _roundings(value: float) -> list[float]:
    """Return the value, and what it rounds to at two significant digits (a tie goes both ways)."""
    if is_whole(value):
        return [float(round(value))]
    return [value, *sorted({float(f"{value * (1 + nudge):.2g}") for nudge in (-NOISE, NOISE)})]


def get_margins(value: float, tolerance: float | None = None) -> list[tuple[float, float]]:
    """Return the (center, margin) pairs of the typed numbers that count as ``value``."""
    if tolerance is not None:
        return [(value, tolerance)]
    exact, *rounded = _roundings(value)
    return [(exact, SLACK * abs(exact) if rounded else 0.0), *((r, 0.0) for r in rounded)]


def _ranges(value: float, tolerance: float | None = None) -> list[list[float]]:
    """Return the [low, high] ranges of typed numbers that count as ``value``."""
    spans = get_margins(value, tolerance)
    widened = [(center, reach + NOISE**1.5 + NOISE * abs(center)) for center, reach in spans]
    return [[float(f"{center + way * reach:.12g}") for way in (-1, 1)] for center, reach in widened]
