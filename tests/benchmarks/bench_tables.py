"""``read_table`` beside pandas and calamine, and the preprocessing beside scikit-learn's."""

import io
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from python_calamine import CalamineWorkbook
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, TargetEncoder

import lessonlib as ll
from lessonlib.tables import Prepare, Schema
from tests.benchmarks.timing import race


def visits(n):
    rng = np.random.default_rng(n)
    table = pd.DataFrame(rng.normal(50, 20, (n, 8)).round(2), columns=list("abcdefgh"))
    return table.assign(
        y=(table["b"] + rng.normal(0, 20, n)).round(1),
        a=table["a"].mask(rng.random(n) < 0.05),
        ward=rng.choice(["north", "south", "east"], n),
        id=[f"P{i}" for i in rng.integers(n // 3, size=n)],
        day=pd.Timestamp("2020") + pd.to_timedelta(rng.integers(1500, size=n), "D"),
    )


def report(work, rivals, rounds):
    """Memory is what Python and NumPy allocate; a C parser's own buffers are not seen."""
    print(work)
    for name, seconds in race(rivals, rounds).items():
        tracemalloc.start()
        rivals[name]()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"  {name:32}{seconds:8.3f} s{peak:7.1f} MB at the peak")


def reading(folder, n, name, **dialect):
    table, path = visits(n), folder / name
    rivals = {"read_table": lambda: ll.read_table(path)}
    if path.suffix == ".xlsx":
        table.to_excel(path, index=False)
        rivals["read_excel with calamine"] = lambda: pd.read_excel(path, engine="calamine")
    else:
        table.to_csv(path, index=False, **dialect)
        told = {key: value for key, value in dialect.items() if key != "quoting"}
        rivals["pandas, told everything"] = lambda: pd.read_csv(path, parse_dates=["day"], **told)
    for read in rivals.values():
        pd.testing.assert_frame_equal(read(), table, check_dtype=False)
    if path.suffix == ".xlsx":
        rivals["calamine, to lists"] = lambda: (
            CalamineWorkbook.from_path(path)
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
    report(f"{name}, {n:,} rows, {path.stat().st_size / 1e6:.2f} MB", rivals, 7)


def hard_columns(n):
    rng, table = np.random.default_rng(n), visits(n).drop(columns="day")
    words = pd.DataFrame(rng.choice(["red", "green", "light grey"], (n, 12))).add_prefix("c")
    cases = {
        "thousands separators": table.assign(b=[f"{x:,.2f}" for x in 1e6 * rng.random(n)]),
        "free text": table.assign(note=[f"café, on visit {i}" for i in range(n)]),
        "words only": words,
    }
    for name, case in cases.items():
        content = case.to_csv(index=False).encode()
        rivals = {
            "read_table": partial(ll.read_table, content),
            "pandas": lambda content=content: pd.read_csv(io.BytesIO(content), thousands=","),
        }
        pd.testing.assert_frame_equal(*(read() for read in rivals.values()))
        report(f"{name}, {n:,} rows", rivals, 7)


def preparing(name, X, y, *steps):
    X = Schema.of(X).apply(X)
    theirs = make_column_transformer(*steps, sparse_threshold=0)
    rivals = {
        "Prepare": lambda: Prepare().fit_transform(X, y),
        "ColumnTransformer": lambda: theirs.fit_transform(X, y),
    }
    report(f"Preprocessing {name}, {len(X):,} rows", rivals, 3)


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for n in 1000, 100_000:
        reading(folder, n, "plain.csv")
    reading(folder, 100_000, "quoted.csv", quoting=2)
    reading(folder, 100_000, "all quoted.csv", quoting=1)
    hard_columns(100_000)
    european = {"sep": ";", "decimal": ",", "date_format": "%d.%m.%Y", "encoding": "cp1252"}
    reading(folder, 100_000, "european.csv", **european)
    reading(folder, 10_000, "workbook.xlsx")

numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), list("abcdefgh")
for n in 1000, 100_000:
    X = visits(n).drop(columns="day")
    y, ids = X.pop("y"), (OneHotEncoder(max_categories=31), ["id"])
    preparing("visits", X, y, numbers, (OneHotEncoder(), ["ward"]), ids, (TargetEncoder(), ["id"]))
rng = np.random.default_rng(0)
X = pd.DataFrame(rng.integers(40, size=(20_000, 200))).astype("category").add_prefix("c")
steps = (OneHotEncoder(max_categories=1), list(X)), (TargetEncoder(), list(X))
preparing("200 categories of 40 values", X, rng.normal(size=len(X)), *steps)
