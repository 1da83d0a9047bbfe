"""Runs functions in warm worker processes, so that one can be stopped or crash on its own.

`ProcessPoolExecutor` will not do: it cannot stop one call, and a dead process fails them all.
Nor will pebble's pool: it starts every process at once, and breaks for good if an idle one dies.
"""

import asyncio
import faulthandler
import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from pairwright.model.notices import Refusal
from pairwright.service.refusals import ServiceRefusal, ShuttingDown, TryLater

P = ParamSpec("P")
T = TypeVar("T")

_START_SECONDS = 120
# A call that has run this long may run much longer, so others do not wait for its process.
_LONG_SECONDS = 0.5


class TooSlow(Refusal):
    code = "too-slow"
    message = (
        "The work was stopped after {seconds} seconds, the most that this server allows. "
        "Set a lower time limit to get the best round found by then, or use the command line."
    )
    kind = "timeout"


class WorkerCrashed(ServiceRefusal):
    code = "worker-crashed"
    message = "The process working on this stopped, perhaps for lack of memory. Try again."
    status = 500


class Busy(TryLater):
    code = "server-busy"
    message = "{limit} requests are already waiting for a solver. Try again shortly."


class WorkerError(RuntimeError):
    """A bug in the function called. It holds the worker's traceback as text."""


def cores() -> int:
    """How many this process may use, within a container's quota."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min([len(affinity(0)) if affinity else os.cpu_count() or 1, *_cpu_quotas()])


@cache
def _cpu_quotas(root: Path = Path("/")) -> list[int]:
    """In cores, of this process's control group and those above it, in version 2 or 1."""
    quotas, mount = [], root / "sys/fs/cgroup"
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text(encoding="utf-8").splitlines():
            _, controllers, path = line.split(":", 2)
            names = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
            group = Path(path.lstrip("/"))
            for folder in (mount / controllers / part for part in (group, *group.parents)):
                with suppress(OSError, ValueError):  # "max" is no quota, and nor is -1.
                    text = " ".join((folder / name).read_text(encoding="ascii") for name in names)
                    quota, period = map(int, text.split())
                    quotas += [math.ceil(quota / period)] if quota > 0 else []
    return quotas


