"""Run a panel of models on one split, and gather their validation gaps into a reference."""

from dataclasses import replace
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.utils.parallel import delayed

from .._arguments import listed, whole_number
from ..jobs import run_jobs
from ..scoring import as_metric, is_mean, is_quick
from ..tables import Schema, with_preprocessing
from . import costs, panels
from .diagnosis import Rivals
from .fitting import Candidate, fit_all, prepares_itself
from .folds import fold_notes, make_folds
from .problem import as_problem
from .results import Reference, Summary
from .scores import Scorer, Scores
from .verdict import LIMIT, compute_matched_gap, gap_of, raised


def reference_range(
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    task: str | None = None,
    *,
    scoring: Any = None,
    cv: Any = 10,
    models: Any = None,
    groups_train: Any = None,
    groups_test: Any = None,
    kinds: Any = None,
    budget: float | None = None,
    seed: int = 0,
    n_jobs: int | None = -1,
) -> Reference:
    """Find the gaps that standard models have on this split, to hold your own model's against.

    Each model of a panel is cross-validated on the training rows, then fitted to all of them and
    scored on the test rows. Its validation gap is how much worse the test score is. The verdict
    tests the matched gap, which takes the test score from the folds' own models instead.

    Parameters
    ----------
    X_train, X_test
        Arrays or frames, with numbers, text, categories, booleans, dates and blanks. Test columns
        are matched by name.
    y_train, y_test
        One label a row.
    task
        ``"classification"`` or ``"regression"``. By default, text and up to 20 whole numbers are
        classes, and plain amounts are regression. In doubt, it asks.
    scoring
        A scikit-learn scorer name, a scorer, or a function of labels and predictions. By default
        accuracy, or mean squared error.
    cv
        A number of folds, which are shuffled, stratified by class, and keep groups together. Or any
        scikit-learn splitter: pass a ``TimeSeriesSplit`` for rows in time order.
    models
        A dict of models by name, in place of the default panel. Each runs as if wrapped in
        ``with_preprocessing``, except that a pipeline gets the table as it is.
    groups_train, groups_test
        For each row, the patient, firm or other group that it comes from.
    kinds
        What columns hold, where the guess is wrong, such as ``{"zip": "category"}``.
    budget
        About how many CPU-seconds the default panel may take. To keep to it, costly models give way
        to lighter kin, and then the panel sees a sample. ``assess`` always uses every row.
    seed
        Fixes the folds, the bootstrap, and every model whose ``random_state`` is not set.
    n_jobs
        How many fits run at once; -1 uses every core. The result does not depend on it.

    Examples
    --------
    >>> import lessonlib as ll
    >>> X, y = ll.diabetes_bmi()
    >>> train, test = ll.split(442, n_test=89, seed=0)
    >>> ref = ll.reference_range(X[train], y[train], X[test], y[test], task="regression", cv=3,
    ...                          n_jobs=1)
    >>> ref.table.shape
    (13, 4)
    >>> ref.assess(ll.Line()).verdict
    'typical'
    """
    seed = whole_number(seed, "seed", at_least=0)
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise ValueError(f"n_jobs must be a number of cores, or -1 for all, not {n_jobs!r}.")
    if budget is not None and not (isinstance(budget, Real) and float(budget) > 0):
        raise ValueError(f"budget must be a number of seconds above 0, not {budget!r}.")
    split = X_train, y_train, X_test, y_test, groups_train, groups_test
    problem = as_problem(task, *split, kinds=kinds)
    metric = as_metric(scoring, problem.train.y, problem.classes)
    scorer = Scorer(problem, make_folds(cv, problem, seed), metric, seed)
    notes = [*metric.notes, *scorer.notes(), *fold_notes(cv, scorer.folds, problem), *problem.notes]
    _ = metric.worse  # a metric of unknown direction is refused before anything is fitted

    if models is None:
        n_rows, panel = _default_panel(scorer, budget)
    else:
        n_rows, own = len(problem.train), panels.own_panel(models, problem.task, seed)
        panel = {name: Candidate(model, not prepares_itself(model)) for name, model in own.items()}
    schema = Schema.of(problem.train.typed)
    if len(schema.left_out) == len(schema.kinds) and any(c.prepared for c in panel.values()):
        raise ValueError(
            f"No column is left to learn from. {' '.join(schema.notes)} "
            "Give columns of numbers, categories or dates."
        )
    if models is None and (kin := [name for name in panel if name in costs.KIN.values()]):
        notes.append(f"At this table's size, costly models gave way to lighter kin: {listed(kin)}.")
    sample = None
    if n_rows < len(problem.train):
        train, test = (
            problem.shuffled(rows, seed)[:n_rows] for rows in (problem.train, problem.test)
        )
        sample = np.sort(train), np.sort(test)
        notes.append(
            f"To save time, the panel saw a sample of {n_rows:,} training rows and {len(test):,} "
            "test rows. An assessed model's own scores come from all rows."
        )

    scored, failed, rivals = _run(panel, scorer.among(*sample) if sample else scorer, n_jobs)
    gaps = {name: gap_of(scores, rivals.scorer) for name, scores in scored.items()}
    table = pd.DataFrame(
        [(s.cv, s.test, gaps[name].size, abs(gaps[name].size)) for name, s in scored.items()],
        index=pd.Index(list(scored), name="model", tupleize_cols=False),
        columns=["cv", "test", "gap", "abs_gap"],
    )
    if len(scored) < 10:
        notes.append(f"The panel has only {len(scored)} of the ten models that it should have.")
    if (limit := raised(LIMIT, scorer)) > 2 * LIMIT:
        notes.append(
            f"With so few {scorer.folds.unit}s, or so uneven ones, only a huge gap raises an alarm."
        )
    return Reference(
        table=table,
        summary=Summary.of(table["abs_gap"].to_numpy()),
        standard_errors=pd.Series([gap.standard_error for gap in gaps.values()], table.index),
        matched_gaps=pd.Series(
            [compute_matched_gap(scores, rivals.scorer).size for scores in scored.values()],
            table.index,
        ),
        panel_gap=compute_matched_gap(rivals.average, rivals.scorer),
        limit=limit,
        task=problem.task,
        metric=metric.name,
        failed=failed,
        notes=tuple(notes),
        models={
            name: with_preprocessing(each.model, kinds=kinds) if each.prepared else each.model
            for name, each in panel.items()
        },
        folds=scorer.folds.pairs,
        panel_rows=n_rows if sample else None,
        _scorer=scorer,
        _rivals=rivals,
        _sample=sample,
        _n_jobs=n_jobs,
    )


