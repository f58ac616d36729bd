"""Forked kernels behave as new processes do, and none outlives the command."""

import json
import signal
import sys
import time

import psutil
import pytest

from locallearn.reproduce.kernels import LEAST_KERNELS_TO_FORK

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="No fork.")]

NAMES = [f"n{number}" for number in range(LEAST_KERNELS_TO_FORK)]
LOOK_AROUND = """\
import os, sys
import numpy as np
from threadpoolctl import threadpool_info
from locallearn import record
record.value("forked", "cvxpy" in sys.modules)
record.value("inherited", hasattr(np, "left_behind"))
record.value("draw", np.random.random())
record.value("folder", os.path.basename(os.getcwd()))
record.value("threads", max(pool["num_threads"] for pool in threadpool_info()))
np.left_behind = True"""
WAIT = "import os, time\nos.makedirs(f'pids/{os.getpid()}')\ntime.sleep(99)"


def run_of(book, name):
    return json.loads((book.root / f"_build/runs/quick/{name}.json").read_text())


def test_forked_kernels_share_nothing_and_give_the_stored_results(book, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("MPLBACKEND", "agg")
    before = run_of(book, "area")
    for name in NAMES:
        book.notebook(name, "", LOOK_AROUND)
    book.run("run", "--force")
    seen = [{k: v["data"] for k, v in run_of(book, name)["results"].items()} for name in NAMES]
    assert len({values.pop("draw") for values in seen}) == len(NAMES)
    expected = {"forked": True, "inherited": False, "folder": "notebooks", "threads": 1}
    assert seen == [expected] * len(NAMES)
    after = run_of(book, "area")
    assert (after["results"], after["provenance"]) == (before["results"], before["provenance"])


def test_a_forked_kernel_that_dies_or_hangs_is_named_and_the_others_go_on(book):
    cells = ["import os; os._exit(1)", "import time; time.sleep(60)", "1 / 0", "1"]
    for name, cell in zip(NAMES, cells, strict=True):
        book.notebook(name, "", cell)
    output = book.run("run", "--timeout", "4", exit_code=1)
    for name, fault in zip(NAMES, ["DeadKernel", "timed out", "ZeroDivision"], strict=False):
        assert any(name in line and fault in line for line in output.splitlines())
    assert run_of(book, NAMES[-1])["results"] == {}


def test_new_processes_take_over_if_the_server_cannot_start(book, monkeypatch):
    book.write("broken/cvxpy.py", "import os; os._exit(1)")
    monkeypatch.setenv("PYTHONPATH", str(book.root / "broken"))
    for name in NAMES:
        book.notebook(name, "", LOOK_AROUND)
    book.run("run")
    assert not run_of(book, NAMES[0])["results"]["forked"]["data"]


@pytest.mark.parametrize(
    "blow", [signal.SIGTERM, signal.SIGKILL] if sys.platform == "linux" else []
)
def test_no_kernel_outlives_the_command(book, blow):
    for name in NAMES:
        book.notebook(name, "", WAIT)
    process = book.start("run")
    while len(list(book.root.glob("notebooks/pids/*"))) < 2 and process.poll() is None:
        time.sleep(0.1)
    family = psutil.Process(process.pid).children(recursive=True)
    assert len(family) == 3  # the server and two kernels
    process.send_signal(blow)
    process.communicate(timeout=60)  # its output stays open while any of them lives
    _, alive = psutil.wait_procs(family, timeout=5)
    assert [member for member in alive if member.status() != psutil.STATUS_ZOMBIE] == []
