"""Print the tables of macro averages in docs/intervals.md. Run it with ``python -m``."""

import os

from tests.scoring.trials import Population, simulate_macro_coverage, simulate_macro_ranking

REPEATS = int(os.environ.get("REPEATS", "400"))
SCORINGS = "f1_macro", "precision_macro", "recall_macro", "balanced_accuracy"
UNIFORM, ZIPF = Population(100, 400), Population(100, 400, exponent=1)
HARD_TAIL = {"skill": (0.9, 0.3), "guesses_by_frequency": True}
POPULATIONS = {
    "5 equal": Population(5, 400),
    "100 equal": UNIFORM,
    "30, 1/k^1.5": Population(30, 400, 1.5),
    "100, 1/k": ZIPF,
    "100, 1/k, hard tail": Population(100, 400, 1, **HARD_TAIL),
    "100, 1/k^1.5, hard tail": Population(100, 400, 1.5, **HARD_TAIL),
}
PAIRS = {
    "tied, 5 equal": ("f1_macro", Population(5, 400), Population(5, 400)),
    "tied, 100 equal": ("f1_macro", UNIFORM, UNIFORM),
    "tied, 100, 1/k": ("f1_macro", ZIPF, ZIPF),
    # Both have a macro recall of 0.703, but its estimates have different biases.
    "tied, other errors": ("recall_macro", ZIPF, ZIPF._replace(guesses_by_frequency=True)),
    "0.7 and 0.6, 5 equal": ("f1_macro", Population(5, 400), Population(5, 400, 0, (0.6, 0.6))),
    "0.7 and 0.6, 100 equal": ("f1_macro", UNIFORM, UNIFORM._replace(skill=(0.6, 0.6))),
    "0.7 and 0.5, 100, 1/k": ("f1_macro", ZIPF, ZIPF._replace(skill=(0.5, 0.5))),
}

if __name__ == "__main__":
    print(f"Coverage (median width) of {SCORINGS}, {REPEATS} repeats")
    for seed, (name, population) in enumerate(POPULATIONS.items(), start=100):
        results = (simulate_macro_coverage(each, population, REPEATS, seed) for each in SCORINGS)
        print(
            f"| {name} |", *(f"{rate:.1%} ({width:.2f}) |" for rate, width in results), flush=True
        )
    print("How often a model is called better (median width)")
    for seed, (name, pair) in enumerate(PAIRS.items(), start=200):
        rate, width = simulate_macro_ranking(*pair, REPEATS, seed)
        print(f"| {name} | {rate:.1%} ({width:.2f}) |", flush=True)
