"""How many test examples a comparison needs, from a pilot's results."""

from math import ceil
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from .._arguments import get_alpha, number_units, numbers, same_rows
from ..uncertainty import find_step, subtract
from .units import compute_standard_error, count_effective_units


def estimate_sample_size(
    pilot_a: ArrayLike,
    pilot_b: ArrayLike,
    *,
    difference: float,
    power: float = 0.8,
    groups: ArrayLike | None = None,
    confidence_level: float = 0.95,
) -> int:
    """Return how many test examples ``compare_losses`` needs to detect a difference.

    The pilot shows how much the two models' results differ from example to example. A small pilot
    shows that only roughly, and the answer is then as rough.

    Parameters
    ----------
    pilot_a, pilot_b
        Each model's loss or score on the same pilot examples, shape ``(n,)``.
    difference
        The smallest true difference of the means that matters, in the results' own unit: 0.02 for
        two points of accuracy.
    power
        The chance of naming the better model if the true difference is that large.
    groups
        Each pilot example's group. The answer still counts examples, in groups like the pilot's.
    confidence_level
        That of the planned comparison.

    Examples
    --------
    >>> import lessonlib as ll
    >>> a, b = [1] * 80 + [0] * 20, [1] * 74 + [0] * 20 + [1] * 6
    >>> ll.estimate_sample_size(a, b, difference=0.02)
    2452
    """
    alpha = get_alpha(confidence_level)
    if not (isinstance(power, Real) and 0.5 <= power < 1):
        raise ValueError(f"power must be at least 0.5 and below 1, such as 0.8; got {power!r}.")
    if not (isinstance(difference, Real) and 0 < abs(difference) < np.inf):
        raise ValueError(f"difference must be a finite number other than 0; got {difference!r}.")
    same_rows(pilot_a=pilot_a, pilot_b=pilot_b, groups=groups)
    differences = subtract(numbers(pilot_a, "pilot_a"), numbers(pilot_b, "pilot_b"))
    units, row_count = number_units(len(differences), groups), len(differences)
    if np.ptp(differences) == 0:
        raise ValueError(
            f"pilot_a - pilot_b is {differences[0]:g} on all {row_count:,} examples, which shows "
            "no variance to plan with. Use a larger pilot."
        )
    z_alpha, z_power, difference = -ndtri(alpha / 2), ndtri(power), abs(difference)

    # The normal formula, with Guenther's extra units for Student's t.
    variance = (
        row_count * compute_standard_error(differences, units) ** 2 / (1 - 1 / (units.max() + 1))
    )
    unit_size = row_count / count_effective_units(units)
    size = (z_alpha + z_power) ** 2 * variance / difference**2 + unit_size * z_alpha**2 / 2
    size = max(size, 2 * unit_size)

    if step := find_step(differences):
        if (share := difference / step) >= 1:
            raise ValueError(
                f"difference must be below {step:g}, the largest that these results allow; got "
                f"{difference:g}. For results of 0 and 1, two points are difference=0.02."
            )
        # Connor's formula for McNemar's test, with a continuity correction for the exact test.
        discordant = max(np.mean(differences != 0), share)
        margin = z_alpha * np.sqrt(discordant) + z_power * np.sqrt(discordant - share**2)
        size = max(size, ((margin + np.sqrt(margin**2 + 4 * share)) / (2 * share)) ** 2)
    return ceil(size)
