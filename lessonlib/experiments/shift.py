"""The experiments of the lesson on distribution shift: a made-up clinic, and what can change in it.

A clinic is worked out exactly, as the share of its patients at each reading, so it holds no luck.
"""

from typing import NamedTuple

import numpy as np

WELL_MEAN, SICK_MEAN, SPREAD, SICK_SHARE = 40, 60, 10, 0.2
REFERRAL, OUTBREAK, WIDENING = 45, 0.6, 10  # the lesson's three changes
BORDERLINE = 45, 65
POUNDS = 2.2  # in a kilogram
STEP = 0.1
READINGS = np.arange(-200, 1200) * STEP + STEP / 2


class Clinic(NamedTuple):
    """For each of the ``READINGS``, the share of all patients who have it and are well, or sick."""

    well: np.ndarray
    sick: np.ndarray

    def error(self, threshold: float) -> float:
        """The error rate of answering "sick" above the threshold."""
        above = threshold < READINGS
        return float(self.well[above].sum() + self.sick[~above].sum())

    def best_threshold(self) -> int:
        return min(range(101), key=self.error)

    def only(self, kept: np.ndarray) -> Clinic:
        total = (self.well + self.sick)[kept].sum()
        return Clinic(self.well * kept / total, self.sick * kept / total)


def bell(mean: float) -> np.ndarray:
    heights = np.exp(-(((READINGS - mean) / SPREAD) ** 2) / 2)
    return heights / heights.sum()


def clinic(sick_share: float = SICK_SHARE) -> Clinic:
    """Today's clinic. With another share of sick patients, this is label shift."""
    return Clinic((1 - sick_share) * bell(WELL_MEAN), sick_share * bell(SICK_MEAN))


def referred(lowest: float = REFERRAL) -> Clinic:
    """Covariate shift: only patients with a reading above ``lowest`` come."""
    return clinic().only(lowest < READINGS)


def widened(points: float = WIDENING) -> Clinic:
    """Concept drift: a reading now means what one that was ``points`` higher used to."""
    everyone = clinic().well + clinic().sick
    sick, well = SICK_SHARE * bell(SICK_MEAN - points), (1 - SICK_SHARE) * bell(WELL_MEAN - points)
    chance = sick / (sick + well)
    return Clinic(everyone * (1 - chance), everyone * chance)


def clear_cases() -> Clinic:
    return clinic().only((BORDERLINE[0] > READINGS) | (BORDERLINE[1] < READINGS))


def tomorrows() -> dict[str, Clinic]:
    return {
        "Covariate shift": referred(),
        "Label shift": clinic(OUTBREAK),
        "Concept drift": widened(),
    }


def arms(seed: int = 0, n: int = 200) -> tuple[np.ndarray, np.ndarray]:
    """Blood pressures in the left and right arm. In the new rows, the pairs were mixed up."""
    rng = np.random.default_rng(seed)
    pressures = rng.normal(125, 15, (2 * n, 1)) + rng.normal(0, 3, (2 * n, 2))
    old, new = pressures[:n], pressures[n:]
    new[:, 1] = rng.permutation(new[:, 1])
    return old, new