class Runner:
    """Up to `size` processes, each started when first needed and then kept.

    Calls take their turn at whichever process is ready first. Quick calls share one process for
    each core, since more would only slow each other; each long call makes room for another.

    A function, its arguments and its result must pickle. A `Refusal` that it raises is raised
    again here; a call that outlasts `time_limit` seconds is killed and raises `TooSlow`.
    """

    def __init__(
        self,
        size: int,
        time_limit: float,
        *,
        max_waiting: int = sys.maxsize,
        warm_up: Callable[[], object] | None = None,
    ) -> None:
        self._size = size
        self._time_limit = time_limit
        self._max_waiting = max_waiting
        self._warm_up = warm_up
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="runner")
        self._lock = threading.Condition()
        self._line: deque[Future[Any]] = deque()
        self._starting: dict[_Process, threading.Thread] = {}
        self._idle: list[_Process] = []
        self._busy: dict[Future[Any], _Process] = {}
        self._closed = False
        self.calls_in_hand = 0

    def start(self, processes: int = 1, *, fork: bool = False) -> None:
        """Start processes ahead of the first calls, without waiting for them.

        With `fork` they keep this one's imports, where that is safe: on Linux, before any thread.
        """
        is_safe = sys.platform == "linux" and threading.active_count() == 1
        method = "fork" if fork and is_safe else "spawn"
        with self._lock:
            wanted = min(processes, self._size) - self._count()
            for process in [_Process(self._warm_up, method) for _ in range(wanted)]:
                self._admit(process)

    def call(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run the function and wait for it. For threads."""
        return self.submit(function, *args, **kwargs).result()

    async def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run the function without holding up the event loop."""
        return await asyncio.wrap_future(self.submit(function, *args, **kwargs))

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            if self._closed:
                raise ShuttingDown()
            if self.calls_in_hand - self._size >= self._max_waiting:
                raise Busy(limit=self._max_waiting)
            self._threads.submit(self._execute, future, (function, args, kwargs))
            self.calls_in_hand += 1
        return future

    def abandon(self, future: Future[Any]) -> None:
        """Stop a call whose answer nobody wants any more."""
        future.cancel()
        with self._lock:
            if process := self._busy.get(future):
                process.kill()

    def close(self) -> None:
        """End every process. Calls in hand raise `ShuttingDown`."""
        with self._lock:
            self._closed = True
            self._lock.notify_all()
            for process in (*self._starting, *self._busy.values()):
                process.kill()
            starters = list(self._starting.values())
        for starter in starters:
            starter.join()
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().close()

    def _execute(self, future: Future[Any], call: object) -> None:
        try:
            result = self._answer(future, call)
        except Exception as error:
            settle = partial(future.set_exception, error)
        else:
            settle = partial(future.set_result, result)
        with self._lock:
            self.calls_in_hand -= 1
        with suppress(InvalidStateError):  # It was cancelled.
            settle()

    def _answer(self, future: Future[Any], call: object) -> Any:
        process = self._take(future)
        try:
            if not future.set_running_or_notify_cancel():
                return None
            result, error = process.ask(call, self._time_limit)
        except Exception:
            process.kill()
            if self._closed:
                raise ShuttingDown() from None
            raise
        finally:
            self._give_back(future)
        if error:
            raise error
        return result

    def _take(self, future: Future[Any]) -> "_Process":
        with self._lock:
            self._line.append(future)
            try:
                while not self._closed:
                    # One that died while idle is no fault of the next call.
                    while self._idle and self._idle[-1].has_died():
                        self._idle.pop().close()
                    if self._idle and self._line[0] is future:
                        process = self._busy[future] = self._idle.pop()
                        process.taken_at = time.monotonic()
                        return process
                    if self._wants_another():
                        self._admit(_Process(self._warm_up))
                    self._lock.wait(_LONG_SECONDS / 5)
                raise ShuttingDown()
            finally:
                self._line.remove(future)
                self._lock.notify_all()

    def _give_back(self, future: Future[Any]) -> None:
        with self._lock:
            process = self._busy.pop(future)
            self._lock.notify_all()
            if not process.was_killed:
                self._idle.append(process)
                return
        process.close()

    def _count(self) -> int:
        return len(self._starting) + len(self._idle) + len(self._busy)

    def _wants_another(self) -> bool:
        long_ago = time.monotonic() - _LONG_SECONDS
        held = sum(process.taken_at < long_ago for process in self._busy.values())
        is_awaited = len(self._line) > len(self._idle) + len(self._starting)
        return is_awaited and self._count() < min(self._size, cores() + held)

    def _admit(self, process: "_Process") -> None:
        def admit() -> None:
            process.wait_until_warm()
            with self._lock:
                del self._starting[process]
                self._idle.append(process)
                self._lock.notify_all()

        self._starting[process] = threading.Thread(target=admit, daemon=True)
        self._starting[process].start()


class _Process:
    """One worker process, as its parent sees it."""

    def __init__(self, warm_up: Callable[[], object] | None, method: str = "spawn") -> None:
        context: Any = multiprocessing.get_context(method)
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, warm_up), daemon=True)
        self._process.start()
        far_end.close()
        self._is_warm = False
        self.was_killed = False
        self.taken_at = 0.0

    def wait_until_warm(self) -> None:
        with suppress(EOFError, OSError, TooSlow):
            self._is_warm = self._receive(_START_SECONDS)

    def has_died(self) -> bool:
        """One that never started is left to fail a call, or calls would wait for ever."""
        return self._is_warm and not self._process.is_alive()

    def ask(self, call: object, seconds: float) -> tuple[Any, Exception | None]:
        if not self._is_warm:
            raise WorkerCrashed()
        try:
            self._pipe.send((call, seconds))
            answer: tuple[Any, Exception | None] = self._receive(seconds)
        except (EOFError, OSError):
            raise WorkerCrashed() from None
        return answer

    def _receive(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TooSlow(seconds=int(seconds) if seconds == int(seconds) else seconds)
        return self._pipe.recv()

    def kill(self) -> None:
        self.was_killed = True
        _kill_group(self._process.pid)
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()


def _kill_group(leader: int | None) -> None:
    """CBC runs as a child of the worker, and must not outlive it."""
    if sys.platform != "win32" and leader:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _serve(pipe: Connection, warm_up: Callable[[], object] | None) -> None:
    # Ctrl-C is for the parent, which lets calls in hand finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpgid(0, 0)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if warm_up:
        # Its failure is not the first call's, which may need something else.
        _attempt(warm_up, (), {})
    gc.freeze()  # Later collections need not go through all that was imported.
    # Looking for cycles as often as Python does takes a tenth of a small section's time.
    gc.set_threshold(50_000)
    with suppress(EOFError, ConnectionError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        pipe.send(True)
        while True:
            (function, args, kwargs), seconds = pipe.recv()
            # A solver that holds the GIL stops `_end_with_parent` too. This timer needs no GIL.
            faulthandler.dump_traceback_later(seconds + 5, exit=True, file=nowhere)
            answer = _attempt(function, args, kwargs)
            faulthandler.cancel_dump_traceback_later()
            pipe.send(answer)


def _attempt(function: Callable[..., Any], args: Any, kwargs: Any) -> tuple[Any, Exception | None]:
    try:
        return function(*args, **kwargs), None
    except Refusal as refusal:
        return None, refusal
    except Exception:
        return None, WorkerError(traceback.format_exc())


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_group(os.getpid())
        os._exit(1)
