"""``estimate_score`` and ``compare_scores`` beside SciPy's bootstrap, and on a million rows.

It also times multiclass AUC. ``bench_intervals.py`` has the coverage of binary scores, and
``python -m tests.scoring.macro_rates`` that of macro averages.
"""

import time
import timeit
from functools import partial

import numpy as np
from scipy.special import softmax
from scipy.stats import bootstrap

import lessonlib as ll
from lessonlib.scoring.resampled import DRAWS
from tests.benchmarks.timing import measure, race
from tests.scoring.trials import METRICS, predict

MILLION = """
import numpy as np, lessonlib as ll
rng = np.random.default_rng(0)
y = rng.random(10**6) < 0.5
a, b = y + rng.normal(size=(2, len(y)))
ll.{}
"""


def lead(function, y, a, b):
    return function(y, a) - function(y, b)


rng = np.random.default_rng(0)
y = (rng.random(5000) < 0.5).astype(int)
by_scipy = partial(bootstrap, paired=True, n_resamples=DRAWS, method="percentile", vectorized=False)
print(f"5,000 rows, half of them positive, {DRAWS:,} draws")
for name, function in METRICS.items():
    a, b = (predict(name, y, 0.85, rng.normal(size=len(y))) for _ in "ab")
    for call, models, theirs in (
        (ll.estimate_score, [a], function),
        (ll.compare_scores, [a, b], partial(lead, function)),
    ):
        ours = race({"": partial(call, y, *models, name)})[""]
        other = race({"": partial(by_scipy, [y, *models], theirs)}, rounds=1)[""]
        print(f"  {call.__name__} {name:18}{ours * 1000:7.1f} ms {other / ours:6.0f}x", flush=True)

print("Multiclass AUC on 3,000 rows: CPU time, and its ratio to one-vs-rest's")
for class_count in 10, 30:
    y = rng.integers(class_count, size=3000)
    probabilities = softmax(rng.normal(2 * np.eye(class_count)[y]), axis=1)
    seconds = {}
    for name in "roc_auc_ovr", "roc_auc_ovo", "roc_auc_ovo_weighted":
        run = partial(ll.estimate_score, y, probabilities, name)
        seconds[name] = min(timeit.repeat(run, timer=time.process_time, repeat=3, number=1))
        ratio = seconds[name] / seconds["roc_auc_ovr"]
        print(f"  {class_count} classes {name:22}{seconds[name] * 1000:6.0f} ms {ratio:5.1f}x")

print("A million rows, with Python's start and the data")
for call in (
    'estimate_score(y, a, "roc_auc")',
    'estimate_score(y, a > 0.5, "f1")',
    'compare_scores(y, a, b, "average_precision", groups=np.arange(len(y)) // 10)',
):
    seconds, megabytes = measure("-c", MILLION.format(call))
    print(f"  {seconds:5.1f} s {megabytes:4.0f} MB  {call}", flush=True)
