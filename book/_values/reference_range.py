from collections import Counter

import numpy as np
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

import lessonlib as ll
from lessonlib.experiments import patients
from lessonlib.experiments import reference_range as experiment
from lessonlib.reference import EXCESS_LIMIT, LIMIT, verdict

GIVEN = {
    "minutes": 25,
    "level": 0.95,
    "bins": 250,
    "published": {"min": 0.0175, "mean": 0.037, "max": 0.0875, "low": 0.021, "high": 0.054},
}
DATA_SETS = 300


def errors(model):
    """On the folds of the cells that work from scratch."""
    rows = patients.TRAIN_ROWS
    folds = [(fold, rows[~np.isin(rows, fold)]) for fold in np.array_split(rows, 5)]
    cv = np.concatenate([patients.losses(model, *fold) for fold in folds]).mean()
    train, test = patients.losses(model, rows).mean(), patients.losses(model).mean()
    gaps = {"generalization_gap": test - train, "gap": test - cv}
    return {"train": train, "cv": cv, "test": test} | gaps


def by_hand(losses):
    n, s2 = len(losses), losses.var()
    return {"n": n, "wrong": losses.sum(), "p": losses.mean(), "s2": s2, "v": s2 / n}


def rates():
    """On other data sets than the explorer's."""
    found = [experiment.outcomes(seed) for seed in range(100, 100 + DATA_SETS)]
    table = {}
    for case, n_test in found[0]:
        counts = Counter(each[case, n_test].verdict for each in found)
        shares = {name: counts[name] / DATA_SETS for name in ("typical", "model", "split")}
        spread = np.std([each[case, n_test].own.size for each in found])
        table.setdefault(case, {})[n_test] = shares | {"alarm": 1 - shares["typical"], "sd": spread}
    fails = 1 - np.mean([each["healthy", experiment.N_TEST].passes for each in found], axis=0)
    return table | {"fails": {"one_error": fails[0], "interval": fails[1]}}


def values(page):
    ours, ref, X, y = page.ours, page.ref, page.X, page.y
    assert ours.gap == experiment.demonstration().gap, "The figure must show the page's own run."
    assert ours.within_interval and ours.within_standard_error and ours.verdict == "typical"
    assert ref.matched_gaps.min() > 0, "The text says that every model lost something."
    model = KNeighborsClassifier(25)
    cv_losses = 1.0 * (cross_val_predict(model, X[:800], y[:800], cv=ref.folds) != y[:800])
    test_losses = 1.0 * (ours.test_predictions != y[800:])
    gap, commonest = experiment.gap_of(cv_losses, test_losses), np.bincount(y[:800]).argmax()
    pictured = experiment.outcomes(experiment.PICTURED)
    return {
        "neighbors": page.model.n_neighbors,
        "n": len(y),
        "features": X.shape[1],
        "n_folds": len(ref.folds),
        "n_models": len(ref.table),
        "limit": LIMIT,
        "excess": vars(ours.excess) | {"limit": EXCESS_LIMIT},
        "far": verdict.FAR_SMALLER,
        "ours": {"cv": ours.cv, "test": ours.test, "gap": ours.gap},
        "panel": vars(ref.summary) | {"se": ref.panel_gap.standard_error, "z": ref.panel_gap.z},
        "matched": {
            "min": ref.matched_gaps.min(),
            "max": ref.matched_gaps.max(),
            "panel": ref.panel_gap.size,
            "own": ours.matched_gap.size,
            "z": ours.matched_gap.z,
        },
        "share": {"train": np.mean(y[:800] == commonest), "test": np.mean(y[800:] == commonest)},
        "line": errors(ll.Line()),
        "binned": errors(patients.binned(250)),
        "cv": by_hand(cv_losses),
        "test": by_hand(test_losses),
        "hand": {"variance": gap.standard_error**2, "se": gap.standard_error, "z": gap.z},
        "test_part": by_hand(test_losses)["v"] / gap.standard_error**2,
        "made": {
            "sets": DATA_SETS,
            "panel": len(experiment.PANEL),
            "train": experiment.N_TRAIN,
            "test": experiment.N_TEST,
            "few": experiment.TEST_SIZES[0],
            "features": experiment.N_FEATURES,
            "picked": experiment.N_PICKED,
            "harder": experiment.NOISE["harder"],
        },
        "pictured": {
            case: {"panel": each.panel.size, "own": each.own.size}
            for (case, n_test), each in pictured.items()
            if n_test == experiment.N_TEST
        },
        "rate": rates(),
    }
