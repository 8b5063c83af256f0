"""How often the verdict raises a false alarm, and how often it misses a planted fault.

Every trial is a new made-up data set. A round has one for each setting and task, and takes about
half a CPU-minute. Set ROUNDS for more than one. Seeds below FIRST_SEED served to choose the rule.
"""

import os
import sys

import pandas as pd
from sklearn.model_selection import TimeSeriesSplit

import lessonlib as ll
from lessonlib.reference import default_panel
from tests.reference import verdict_trials as trials

FIRST_SEED, MOST_ALARMS, MAX_STEEP_ALARMS = 20_000, 0.05, 0.07

# Training rows, how the rows hang together, and folds. All get the default panel.
HEALTHY = [
    (80, "independent", 5),
    (400, "independent", 10),
    (400, "groups", 5),
    (400, "uneven groups", 5),
    (400, "time", 5),
    (1000, "lopsided", 5),
]
# Each has 400 training rows and the default panel's quick models: how its data are made, and how
# many columns a leaky model picks.
FAULTS = {
    "50 of 1,000 columns picked": ({"n_columns": 1000}, 50),
    "20 of 200 columns picked": ({"n_columns": 200}, 20),
    "test noise doubled": ({"test_noise": 2}, None),
    "test noise halved": ({"test_noise": 0.5}, None),
}
FAULTS_A_ROUND = 2
# Steep learning curves with 200 training rows: the task, the features, and other options.
STEEP = {
    "regression, 120 features": ("regression", 120, {}),
    "regression, 60 features": ("regression", 60, {}),
    "regression, 120 features, 1,000 test rows": ("regression", 120, {"n_test": 1000}),
    "regression, 120 features, time order": ("regression", 120, {"cv": TimeSeriesSplit(5)}),
    "classification, 120 features": ("classification", 120, {}),
}
STEEP_PER_ROUND = 12


def healthy(seed):
    for task in trials.METRICS:
        chosen = trials.healthy_models(task) | {"forest": "random forest"}
        for n_train, rows, cv in HEALTHY:
            data = trials.made_up(task, n_train, rows, seed)
            found = trials.assessments(data, chosen, default_panel(task, seed=seed), cv=cv)
            for (metric, model), a in found.items():
                yield {
                    "data set": (seed, task, n_train, rows),
                    "setting": f"{n_train} {rows}",
                    "metric": metric,
                    "model": model,
                    "alarm": a.verdict != "typical",
                    "outside": not a.within_interval,
                }


def faulty(seed):
    for task in trials.METRICS:
        for fault, (made, keep) in FAULTS.items():
            data = trials.made_up(task, 400, "independent", seed, **made)
            model = (
                trials.leaky_model(data, keep) if keep else trials.healthy_models(task)["linear"]
            )
            reference = ll.reference_range(**data, models=trials.quick_panel(task), cv=5)
            yield {"fault": fault, "task": task, "verdict": reference.assess(model).verdict}


def run_steep_trials(seed):
    for setting, (task, n_features, options) in STEEP.items():
        # A third of the seeds suffices to measure the power.
        for test_noise in (1, 2) if seed % 3 == 0 else (1,):
            a = trials.assess_steep_split(task, n_features, seed, test_noise=test_noise, **options)
            if test_noise == 1:
                yield {"setting": setting, "outcome": "false alarm", "rate": a.verdict != "typical"}
            else:
                is_found = (a.verdict, a.direction) == ("split", "worse")
                yield {"setting": setting, "outcome": "doubled noise found", "rate": is_found}


def show(title, rates):
    print(f"\n{title}\n{rates.to_string(float_format='{:.1%}'.format)}", flush=True)


def report(runs, faults, steep):
    """Print the rates, and return whether the false alarms are in keeping with the goal."""
    verdicts = faults.groupby(["fault", "task"], sort=False)["verdict"]
    show("Verdicts on planted faults", verdicts.value_counts(normalize=True).unstack(fill_value=0))
    steep_rates = steep.groupby(["outcome", "setting"], sort=False)["rate"]
    show("Steep learning curves", steep_rates.mean().unstack("outcome"))
    steep_alarms = (steep_rates.mean() - 2 * steep_rates.sem())["false alarm"].max()
    for part in "setting", "metric", "model":
        show(f"False alarms by {part}", runs.groupby(part, sort=False)["alarm"].mean())
    each = runs.groupby("data set")["alarm"].mean()
    print(
        f"\n{len(each)} healthy data sets: {each.mean():.1%} false alarms, with standard error "
        f"{each.sem():.1%}. Outside the interval of the mean: {runs['outside'].mean():.1%}."
    )
    return each.mean() - 2 * each.sem() <= MOST_ALARMS and steep_alarms <= MAX_STEEP_ALARMS


def main():
    os.environ["LESSONLIB_PROGRESS"] = "0"
    rounds = int(os.environ.get("ROUNDS", "1"))
    runs = [row for at in range(rounds) for row in healthy(FIRST_SEED + at)]
    faults = [row for at in range(FAULTS_A_ROUND * rounds) for row in faulty(FIRST_SEED + at)]
    seeds = range(FIRST_SEED, FIRST_SEED + STEEP_PER_ROUND * rounds)
    steep = [row for seed in seeds for row in run_steep_trials(seed)]
    sys.exit(0 if report(*map(pd.DataFrame, (runs, faults, steep))) else "Too many false alarms.")


if __name__ == "__main__":
    main()
