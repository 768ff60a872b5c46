"""Where tasks run: in this process, in local processes or on a Dask cluster."""

import logging
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from patterns.runtime.errors import LexbootError, import_extra
from patterns.runtime.imports import claim_process
from patterns.runtime.progress import log

Result = TypeVar("Result")

RESTARTS = 2  # times that dead workers are replaced before the command gives up
PATIENCE = 60  # seconds for which a cluster may have no workers
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")


@dataclass(frozen=True)
class Workers:
    count: int | None = None
    """Local processes. None means one for each core."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers are used instead."""

    def map(self, tasks: Iterable[tuple[Callable[[], Result], bool]]) -> Iterator[Result]:
        """Run (task, is it heavy) pairs, and yield the results in order.

        Only a few tasks are held at a time. Processes start with the first heavy task, so light jobs need none.
        """
        pool = _Pool(self)
        pending: deque[tuple[Callable[[], Result], Future[Result]]] = deque()
        with pool.cleanup, pool.explaining_failures():
            for task, heavy in tasks:
                if pool.executor is None and not self.scheduler and (not heavy or self.count == 1):
                    yield _run_on_one_thread(task)
                    continue
                pending.append((task, pool.submit(task)))
                while pending and (len(pending) > 2 * pool.size or pending[0][1].done()):
                    yield pool.first_result(pending)
            while pending:
                yield pool.first_result(pending)


def _run_on_one_thread(task: Callable[[], Result]) -> Result:
    # Threads slow products this small, and could change their rounding with the number of cores.
    with threadpool_limits(1):
        return task()


class _Pool:
    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self.executor: Any = None
        self.client: Any = None
        self.size = 1
        self.restarts = 0
        self.cleanup = ExitStack()

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        """Dask reports a lost scheduler by a different error at each point where it may notice."""
        try:
            yield
        except Exception as error:
            if self.client is None:
                raise
            from distributed import KilledWorker
            from distributed.comm import CommClosedError

            if self.client.status != "running" or isinstance(error, CancelledError | CommClosedError):
                raise LexbootError(
                    f"Lost the Dask scheduler at {self.workers.scheduler}. Start it again or leave out --scheduler, "
                    "and run the command again: it picks up from the finished work."
                ) from error
            if isinstance(error, KilledWorker):
                raise LexbootError(
                    f"The workers of the Dask cluster at {self.workers.scheduler} keep dying, probably for lack of "
                    "memory. Give each 1 GB, and run the command again: it picks up from the finished work."
                ) from error
            raise

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        if self.executor is None:
            self._connect() if self.workers.scheduler else self._spawn()
        try:
            return self.executor.submit(_run_on_one_thread, task)
        except BrokenExecutor as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            return failed

    def first_result(self, pending: deque[tuple[Callable[[], Result], Future[Result]]]) -> Result:
        while isinstance(self._outcome(pending[0][1]), BrokenExecutor):
            self.restarts += 1
            if self.restarts > RESTARTS:
                raise LexbootError(
                    "Worker processes keep dying, probably for lack of memory. "
                    "Run the command again with --workers 1: it picks up from the finished work."
                )
            log.warning("A worker process died. Starting new ones.")
            self.cleanup.close()
            self.executor = None
            for place, (task, future) in enumerate(list(pending)):
                if not future.done() or future.exception():
                    pending[place] = task, self.submit(task)
        return pending.popleft()[1].result()

    def _outcome(self, future: Future[Result]) -> BaseException | None:
        """Dask gives a dead worker's tasks to the others, and would wait for ever once there are none."""
        while self.client and not wait([future], timeout=5).done:
            self._await_workers()
        return future.exception()

    def _await_workers(self) -> None:
        try:
            self.client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            raise LexbootError(
                f"The Dask cluster at {self.workers.scheduler} has no workers. Start some with "
                "`dask worker ADDRESS --nthreads 1`, and run the command again: it picks up from the finished work."
            ) from error

    def _spawn(self) -> None:
        # Unlike multiprocessing, loky starts fresh processes without running the user's script again.
        import loky

        self.size = self.workers.count or loky.cpu_count()
        self.executor = loky.ProcessPoolExecutor(
            self.size, initializer=_follow, initargs=(os.getpid(),), env=ONE_THREAD
        )
        self.cleanup.callback(self.executor.shutdown, kill_workers=True)

    def _connect(self) -> None:
        distributed = import_extra("distributed", "cluster", "--scheduler")
        # Its client logs pages of tracebacks about a lost connection, which we report in one line.
        self.cleanup.enter_context(distributed.utils.silence_logging_cmgr(logging.CRITICAL))
        try:
            self.client = self.cleanup.enter_context(distributed.Client(self.workers.scheduler, timeout=10))
        except (OSError, ValueError) as error:
            raise LexbootError(
                f"No Dask scheduler answers at {self.workers.scheduler}. "
                "Start one with `dask scheduler`, or leave out --scheduler."
            ) from error
        self._await_workers()
        self.size = sum(self.client.nthreads().values())
        self.executor = self.client.get_executor(pure=False)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit when it does, however it ends."""
    claim_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if os.name == "posix":  # Windows keeps reporting a dead parent, and a venv's launcher stands in between.
        threading.Thread(target=watch, daemon=True).start()
