"""A column gets one meaning, whatever it comes from, and keeps it."""

import datetime
import io
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pandas.testing import assert_frame_equal

import lessonlib as ll
from lessonlib.tables import Schema, as_split, read_times

RNG = np.random.default_rng(0)
WRITTEN = pd.DataFrame(
    {
        "fee": ["$1,234.50", "$70.00", "?", "$2,000.25"],
        "zip": ["01001", "94110", "01001", "10001"],
        "share": ["52%", "7.5%", "0%", "100%"],
        "seen": ["31.01.2023", "01.02.2023", "", "15.03.2023"],
        "month": ["01.2019", "10.2020", "11.2019", "12.2021"],
        "paid": ["TRUE", "FALSE", "TRUE", "TRUE"],
        "town": ["Saint\xa0Malo", "Saint Malo ", "Ulm", "Ulm"],
    }
)
MEANT = pd.DataFrame(
    {
        "fee": [1234.5, 70, np.nan, 2000.25],
        "zip": pd.Categorical(WRITTEN["zip"]),
        "share": [0.52, 0.075, 0, 1],
        "seen": pd.to_datetime(["2023-01-31", "2023-02-01", None, "2023-03-15"]),
        "month": pd.to_datetime(["2019-01", "2020-10", "2019-11", "2021-12"]),
        "paid": pd.Categorical([*"1011"]),
        "town": pd.Categorical(["Saint Malo", "Saint Malo", "Ulm", "Ulm"]),
    }
)


def from_workbook(table):
    table.to_excel(file := io.BytesIO(), index=False)
    return ll.read_table(file.getvalue())


def in_arrow(table):
    pa = pytest.importorskip("pyarrow")
    return pa.table({name: pa.array(table[name].tolist()).dictionary_encode() for name in table})


def typed(table, kinds=None):
    return Schema.of(table, kinds).apply(table)


@pytest.mark.parametrize(
    "source",
    [
        lambda: WRITTEN,
        lambda: WRITTEN.astype(object),
        lambda: WRITTEN.assign(
            month=WRITTEN["month"].astype(float), paid=[True, False, True, True]
        ),
        lambda: ll.read_table(WRITTEN.to_csv(index=False).encode()),
        lambda: from_workbook(WRITTEN),
        lambda: from_workbook(WRITTEN.assign(share=MEANT["share"], seen=MEANT["seen"])),
        lambda: pl.DataFrame(WRITTEN.to_dict("list")),
        lambda: in_arrow(WRITTEN),
        lambda: in_arrow(WRITTEN).to_pandas(types_mapper=pd.ArrowDtype),
    ],
)
def test_every_source_gives_the_same_columns(source):
    assert_frame_equal(typed(source()), MEANT)


AGES, SHOPS = RNG.integers(18, 90, 400), RNG.integers(25, size=400)


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("a", AGES, "number"),
        ("shop", [f"shop{i}" for i in SHOPS], "category"),
        ("ticket", [f"T{i}" for i in RNG.integers(500, size=400)], "category"),
        ("cabin", [f"C{i}" if i < 60 else None for i in range(400)], "category"),
        ("store_id", SHOPS, "category"),
        ("postalCode", 10_000 + SHOPS, "category"),
        ("year", range(1600, 2000), "number"),
        ("daysOpen", range(400), "number"),
        ("odometer", np.cumsum(RNG.integers(1, 20, 400)), "number"),
        ("start", [f"{i // 60}:{i % 60:02}" for i in range(400)], "number"),
        ("weight", [f"{i / 7:.1f} kg" for i in range(400)], "number"),
        ("rate", 1.2 + RNG.integers(-50, 50, 400) / 10**4, "number"),
        ("when", pd.date_range("2020", periods=400).strftime("%Y%m%d").astype(int), "date"),
        ("when", [datetime.date(2020, 1, 1 + i) for i in SHOPS], "date"),
        ("tags", [[i, "a"] for i in SHOPS], "category"),
        ("review", [f"very good {i}" for i in range(400)], "text"),
        ("tags", [f"Drama|Genre{i}" for i in range(400)], "text"),
        ("review", [f"很好看{chr(0x4E00 + i)}" for i in range(400)], "text"),
        ("lines_of_code", RNG.integers(5000, size=400), "number"),
        ("index", AGES, "number"),
        ("income_by_zip", 50 * AGES, "number"),
        ("wait", pd.to_timedelta(RNG.integers(10**6, size=400), "s").astype(str), "number"),
        ("month", [2020 + i // 12 + (1 + i % 12) / 100 for i in SHOPS], "date"),
        ("size", [f"{i} {'KMG'[i % 3]}B" for i in range(400)], "text"),
        ("case", range(400), "id"),
        ("case", np.arange(400.0), "id"),
        ("key", [f"k{i}" for i in range(400)], "id"),
        ("patientId", RNG.integers(10**9, size=400), "id"),
    ],
)
def test_only_what_can_teach_nothing_is_an_id(name, values, kind):
    # The second column adds nothing to the first, so every repeat looks like a copied row.
    assert Schema.of(pd.DataFrame({name: values, "other": [0.5] * 399 + [1]})).kinds[name] == kind


