"""The general claims of the reference-range lesson, on other seeds, and what its figures draw."""

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline

import lessonlib as ll
from figures_src import reference_range_f2
from lessonlib.experiments import patients
from lessonlib.experiments import reference_range as experiment
from lessonlib.explorers.reference import reference_explorer
from lessonlib.reference import Summary


@pytest.fixture(scope="module")
def found():
    return [experiment.outcomes(seed) for seed in range(5000, 5060)]


def share(found, case, n_test, verdict):
    return np.mean([each[case, n_test].verdict == verdict for each in found])


def test_the_published_checks_reject_most_healthy_models_and_the_verdict_few(found):
    assert (np.mean([each["healthy", 200].passes for each in found], axis=0) < 0.4).all()
    assert share(found, "healthy", 200, "typical") >= 0.9


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_model_just_like_the_panels_falls_outside_the_interval_over_half_the_time(seed):
    def outside(n_models):
        gaps = abs(np.random.default_rng(seed).normal(0.03, 0.02, (1000, n_models + 1)))
        summaries = [(row[0], Summary.of(row[1:])) for row in gaps]
        return np.mean([not s.low <= own <= s.high for own, s in summaries])

    assert 0.5 < outside(7) < 0.65 < outside(30)


def test_what_the_verdict_finds_and_misses(found):
    assert share(found, "leaky", 200, "model") > 0.5 and share(found, "tuned", 200, "model") < 0.1
    for case in "harder", "easier":
        assert share(found, case, 200, "split") > 0.9
    for case in "leaky", "harder", "easier":
        assert share(found, case, 25, "typical") > 0.5


def test_healthy_gaps_move_together_and_more_on_small_data(found):
    own, panel, few = np.transpose(
        [
            (e["healthy", 200].own.size, e["healthy", 200].panel.size, e["healthy", 25].own.size)
            for e in found
        ]
    )
    assert np.corrcoef(own, panel)[0, 1] > 0.4 and few.std() > 1.3 * own.std()


@pytest.mark.parametrize("case", ["healthy", "harder", "easier"])
def test_the_rule_as_taught_is_the_one_that_the_library_runs(found, case):
    X, labels = experiment.made_up(5000)
    y, taught = labels[case], found[0][case, 200]

    def picking(n):
        return make_pipeline(SelectKBest(f_regression, k=n), LinearRegression())

    panel = [make_pipeline(DummyRegressor()), picking(1), make_pipeline(KNeighborsRegressor())]
    split = X[:200], y[:200], X[200:400], y[200:400]
    ref = ll.reference_range(*split, "regression", models=panel, cv=KFold(5), n_jobs=1)
    a = ref.assess(picking(40))
    assert list(ref.table["gap"]) == pytest.approx(taught.panel_validation_gaps[[0, 1, 4]])
    assert list(ref.matched_gaps) == pytest.approx(taught.each[[0, 1, 4]])
    assert (a.gap, a.matched_gap.size) == pytest.approx((taught.validation_gap, taught.own.size))
    assert (a.matched_gap.z, ref.limit) == pytest.approx((taught.own.z, 2.5), rel=0.01)
    assert a.verdict == taught.verdict and a.excess.limit == pytest.approx(2, rel=0.01)


def test_memorizing_does_not_widen_this_gap():
    gaps = []
    for seed in range(1, 41):
        train, test = ll.split(442, n_test=89, seed=seed)
        folds = np.array_split(train, 5)
        model = patients.binned(250)
        cv = [patients.error(model, fold, np.setdiff1d(train, fold)) for fold in folds]
        gaps.append(patients.error(model, test, train) - np.mean(cv))
    assert -600 < np.mean(gaps) < 200


def test_a_feature_that_gives_the_answer_away_leaves_no_alarm():
    verdicts = []
    for seed in range(5):
        noise, y = np.random.default_rng(seed).normal(size=(2, 500))
        X, line = (y + noise / 100)[:, None], LinearRegression()
        ref = ll.reference_range(X[:400], y[:400], X[400:], y[400:], models=[line], cv=3, n_jobs=1)
        verdicts.append(ref.assess(line).verdict)
    assert verdicts.count("typical") >= 4


def test_in_the_explorer_a_leak_moves_one_gap_and_noise_moves_all():
    cases = reference_explorer(seed=50).states["cases"]
    dots, own = (
        {case: np.array([pick(state) for state in sizes[-1]]) for case, sizes in cases.items()}
        for pick in (lambda state: state["dots"], lambda state: state["bars"][1][1])
    )
    assert (dots["leaky"] == dots["healthy"]).all() and (own["leaky"] > own["healthy"]).all()
    assert (dots["easier"] < dots["healthy"]).all() and (dots["healthy"] < dots["harder"]).all()


def test_f2_draws_the_bars_that_give_its_verdicts():
    ax = reference_range_f2.draw().axes[0]
    bars = [line.get_xdata() for line in ax.lines if line.get_linewidth() > 1]
    sides = [np.sign(bar).sum() / 2 for bar in bars if len(bar) == 2]
    assert sides == [0, 0, 0, 0, 1, 1, 1, 1, 0, -1, -1, 0]
    verdicts = [label.get_text() for label in ax.child_axes[0].get_yticklabels()]
    assert verdicts == ["typical", "model", "split", "split"]
