"""The same table on one core, on several and on Dask, and a clean stop on Ctrl-C."""

import os
import signal
import subprocess
import sys
from functools import cache

import joblib
import pandas as pd
import psutil
import pytest
from sklearn.linear_model import LogisticRegression

import lessonlib as ll
from tests.reference.verdict_trials import made_up


@cache
def results(n_jobs):
    data = made_up("classification", 80, "groups", 0) | {"n_jobs": n_jobs}
    reference = ll.reference_range(**data, cv=[(range(40), range(40, 80))], scoring="roc_auc")
    return pd.concat([reference.table, reference.assess(LogisticRegression()).table])


@pytest.mark.slow
def test_the_table_does_not_depend_on_n_jobs():
    pd.testing.assert_frame_equal(results(2), results(1), check_exact=True)


@pytest.mark.exhaustive
def test_it_runs_unchanged_on_dask():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster) as client,
        distributed.get_task_stream(client) as stream,
        joblib.parallel_config(backend="dask"),
    ):
        on_dask = results(-1)
    assert any("fit_split" in str(task["key"]) for task in stream.data)
    pd.testing.assert_frame_equal(on_dask, results(1), check_exact=True)


INTERRUPTED = """
import os, time
import lessonlib as ll, lessonlib.jobs
from sklearn.dummy import DummyRegressor

class Endless(DummyRegressor):
    def fit(self, X, y):
        os.write(1, f"{os.getpid()}\\n".encode())
        time.sleep(600)

lessonlib.jobs.PATIENCE = 0
X, y = ll.diabetes_bmi()
try:
    ll.reference_range(X, y, X, y, "regression", models=[Endless()], n_jobs=2)
except KeyboardInterrupt:
    ll.reference_range(X, y, X, y, "regression", models=[ll.Line()], n_jobs=1)
    print("stopped", flush=True)
    input()
"""


@pytest.mark.skipif(os.name != "posix", reason="It sends a POSIX signal.")
@pytest.mark.exhaustive
def test_a_bar_shows_and_ctrl_c_stops_the_workers():
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED],
        env=os.environ | {"LESSONLIB_PROGRESS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        workers = [psutil.Process(int(child.stdout.readline())) for _ in range(2)]
        child.send_signal(signal.SIGINT)
        assert child.stdout.readline() == "stopped\n"
        assert not any(worker.is_running() for worker in workers)
        _, errors = child.communicate("\n")
    assert child.returncode == 0 and "Fitting" in errors and "Traceback" not in errors
