"""Do the two sides overlap in their groups, or in time?"""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .._arguments import listed
from ..tables import Split, as_labels, read_times, same_spelling, written
from .report import Check


def check_groups(split: Split, possible: Sequence[Hashable]) -> Check:
    name, train, test = "shared groups", split.groups_train, split.groups_test
    if train is None or test is None:
        doubt = "If several rows come from one person, place or thing, pass"
        if possible:
            doubt = (
                f"Column {listed(possible[:1])} seems to name subjects that have rows on both "
                "sides. If the model is meant for new subjects, split by them, and pass them as"
            )
        return Check(name, "not applicable", f"{doubt} groups_train and groups_test.")
    if (train.dtype.kind in "iuf") != (test.dtype.kind in "iuf"):
        raise ValueError("The groups are numbers on one side only. Write both sides the same way.")
    both = same_spelling(pd.concat(map(pd.Series, (train, test))))
    groups = pd.Series(test)
    shared = groups[both.iloc[len(train) :].isin(both.iloc[: len(train)])]
    if shared.empty:
        return Check(name, "clear", f"No test group (of {groups.nunique():,}) has training rows.")
    return Check(
        name,
        "found",
        f"Groups on both sides: {listed(shared.drop_duplicates().tolist(), 3)}. "
        f"They hold {len(shared):,} of the {len(test):,} test rows.",
        "To score the model on new groups, keep each group on one side, with GroupShuffleSplit "
        "or GroupKFold.",
        rows=tuple(shared.index),
    )


def check_dates(split: Split, train: Any, test: Any) -> Check:
    name, n_train, n_test = "time order", len(split.y_train), len(split.y_test)
    if train is None and test is None:
        dated = split.schema.named("date")
        return Check(
            name,
            "not applicable",
            "If the model is to predict the future, pass dates_train and dates_test."
            + (f" There are dates in {listed(dated)}." if dated else ""),
        )
    if train is None or test is None:
        raise ValueError("Only one side has dates. Give both dates_train and dates_test.")
    sides = as_labels(train, n_train, "dates_train"), as_labels(test, n_test, "dates_test")
    times = read_times(pd.concat(map(pd.Series, sides), ignore_index=True), "dates")
    if times.hasnans:
        raise ValueError("Some dates are blank. Fill them in, or leave those rows out.")
    last, test_times = times[:n_train].max(), times[n_train:]
    span = f"Training ends at {written(last)} and testing starts at {written(test_times.min())}."
    early = np.flatnonzero(test_times < last)
    if not len(early):
        return Check(name, "clear", span)
    return Check(
        name,
        "found",
        f"{span} {len(early):,} of the {n_test:,} test rows come before the last training row.",
        "To score a forecast, train on the rows up to some date and test on the rows after it, "
        "or use TimeSeriesSplit.",
        rows=tuple(early.tolist()),
    )
