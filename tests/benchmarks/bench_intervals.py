"""How often the intervals hold the truth, and how often they rank tied models.

``REPEATS=1000`` in the environment gives the tables of docs/intervals.md. Name some of the parts
as arguments to run only those.
"""

import os
import sys

import numpy as np

from tests.core import trials
from tests.scoring import trials as scoring

REPEATS = int(os.environ.get("REPEATS", "100"))
SIZES, SHARES, FEW = (20, 40, 89, 400), (0, 0.3, 0.5, 0.9), (3, 5, 10)
LAYOUTS = [
    *map(trials.uneven_groups, SHARES),
    *(np.arange(20 * n) % n for n in FEW),
    *trials.FEW_LARGE,
]


def row(name, shares):
    print(f"  {name:28}" + "".join(f"{share:8.1%}" for share in shares), flush=True)


def print_coverages(name, coverages):
    cells = (f"{each.rate:8.1%} ({each.relative_width:.1f})" for each in coverages)
    print(f"  {name:28}" + "".join(cells), flush=True)


def losses():
    print(f"Coverage (relative width) at n = {SIZES}; tied models ranked; then unequal ones")
    for kind in trials.LOSSES | trials.HEAVY_TAILS:
        print_coverages(kind, [trials.coverage(kind, n, 2 * REPEATS, seed=n) for n in SIZES])
    for kind in trials.OF_A_MISS:
        row(f"{kind}, tied", [trials.tied_losses_ranked(kind, n, 2 * REPEATS, n) for n in SIZES])
        powers = [trials.tied_losses_ranked(kind, n, REPEATS // 2, n, scale_a=0.7) for n in SIZES]
        row(f"{kind}, 30% smaller residuals", powers)


def groups():
    print(f"30 groups, one with a share of {SHARES}; then {FEW} equal groups")
    print("The last two have 5 and 10 large groups among many single rows")
    for kind in trials.OF_A_MISS:
        results = [trials.with_fixed_groups(kind, g, REPEATS, seed=5) for g in LAYOUTS]
        print_coverages(kind, [coverage for coverage, _ in results])
        row(f"{kind}, tied", [ranked for _, ranked in results])
    for correlation in 0, 0.9, 1:
        print_coverages(
            f"10% wrong, correlation {correlation}",
            [trials.simulate_grouped_error_rate(g, correlation, 0.1, REPEATS, 5) for g in LAYOUTS],
        )


def grouped_scores():
    print("The same layouts of groups")
    for name in "roc_auc", "f1":
        cases = [(name, 0.85, len(g) // 5, len(g), REPEATS // 2, g) for g in LAYOUTS]
        print_coverages(name, [scoring.coverage(*case) for case in cases])
        row(f"{name}, tied", [scoring.ranked(*case) for case in cases])


def planning():
    print("The power of a test set that is planned for 80%, with single rows and with groups of 5")
    for kind, difference in ("0/1", 0.03), ("0/1", 0.1), ("squared", 0.2):
        powers = [trials.simulate_planned_power(kind, difference, REPEATS // 2, g) for g in (1, 5)]
        row(f"{kind}, difference {difference}", powers)


def scores():
    print("20 positives in 400 rows. Held at a true AUC of 0.7, 0.9, 0.98; tied at 0.7, 0.95")
    for name in scoring.METRICS:
        held = [scoring.coverage(name, auc, 20, 400, REPEATS).rate for auc in (0.7, 0.9, 0.98)]
        row(name, held + [scoring.ranked(name, auc, 20, 400, REPEATS) for auc in (0.7, 0.95)])


def runs():
    print("Tied learners ranked by compare_runs, at 10, 30 and 100 splits")
    row("line", trials.tied_runs_ranked(4 * REPEATS, seed=1).values())
    row("1 neighbor", trials.tied_runs_ranked(REPEATS // 5, 1, True, (10, 30)).values())
    print("At 30 splits: 10 equal groups, 30, and 30 with half of the rows in one")
    layouts = [6] * 10, [6] * 30, [174] + [6] * 29
    row("line", [trials.tied_grouped_runs_ranked(sizes, REPEATS // 4) for sizes in layouts])


for part in losses, groups, grouped_scores, scores, runs, planning:
    if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
        part()