def _default_panel(scorer: Scorer, budget: float | None) -> tuple[int, dict[str, Candidate]]:
    """How many training rows the panel can afford, and its models."""
    problem, task = scorer.problem, scorer.problem.task
    some = problem.train.take(problem.shuffled(problem.train, scorer.seed)[: costs.LARGE])
    size = costs.Size.of(task, some.typed, some.y, len(problem.classes))
    size = replace(size, n_rows=len(problem.train))
    a_fit = (budget or np.inf) / (len(scorer.folds.pairs) + 1)
    n_rows, names = costs.within(a_fit, size, panels.standard_names(task))
    panel = {
        name: panels.named_model(name, task, n_rows=n_rows, seed=scorer.seed) for name in names
    }
    if scorer.metric.takes_logarithms and (y := problem.train.y).max() > 0:
        floor = y[y > 0].min()
        panel |= {
            name: panels.with_floor(panel[name], floor) for name in names if name != "constant"
        }
    return n_rows, {name: Candidate(model, prepared=True) for name, model in panel.items()}


def _run(
    panel: dict[str, Candidate], scorer: Scorer, n_jobs: int | None
) -> tuple[dict[str, Scores], dict[str, str], Rivals]:
    """The scores of the models that ran, and why the others did not."""
    problem, metric = scorer.problem, scorer.metric
    prepared = any(candidate.prepared for candidate in panel.values())
    running = [*panel.values(), Candidate(panels.named_model("constant", problem.task), prepared)]
    splits = [*scorer.folds.pairs, None]
    fits = fit_all(running, splits, problem, metric, n_jobs, predict_test=True)
    *outcomes, constant = run_jobs(
        [delayed(scorer.scores_or_reason)(of_one_model) for of_one_model in fits],
        n_jobs=1 if is_quick(metric) else n_jobs,
        description="Scoring",
    )
    by_name = dict(zip(panel, outcomes, strict=True))
    scored = {name: scores for name, scores in by_name.items() if isinstance(scores, Scores)}
    failed = {name: why for name, why in by_name.items() if isinstance(why, str)}
    if not scored:
        reasons = "; ".join(f"{name}: {why}" for name, why in failed.items())
        raise ValueError(f"No model of the panel could be scored. {reasons}. Give other models.")

    learners = {
        name: scores
        for name, scores in scored.items()
        if not isinstance(panel[name].model, DummyClassifier | DummyRegressor)
    } or scored
    # A constant answer has an F1 or AUC that says nothing about how hard the rows are.
    average = Scores.average(list((scored if is_mean(metric) else learners).values()))
    aucs = [
        fit.auc for name, own in zip(panel, fits, strict=False) if name in learners for fit in own
    ]
    baseline = constant if isinstance(constant, Scores) else None
    return scored, failed, Rivals(scorer, average, learners, baseline, pd.Series(aucs).mean())
