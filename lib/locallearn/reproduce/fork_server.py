"""A process that imports the numerical packages once, and forks a kernel for each request.

Those imports are a third of the quick profile's time when every kernel makes its own. A request
is a line of JSON on the standard input, and the answer is a line with the kernel's process number.
Nothing of this library is loaded here, so a kernel still shows which modules its notebook used.
"""

import gc
import importlib
import json
import os
import signal
import sys
import warnings
from typing import Any

PRELOADED = (
    "ipykernel.kernelapp",
    "ipykernel.ipkernel",
    "matplotlib.pyplot",
    "matplotlib.backends.backend_agg",
    "seaborn",
    "cvxpy",
    "numba",
    *(f"sklearn.{part}" for part in ("cluster", "datasets", "ensemble", "pipeline", "svm")),
)


def preload() -> None:
    # A kernel sets this as it starts, and Matplotlib reads it when it is imported.
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    for name in PRELOADED:
        importlib.import_module(name)
    # numba loads most of itself on the first call of a compiled function.
    sys.modules["numba"].njit(lambda: 0)()
    gc.freeze()  # the kernels' collectors need never look at all this


def serve() -> dict[str, Any] | None:
    """Return a request, in the child that is to meet it; and None, in the server, at the end."""
    with os.fdopen(os.dup(1), "w") as answers:
        os.dup2(2, 1)  # what a package prints must not pass for an answer
        preload()
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no dead kernel lingers
        for line in sys.stdin:
            with warnings.catch_warnings(action="ignore"):  # of BLAS's threads, which survive it
                child = os.fork()
            if not child:
                return json.loads(line)
            print(child, file=answers, flush=True)
    return None


def become_kernel(arguments: list[str], environment: dict[str, str], folder: str) -> None:
    """Take on what a new process would have had of its own."""
    from ipykernel import kernelapp

    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.environ.update(environment)
    os.chdir(folder)
    sys.modules["numpy.random"].seed()
    # With its parent named, the kernel ends when the server does, and so when the command does.
    kernelapp.launch_new_instance([*arguments, f"--IPKernelApp.parent_handle={os.getppid()}"])


if __name__ == "__main__" and (request := serve()):
    become_kernel(**request)
