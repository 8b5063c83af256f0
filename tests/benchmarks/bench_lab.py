"""The whole lab, from a CSV file to a saved report, with the default panel and model.

Each table runs in a new process, so the time includes the imports and the start of the workers.
The large ones run on one core, as on Binder.
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from tests.benchmarks.timing import measure
from tests.lab.forecast_trials import coverage, measure_ranking_rates

RUN = """
import os, sys
path, cores = sys.argv[1:]
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores)])
import lessonlib as ll
try:
    report = ll.check_table(ll.read_table(path), "y")
except ValueError as error:
    print("refused:", str(error)[:70], end="")
else:
    report.save(path + ".html", overwrite=True)
    sample = report.assessment.reference.panel_rows
    print(report.assessment.name, f"(panel: {sample:,} rows)" if sample else "", end="")
"""


def made_up(n_rows, n_numbers, n_categories=1, n_values=3, n_classes=0):
    rng = np.random.default_rng(n_rows)
    table = pd.DataFrame(rng.normal(50, 20, (n_rows, n_numbers)).round(2)).add_prefix("x")
    y = table.iloc[:, :2].sum(axis=1) + rng.normal(0, 20, n_rows)
    names = np.array([f"v{number}" for number in range(n_values)])
    for column, codes in enumerate(rng.integers(n_values, size=(n_categories, n_rows))):
        table = pd.concat([table, pd.Series(names[codes], name=f"c{column}")], axis="columns")
        y += 20 * (codes % 2) * (column < 2)
    classes = "class " + pd.qcut(y, n_classes or 1, labels=False).astype(str)
    return table.assign(y=classes if n_classes else y.round(1))


TABLES = {  # the cores, and the table
    "1,000 x 11, two classes": (2, 1000, 10, 1, 3, 2),
    "1,000 x 11, amounts": (2, 1000, 10),
    "1,000 x 100, amounts": (2, 1000, 100),
    "1,000 x 12, two categories of 50, amounts": (2, 1000, 10, 2, 50),
    "7,000 x 11, amounts": (1, 7000, 10),
    "10,000 x 11, two classes": (1, 10_000, 10, 1, 3, 2),
    "100,000 x 11, amounts": (1, 100_000, 10),
    "600,000 x 11, two classes": (1, 600_000, 10, 1, 3, 2),
    "20,000 x 150 categories": (1, 20_000, 0, 150, 40, 2),
    "18,000 x 400, amounts": (1, 18_000, 400),
    "1,000 x 5,000, two classes": (1, 1000, 5000, 1, 3, 2),
    "20,000 x 11, 100 classes": (1, 20_000, 10, 1, 3, 100),
    "20,000 x 4, 2,000 classes": (1, 20_000, 3, 1, 3, 2000),
}

FORECASTS = [  # test times, and the errors' autocorrelation
    *((12, memory) for memory in (0, 0.95)),
    *((30, memory) for memory in (0, 0.5, 0.8, 0.95)),
    *((146, memory) for memory in (0.5, 0.8, 0.99)),
]


def report_forecast_rates(repeats=1000):
    print(f"Forecasts, {repeats:,} repeats. In parentheses: without the drift check.")
    print("times, autocorrelation, no interval, coverage, ties ranked, power at twice the error")
    for n_times, memory in FORECASTS:
        given, withheld = coverage(n_times, memory, repeats)
        rates = (measure_ranking_rates(n_times, memory, repeats, scale=scale) for scale in (1, 2))
        rankings = (f"{rate.checked:.1%} ({rate.unchecked:.1%})" for rate in rates)
        print(n_times, memory, f"{withheld:.1%}", f"{given.rate:.1%}", *rankings, sep=" | ")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, (cores, *size) in TABLES.items():
            made_up(*size).to_csv(path := Path(folder, "table.csv"), index=False)
            print(
                f"{name} ({path.stat().st_size / 1e6:.1f} MB), cores {cores}: ", end="", flush=True
            )
            seconds, megabytes = measure("-c", RUN, path, str(cores))
            print(f"  {seconds:.1f} s, {megabytes:.0f} MB", flush=True)

    report_forecast_rates()
