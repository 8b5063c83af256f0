"""The checks' results convert to JSON types."""

import json

import pandas as pd
from sklearn.datasets import make_regression
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge

import lessonlib as ll


def test_to_dict_of_each_check_survives_strict_json():
    X, y = make_regression(160, 3, noise=20, random_state=0)
    X = pd.DataFrame(X).assign(day=pd.date_range("2024-01-01", periods=160))
    split = X[:120], y[:120], X[110:], y[110:]
    reference = ll.reference_range(*split, models=[DummyRegressor(), Ridge()], cv=3, n_jobs=1)
    assessment = reference.assess(ll.with_preprocessing(Ridge()))
    leaks, shift = ll.check_split(*split), ll.check_shift(*split)
    for result in reference, assessment, assessment.learning_curve(), leaks, shift:
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()

    converted = assessment.to_dict()
    assert converted["matched_gap"]["z"] == assessment.matched_gap.z
    assert converted["reference"]["table"]["gap"] == reference.table["gap"].to_dict()
    assert [check["name"] for check in leaks.to_dict()["checks"]] == [c.name for c in leaks.checks]
