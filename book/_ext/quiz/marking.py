"""The numbers that a quiz accepts. The key and the Moodle file both print these ranges."""

from collections.abc import Iterable
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

from lessonlib.exercises import Numeric, Variant
from lessonlib.exercises.definitions import get_margins

MIN_SIGNIFICANT_DIGITS = 3
MAX_SIGNIFICANT_DIGITS = 12  # further digits of a float are noise
ROUNDING_INSTRUCTION = (
    f"Round only at the end, and keep at least {MIN_SIGNIFICANT_DIGITS} significant digits."
)


class Range(NamedTuple):
    """A closed interval. Its bounds are decimal, so printing them involves no rounding."""

    low: Decimal
    high: Decimal

    @property
    def center(self) -> Decimal:
        return (self.low + self.high) / 2

    @property
    def tolerance(self) -> Decimal:
        return (self.high - self.low) / 2

    def __str__(self) -> str:
        bounds = (f"{bound.normalize():,f}".replace("-", "−") for bound in dict.fromkeys(self))
        return " to ".join(bounds)


def get_ranges(value: float, tolerance: float | None = None) -> list[Range]:
    """Return what the site accepts for ``value``, and what `ROUNDING_INSTRUCTION` also allows."""
    candidates = [_make_range(*pair) for pair in get_margins(value, tolerance)]
    candidates += [Range(rounded, rounded) for rounded in _get_roundings(value)]
    ranges: list[Range] = []
    for candidate in candidates:
        if not any(low <= candidate.low and candidate.high <= high for low, high in ranges):
            ranges.append(candidate)
    return ranges


def get_accepted_ranges(variant: Variant) -> list[Range]:
    """Return the ranges that earn the mark for ``variant``."""
    return get_ranges(variant.answer, variant.tolerance)


def get_slip_ranges(variant: Variant, slip: float) -> list[Range]:
    """Return the ranges that get the hint of ``slip``, unless they earn the mark."""
    return list(dict.fromkeys([*get_ranges(slip), *get_ranges(slip, variant.tolerance)]))


def select_distinct_variants(question: Numeric) -> list[Variant]:
    """Return quiz variants of which no two accept the same number.

    None accepts an answer that the site shows, or an allowed rounding of one of its own slips.
    """
    selected: list[Variant] = []
    taken_ranges: list[Range] = []
    # Interval scheduling: the lowest upper bound first leaves the most space for the others.
    for variant in sorted(question.for_quizzes, key=lambda v: max(high for _, high in v.right)):
        ranges = get_accepted_ranges(variant)
        excluded = [_to_decimal(shown.answer) for shown in question.on_site]
        excluded += [rounded for slip in variant.slips for rounded in _get_roundings(slip)]
        if not _has_overlap(ranges, [*taken_ranges, *(Range(x, x) for x in excluded)]):
            selected.append(variant)
            taken_ranges += ranges
    return selected


def _has_overlap(ranges: Iterable[Range], others: list[Range]) -> bool:
    return any(a.low <= b.high and b.low <= a.high for a in ranges for b in others)


def _to_decimal(value: float) -> Decimal:
    # Adding 0.0 turns -0.0 into 0.0.
    return Decimal(f"{round(value, 14) + 0.0:.{MAX_SIGNIFICANT_DIGITS}g}")


def _get_roundings(value: float) -> list[Decimal]:
    """Return ``value`` at each allowed precision, highest first. A tie is rounded both ways."""
    exact = _to_decimal(value)
    roundings = (
        Context(prec=digit_count, rounding=mode).plus(exact)
        for digit_count in range(MAX_SIGNIFICANT_DIGITS, MIN_SIGNIFICANT_DIGITS - 1, -1)
        for mode in (ROUND_HALF_DOWN, ROUND_HALF_UP)
    )
    return list(dict.fromkeys(roundings))


def _make_range(center: float, margin: float) -> Range:
    """Return ``center`` ± ``margin``, rounded outward at the second digit of ``margin``."""
    low, high = _to_decimal(center - margin), _to_decimal(center + margin)
    if not margin:
        return Range(low, high)
    quantum = Decimal(1).scaleb(_to_decimal(margin).adjusted() - 1)
    return Range(low.quantize(quantum, ROUND_FLOOR), high.quantize(quantum, ROUND_CEILING))
