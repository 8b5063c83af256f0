"""The general claims of ML01.2.5 and its explorer's effects, on other seeds than the page's."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lessonlib as ll
from book._values.tuning import rare_class
from lessonlib.experiments import cures, tuning
from lessonlib.explorers.nested import nested_explorer

NOISE, REAL = 0, 1


@pytest.fixture(scope="module", params=[1, 2, 3])
def seed(request):
    return request.param


@pytest.fixture(scope="module")
def shown(seed):
    """The explorer's means, in percent: by kind of features, then size, then candidates."""
    runs = nested_explorer(range(1000 * seed, 1000 * seed + 150)).states["runs"]
    return {
        name: np.array([[run[f"mean{name.title()}"] for run in row] for row in runs])
        for name in ("best", "nested", "true")
    }


def test_on_noise_the_best_score_finds_skill_and_the_nested_score_does_not(shown):
    assert (shown["true"][NOISE] == 50).all()
    assert shown["best"][NOISE, 0, -1] == pytest.approx(58, abs=2)
    assert shown["nested"][NOISE] == pytest.approx(50, abs=2.5)


def test_the_flattery_grows_with_candidates_and_shrinks_with_examples(shown):
    flattery = shown["best"] - shown["true"]
    assert (shown["best"][..., 0] == shown["nested"][..., 0]).all()
    assert (np.diff(flattery[NOISE]) > 0).all()
    assert (np.diff(flattery[..., -1]) < 0).all()


def test_with_real_features_tuning_helps_and_only_the_best_score_flatters(shown):
    best, nested, true = (shown[name][REAL, :, -1] for name in ("best", "nested", "true"))
    assert (true > shown["true"][REAL, :, 0] + 2).all()
    assert best[0] > true[0] + 3
    assert -3 < np.mean(nested - true) < 0


def pipeline(kept=1):
    return make_pipeline(StandardScaler(), SelectKBest(k=kept), NearestCentroid())


def test_the_simulated_search_is_scikit_learns(monkeypatch):
    monkeypatch.setattr(tuning, "KEPT", [1, 4, 32])  # a small grid, to keep this quick
    found = tuning.searches.__wrapped__(50, tuning.SIGNAL, range(7, 8))
    X, y = tuning.made_up(50, tuning.SIGNAL, seed=7)
    search = GridSearchCV(pipeline(), {"selectkbest__k": tuning.KEPT}, cv=5).fit(X, y)
    assert found.scores[0] == pytest.approx(search.cv_results_["mean_test_score"])
    assert found.nested_folds[0] == pytest.approx(cross_val_score(search, X, y, cv=5))
    fresh = tuning.made_up(20_000, tuning.SIGNAL, seed=8)
    assert found.shipped[0] == pytest.approx(search.score(*fresh), abs=0.01)


def test_new_folds_undo_only_part_of_the_flattery():
    """The pitfall: search on all rows, then cross-validate the winner on reshuffled folds."""
    seeds = range(1000, 1400)
    chosen = tuning.winners(tuning.searches(50, 0, seeds).scores)
    rng, scores = np.random.default_rng(1), []
    for data_seed, winner in zip(seeds, chosen, strict=True):
        X, y = tuning.made_up(50, 0, data_seed)
        rows = np.column_stack([rng.permutation(np.arange(c, 50, 2)) for c in (0, 1)]).ravel()
        for train, fold in tuning.turns(rows):
            Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
            lean = y[train] @ Z[train]
            kept = np.argsort(-abs(lean))[: tuning.KEPT[winner]]
            scores.append(np.mean(np.sign(Z[fold][:, kept] @ lean[kept]) == y[fold]))
    assert 0.515 < np.mean(scores) < 0.56


def test_training_error_asks_for_the_most_bins_and_cross_validation_does_not(seed):
    train, held_out = tuning.cross_validate(ll.split(len(cures.Y), 89, seed)[0])
    assert tuning.GRID[train.argmin()] == (max(tuning.BINS), 0)
    assert tuning.GRID[held_out.argmin()][0] in tuning.BINS[1:4]
    by_bins = held_out.reshape(len(tuning.BINS), -1)
    assert by_bins[-1].argmin() > by_bins[1].argmin()


@pytest.mark.parametrize("signal", [0, tuning.SIGNAL])
def test_a_nested_score_holds_more_luck_than_a_test_set_of_its_size(seed, signal):
    nested = tuning.searches(signal=signal, seeds=range(1000 * seed, 1000 * seed + 150)).nested
    assert nested.std() > np.sqrt(np.mean(nested * (1 - nested)) / tuning.N_ROWS)


def test_on_the_tumors_luck_outweighs_the_curse():
    X, y = load_breast_cancer(return_X_y=True)
    pipeline, drops = make_pipeline(StandardScaler(), LogisticRegression()), []
    search = GridSearchCV(pipeline, {"logisticregression__alpha": np.logspace(3, -2, 6)})
    for seed in range(1, 9):
        X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=seed)
        drops.append(search.fit(X_train, y_train).best_score_ - search.score(X_test, y_test))
    assert np.mean(drops) < np.std(drops) / 2


def test_stopping_early_beats_running_on(seed):
    errors = tuning.descents(range(1000 * seed, 1000 * seed + 20))
    assert (np.diff(errors[:, 0]) <= 1e-9).all()
    assert tuning.stopped_early(errors).mean() < 0.95 * errors[:, 2, -1].mean()


def test_the_descent_is_the_plain_loop_of_gradient_steps(seed):
    pool, test = ll.split(len(cures.Y), 89, seed)
    train = pool[:-89]
    X, y = cures.with_products(train), cures.Y - cures.Y[train].mean()
    weights = np.zeros(X.shape[1])
    for _ in range(200):
        weights += tuning.STEP_SIZE * (y[train] - X[train] @ weights) @ X[train] / len(train)
    expected = [np.mean((y - X @ weights)[rows] ** 2) for rows in (train, pool[-89:], test)]
    assert tuning.descend(seed)[:, list(tuning.STEPS).index(200)] == pytest.approx(expected)


def test_random_folds_miss_a_rare_class_as_often_as_stated(seed):
    sick = np.random.default_rng(seed).permuted(np.tile(np.arange(100) < 10, (10_000, 1)), axis=1)
    missed = (sick.reshape(-1, 5, 20).sum(axis=2) == 0).any(axis=1)
    assert missed.mean() == pytest.approx(rare_class()["chance"], abs=0.02)


def test_unequal_classes_in_a_fold_are_refused():
    with pytest.raises(ValueError, match="multiple of 50"):
        tuning.searches(60)
