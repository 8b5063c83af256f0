"""``rank_models``: its speed beside ``arch.bootstrap.MCS``, and how often it keeps a best model.

arch is timed if it is installed: ``.venv/bin/pip install arch``.
"""

from importlib.util import find_spec

import numpy as np
import pandas as pd
lazy from arch.bootstrap import MCS

import lessonlib as ll
from tests.benchmarks.timing import measure, race
from tests.scoring.ranking_trials import SCORES, draw_scores, simulate_retention

SIZES = (30, 2, 2000), (30, 10, 300), (30, 100, 60), (100, 30, 200), (400, 30, 200)
LEADERBOARD = """
import numpy as np, lessonlib as ll
ll.rank_models(dict(enumerate(np.random.default_rng(0).normal(size=(100, 10_000)))))
"""

for kind in "90% correct", "lognormal loss":
    table = pd.DataFrame(draw_scores(kind, np.random.default_rng(0), 10_000, np.zeros(100)).T)
    calls = {"rank_models": lambda table=table: ll.rank_models(table)}
    if find_spec("arch"):
        calls["MCS"] = lambda table=table: MCS(-table, 0.05, seed=0).compute()
    seconds = race(calls, rounds=3)
    print(f"{kind:16}", *(f"{name} {value:.2f} s " for name, value in seconds.items()))
print("In a new process: {:.1f} s, {:.0f} MB".format(*measure("-c", LEADERBOARD)))

print("A tied best model is kept / one that is half a standard deviation worse is ruled out")
print(f"{'examples, models':16}", *(f"{n:>9}, {model_count:3}" for n, model_count, _ in SIZES))
for kind in SCORES:
    cells = []
    for n, model_count, repeats in SIZES:
        kept = simulate_retention(kind, n, np.zeros(model_count), repeats, seed=7).mean()
        leads = np.r_[-0.5, np.zeros(model_count - 1)]
        ruled_out = 1 - simulate_retention(kind, n, leads, min(repeats, 100), seed=8)[0]
        cells.append(f"{kept:7.1%} / {ruled_out:4.0%}")
    print(f"{kind:16}", *cells, flush=True)
