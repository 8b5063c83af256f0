from dataclasses import asdict, replace
from itertools import product

import numpy as np
from sklearn.metrics import average_precision_score

import lessonlib as ll
from figures_src import intervals_f1 as f1
from figures_src import intervals_f2 as f2
from figures_src import intervals_f5 as f5
from lessonlib.experiments import coverage

GIVEN = {
    "minutes": 25,
    "level": 0.95,
    "alarm": 0.05,
    "tail": 0.025,
    "cut": [2.5, 97.5],
    "perfect": 20,
    "rate": 0.1,
    "guessing": 0.5,
    "copies": 4,
    "enough": 30,
    "hesterberg": 2015,
    "owen": 2025,
}
TOY = np.array([1, 1, 3, 3, 7, 15])
ROLLS = np.array([[1, 2, 2, 3, 4, 4], [1, 3, 4, 5, 5, 6], [2, 3, 5, 5, 6, 6]])
FRAUDS, HONEST = [9, 5], [7, 3, 1]


def values(page):
    losses, fraud, flagged = page.losses, page.fraud, page.flagged
    assert np.allclose(page.population, coverage.POPULATION)
    assert np.array_equal(page.risk, coverage.payments()[1])
    assert np.array_equal(flagged, page.risk > coverage.THRESHOLD)
    t_low, t_high = coverage.bootstrap_t(losses[None])[:, 0]
    line = replace(ll.estimate_error(losses), low=t_low, high=t_high)
    low, high = page.usual_interval(losses)
    plain = page.bootstrap_interval(page.mean_loss, len(losses))
    error, copied = line.standard_error, np.repeat(losses, GIVEN["copies"])
    patient = np.repeat(page.test, GIVEN["copies"])
    toy_ends = page.usual_interval(TOY)
    precision = page.exact_interval(page.hits, flagged.sum())
    wins = np.greater.outer(FRAUDS, HONEST)
    return {
        "n": {"all": len(page.y), "test": len(losses)},
        "truth": page.population.mean(),
        "line": asdict(line) | {"se": error},
        "usual": {"low": low, "high": high},
        "inside": np.sum((low <= losses) & (losses <= high)),
        "plain": {"low": plain[0], "high": plain[1]},
        "t": {"down": (line.high - line.mean) / error, "up": (line.mean - line.low) / error},
        "f1": {"small": f1.SIZES[1], "within": f1.within()},
        "f2": {"shown": f2.SHOWN}
        | {size: {"n": n, "misses": f2.shown(n)[1].sum()} for size, n in f2.SIZES.items()},
        "f5": {
            row: {"n": n, "positives": positives}
            | {name: {"low": e.low, "high": e.high} for name, e in f5.scores(n, positives).items()}
            for row, (n, positives) in enumerate(f5.TEST_SETS)
        },
        "sets": coverage.N_SETS,
        "B": coverage.N_RESAMPLES,
        "held": {"squared": {n: coverage.coverage("squared", n) for n in f2.SIZES.values()}},
        "rate_right": 1 - GIVEN["rate"],
        "in_a_row": (1 - GIVEN["rate"]) ** GIVEN["perfect"],
        "exact_high": ll.estimate_error(np.zeros(GIVEN["perfect"])).high,
        "rule": -np.log(GIVEN["tail"]),
        "three": -np.log(GIVEN["alarm"]),
        "fraud": {
            "n": len(fraud),
            "positives": fraud.sum(),
            "flagged": flagged.sum(),
            "caught": np.sum(fraud & flagged),
            "missed": np.sum(fraud & ~flagged),
            "bothered": np.sum(~fraud & flagged),
            "passed": np.sum(~fraud & ~flagged),
            "accuracy": np.mean(fraud == flagged),
            "share": fraud.mean(),
            "never": np.mean(~fraud),
        },
        "recall": {"score": flagged[fraud].mean()} | page.caught.proportion_ci()._asdict(),
        "precision": {"score": fraud[flagged].mean(), "low": precision[0], "high": precision[1]},
        "average_precision": average_precision_score(fraud, page.risk),
        "auc": {"score": page.auc(np.arange(len(fraud)))},
        "copied": ll.estimate_error(copied).standard_error,
        "grouped": ll.estimate_error(copied, groups=patient).standard_error,
        "toy": {
            "losses": TOY,
            "n": len(TOY),
            "mean": TOY.mean(),
            "deviations": TOY - TOY.mean(),
            "squares": TOY.var() * len(TOY),
            "variance": TOY.var(),
            "se": np.sqrt(TOY.var() / len(TOY)),
            "reach": toy_ends[1] - TOY.mean(),
            "low": toy_ends[0],
            "high": toy_ends[1],
            "rolls": ROLLS,
            "drawn": TOY[ROLLS - 1],
            "means": TOY[ROLLS - 1].mean(axis=1),
            "plain": np.percentile(np.mean([*product(TOY, repeat=6)], axis=1), GIVEN["cut"]),
        },
        "pairs": {
            "frauds": FRAUDS,
            "honest": HONEST,
            "wins": wins.sum(axis=1),
            "right": wins.sum(),
            "all": wins.size,
            "auc": wins.mean(),
        },
    }
