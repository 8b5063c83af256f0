"""What the calls about a mean return, and how any result becomes JSON types."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal

import numpy as np

from ..display import writer


def to_json_types(value: Any) -> Any:
    """Convert a result to dicts, lists, text, numbers and None. NaN and infinity become None."""
    if hasattr(value, "to_dict"):
        return to_json_types(value.to_dict())
    if is_dataclass(value):
        return convert_fields(value)
    if isinstance(value, np.ndarray | np.generic):
        return to_json_types(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): to_json_types(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json_types(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, str | int) else str(value)


def convert_fields(result: Any, *properties: str, omit: tuple[str, ...] = ()) -> dict[str, Any]:
    """The public fields of a dataclass, and the named properties, as JSON types."""
    names = [
        field.name for field in fields(result) if field.name[0] != "_" and field.name not in omit
    ]
    return {name: to_json_types(getattr(result, name)) for name in [*names, *properties]}


def describe_verdict(better: str | None) -> str:
    return f"Model {better} is better." if better else "Cannot tell which is better."


def format_level(confidence_level: float) -> str:
    return f"{100 * confidence_level:.6g}%"


@dataclass(frozen=True, repr=False)
class Estimate:
    """A mean with its confidence interval, as ``estimate_error`` returns it."""

    mean: float  #: The mean loss, which is the test error.
    standard_error: float  #: How far the mean typically lands from the truth.
    low: float  #: The lower limit of the confidence interval.
    high: float  #: The upper limit.
    method: str = ""  #: The name of the interval's method.
    confidence_level: float = 0.95  #: How often such an interval should contain the truth.

    def write(self, value: float) -> str:
        """Write a number to the decimal place of the standard error's second digit."""
        error = self.standard_error if np.isfinite(self.standard_error) else 0
        scale = error or (self.high - self.low) / 4 or abs(self.mean) / 100 or 10
        return writer(scale, fewest_places=0)(value)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields in types that JSON can hold."""
        return convert_fields(self)

    def __repr__(self) -> str:
        values = self.mean, self.standard_error, self.low, self.high
        mean, error, low, high = map(self.write, values)
        level = format_level(self.confidence_level)
        return f"{mean} (standard error {error}; {level} interval {low} to {high})"


@dataclass(frozen=True, repr=False)
class Comparison(Estimate):
    """An ``Estimate`` of model a's error or score minus model b's."""

    mean: float  #: Model a's value minus model b's. For errors, a negative one favors a.
    standard_error: float  #: How far that difference typically lands from the truth.
    low: float  #: The lower limit of its confidence interval.
    high: float  #: The upper limit.
    #: The two-sided p-value for a tie. It is below ``1 - confidence_level`` exactly if ``better``
    #: names a model.
    p_value: float = math.nan
    greater_is_better: bool = False  #: Whether the values are scores, and not errors.

    @property
    def better(self) -> Literal["a", "b"] | None:
        """``"a"`` or ``"b"``, whichever is better; ``None`` if the interval contains zero."""
        if self.low > 0 or self.high < 0:
            return "a" if (self.low > 0) == self.greater_is_better else "b"
        return None

    def to_dict(self) -> dict[str, Any]:
        """Return the fields and ``better`` in types that JSON can hold."""
        return convert_fields(self, "better")

    def __repr__(self) -> str:
        direction = "Higher is better. " if self.greater_is_better else ""
        return f"a - b = {super().__repr__()}\n{direction}{describe_verdict(self.better)}"
