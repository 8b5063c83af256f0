"""Settings for every pytest run, also one that is given only notebooks."""

import os

import hypothesis
import pytest

# Whether a bar appears depends on the machine's speed, so it cannot be part of a stored output.
os.environ["LESSONLIB_PROGRESS"] = "0"
# Tests run side by side, and their small matrices gain nothing from threads.
for variable in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS":
    os.environ.setdefault(variable, "1")

hypothesis.settings.register_profile(
    "seeded", derandomize=True, max_examples=40, deadline=None, database=None
)
hypothesis.settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "exhaustive(*kept): slow; only these cases run outside CI")
    config.addinivalue_line("markers", "slow: a simulation or many fits; not in `make test-unit`")


def pytest_collection_modifyitems(items):
    if os.environ.get("EXHAUSTIVE") == "1":
        return
    for test in items:
        mark = test.get_closest_marker("exhaustive")
        has_cases = hasattr(test, "callspec")
        if mark and not (mark.args and (not has_cases or any(k in test.name for k in mark.args))):
            test.add_marker(pytest.mark.skip(reason="Set EXHAUSTIVE=1 to run the slow tests too."))


def pytest_collectstart(collector):
    # nbval compares every output's text form. Its HTML and SVG forms are drawings of the same
    # values, whose last digits and element ids differ from one processor to the next.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "image/svg+xml")