def test_copied_rows_do_not_hide_a_row_number():
    table = pd.DataFrame({"case": range(200), "x": RNG.normal(size=200)})
    assert Schema.of(pd.concat([table, table[:30]])).kinds["case"] == "id"


def test_a_counter_with_an_order_of_its_own_is_a_rank():
    table = pd.DataFrame({"case": range(90), "wealth": RNG.permutation(90), "x": 0.5 * AGES[:90]})
    assert Schema.of(table).kinds == {"case": "id", "wealth": "number", "x": "number"}


def test_a_lone_counter_is_kept_unless_it_may_number_the_rows():
    table = pd.DataFrame({"x": 0.5 * AGES[:90], "finish": RNG.permutation(90)})
    assert Schema.of(table).kinds["finish"] == "number"
    assert Schema.of(table.rename(columns={"finish": "order no"})).kinds["order no"] == "id"
    assert Schema.of(table.sort_values("finish")).kinds["finish"] == "id"


def test_long_codes_beside_a_gap_stay_apart():
    table = pl.DataFrame({"k": [None, 2**60 + 1, 2**60 + 2, 2**60 + 1]})
    assert typed(table, {"k": "category"})["k"].nunique() == 2


def test_any_part_of_a_typed_table_keeps_its_kinds():
    table = pd.DataFrame({"case": range(400), "zip": [f"{i:05}" for i in SHOPS], "n": SHOPS})
    kinds = {"case": "number", "zip": "number", "n": "category"}
    once = typed(table, kinds)
    assert once["zip"].tolist() == SHOPS.tolist()
    assert_frame_equal(typed(once), once)
    for part in once.iloc[:1], once.iloc[::2, ::-1], pickle.loads(pickle.dumps(once)):
        assert Schema.of(part).kinds == kinds
    assert Schema.of(once.assign(n=SHOPS)).kinds["n"] == "number"
    assert not table.attrs


def test_a_column_that_was_read_as_text_stays_so():
    table = ll.read_table(b"ward,x\n12,1\n14,2\n12,3\n", text=["ward"])
    assert Schema.of(table).kinds["ward"] == "category"


def test_new_rows_are_read_as_the_first_were():
    schema = Schema.of(pd.DataFrame({"day": ["31/01/24", "01/03/24"], "x": ["1.234,5", "2,5"]}))
    row = schema.apply(pd.DataFrame({"day": ["01/02/24"], "x": ["1.234"]})).iloc[0]
    assert row.tolist() == [pd.Timestamp("2024-02-01"), 1234]


def test_a_guess_that_could_matter_is_said():
    table = pd.DataFrame({"day": ["01/02/2024", "03/02/2024"] * 10, "kg": [*AGES[:18], -999, -999]})
    remarks = Schema.of(table).remarks
    assert "February 01 or January 02" in remarks["day"] and "missing=['-999']" in remarks["kg"]
    with pytest.raises(ValueError, match="dayfirst"):
        read_times(table["day"])


@pytest.mark.parametrize(
    ("kinds", "message"),
    [
        ({"Fee": "number"}, "columns are 'fee'"),
        ({"fee": "money"}, "kinds are"),
        ({"town": "number"}, "holds values such as"),
        ({"share": "date"}, "holds values such as"),
        (["fee"], "must be a dict"),
    ],
)
def test_kinds_that_cannot_be_are_refused(kinds, message):
    with pytest.raises(ValueError, match=message):
        Schema.of(WRITTEN, kinds)


X = pd.DataFrame({"a": [1.5, 2.5, 4.0, 0.5], "flag": [True, False, False, True]})
Y = pd.Series([1, 2, 3, 4])


def test_the_sides_of_a_split_match_by_name_and_by_value():
    test = pl.DataFrame({"flag": [1, 0, 0, 1], "a": X["a"].tolist()})
    split = as_split(X, Y, test, Y)
    assert_frame_equal(split.X_test, split.X_train)
    assert Schema.of(split.X).kinds == split.schema.kinds


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        ((X, Y[::-1], X, Y), "different order"),
        ((X, Y, pl.DataFrame({"a": [1.0] * 4, "b": [1] * 4}), Y), "lacks 'flag' and adds 'b'"),
        ((X, Y, X.assign(a="heavy"), Y), "should hold numbers"),
        ((X.assign(a=[f"{a} kg" for a in Y]), Y, X.assign(a="9 lb"), Y), "has '9 lb'"),
        ((X, Y, X.assign(a=np.inf), Y), "X_test has infinite values in column 'a'"),
        ((pl.LazyFrame({"a": [1]}), Y, X, Y), "collect"),
    ],
)
def test_sides_that_do_not_match_are_refused(sides, message):
    with pytest.raises(ValueError, match=message):
        as_split(*sides)
