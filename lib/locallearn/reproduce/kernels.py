"""Starting kernels on this very interpreter: as new processes, or as forks of a prepared one."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
# For fewer, the server would import more than they save.
LEAST_KERNELS_TO_FORK = 4


class Kernels:
    """The source of ``count`` kernels, each with so many ``threads``. Close it after use."""

    def __init__(self, threads: int, count: int = 1) -> None:
        # A user who sets one of the thread counts has taken charge of them all.
        limits = dict.fromkeys(THREAD_VARIABLES, str(threads))
        self.environment = dict(os.environ) | ({} if limits.keys() & os.environ.keys() else limits)
        self.environment.pop("MPLBACKEND", None)  # figures must reach the notebook
        self._server: subprocess.Popen[str] | None = None
        self._turn = threading.Lock()
        # Windows cannot fork, and the system libraries of macOS do not survive it.
        if count >= LEAST_KERNELS_TO_FORK and sys.platform == "linux":
            self._server = subprocess.Popen(
                [sys.executable, "-P", str(Path(__file__).with_name("fork_server.py"))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=self.environment,
                text=True,
                start_new_session=True,  # Ctrl-C is for the command, which then stops the kernels
            )

    def close(self) -> None:
        if self._server:
            self._server.kill()
            self._server.communicate()

    def manager_class(
        self, folder: Path, empty_folder: str, on_start: Callable[[AsyncKernelManager], None]
    ) -> type[AsyncKernelManager]:
        """For papermill: the manager of one kernel that works in ``folder``."""
        kernels = self
        # A user's start-up files could change a result.
        environment = self.environment | {"IPYTHONDIR": empty_folder}

        class Provisioner(LocalProvisioner):
            async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
                arguments = cmd[cmd.index("ipykernel_launcher") + 1 :]
                if not (pid := kernels._fork(arguments, options["env"], folder)):
                    return await super().launch_kernel(cmd, **options)
                self.process, self.pid, self.pgid = _Forked(pid), pid, pid  # type: ignore[assignment]
                return self.connection_info

        class Manager(AsyncKernelManager):
            async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
                # With no folder of kernels to search, "python3" is this very interpreter.
                self.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
                self.provisioner = Provisioner(kernel_spec=self.kernel_spec, parent=self)
                on_start(self)
                options |= {"env": environment, "cwd": str(folder)}
                options["extra_arguments"] = [*options["extra_arguments"], "--log-level=CRITICAL"]
                await super().start_kernel(**options)

        return Manager

    def _fork(self, arguments: list[str], environment: dict[str, str], folder: Path) -> int | None:
        """The number of the new process, or None if there is no server, or it has died."""
        if not (self._server and self._server.stdin and self._server.stdout):
            return None
        request = {"arguments": arguments, "environment": environment, "folder": str(folder)}
        with self._turn, suppress(OSError, ValueError):
            print(json.dumps(request), file=self._server.stdin, flush=True)
            return int(self._server.stdout.readline())
        return None


class _Forked:
    """What a provisioner asks of a ``Popen``, for a process that is the server's child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    def wait(self) -> int:
        return 0  # it is called once poll has seen the end

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)
