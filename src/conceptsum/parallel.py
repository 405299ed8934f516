"""One ordered map, over local processes or a Dask cluster."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from multiprocessing import Pipe, get_context, resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, TypeVar

from threadpoolctl import threadpool_limits

from conceptsum.errors import ConceptsumError, OptionError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items in flight for each worker: enough that one slow item at the head leaves the others with work.
DEPTH = 4
MAX_WORKERS = 256
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_forking = False


class WorkerError(ConceptsumError):
    """A worker died, or a cluster could not be reached."""


class Pool(NamedTuple):
    """`submit` starts an item and returns its future. `size` counts the workers that there are now."""

    submit: Callable[[Any], Any]
    size: Callable[[], int]


def ordered_map(
    task: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """Yield `task(item)` for each item, in order, reading only a few items ahead.

    `task` reaches each worker once, so bind a large payload to it with `functools.partial`. `workers` is
    the number of local processes, by default one a core; one means this process. With `scheduler`, the
    address of a Dask scheduler, its workers are used. Closing the generator stops the work.
    """
    count = worker_count(workers, scheduler)
    items = iter(items)
    if scheduler is not None:
        from conceptsum.cluster_pool import cluster_pool

        with cluster_pool(task, scheduler) as pool:
            yield from _in_order(pool, items)
        return
    first = list(islice(items, count))
    if len(first) <= 1:
        # One thread here too: the order in which BLAS adds must not depend on how a job was run.
        with threadpool_limits(1):
            yield from map(task, chain(first, items))
    else:
        with _local_pool(task, len(first)) as pool:
            yield from _in_order(pool, chain(first, items))


def allow_forking() -> None:
    """Let workers start as copies of this process on Linux, which saves each 0.25 s of imports.

    Only for a program that knows it has no busy thread and no open database, as a library cannot.
    """
    global _forking
    _forking = sys.platform == "linux"


def worker_count(workers: int | None, scheduler: str | None = None) -> int:
    """Check the options, and return how many local processes they ask for."""
    if workers is None:
        from loky import cpu_count  # unlike os.cpu_count, it respects a container's quota

        return min(cpu_count(), MAX_WORKERS)
    if scheduler is not None:
        raise OptionError("give --workers or --scheduler, not both: a cluster brings its own workers")
    if not 1 <= workers <= MAX_WORKERS:
        raise OptionError(f"--workers must be from 1 to {MAX_WORKERS}, not {workers}")
    return workers


def _in_order(pool: Pool, items: Iterator[Any]) -> Iterator[Any]:
    futures: deque[Any] = deque()
    for item in items:
        futures.append(pool.submit(item))
        while len(futures) >= DEPTH * pool.size():
            yield futures.popleft().result()
    while futures:
        yield futures.popleft().result()


@contextmanager
def _local_pool(task: Callable[[Any], Any], size: int) -> Iterator[Pool]:
    # loky starts clean processes, which is safe beside threads, and needs no `__main__` guard in a script.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    lifeline, held = Pipe(duplex=False)
    context, inherited = (get_context("fork"), held) if _forking else (None, None)
    executor = ProcessPoolExecutor(
        size, context=context, initializer=_start, initargs=(task, lifeline, inherited), env=_ONE_THREAD
    )

    def submit(item: Any) -> Any:
        with _interrupts_held():  # a worker that starts now must not see Ctrl-C before it can ignore it
            return executor.submit(_run, item)

    with lifeline, held:
        try:
            yield Pool(submit, lambda: size)
        except BrokenProcessPool as error:
            raise WorkerError(
                "a worker process died, perhaps for lack of memory; try fewer --workers"
            ) from error
        finally:
            executor.shutdown(kill_workers=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it inside the block would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_task: Callable[[Any], Any]


def _start(task: Callable[[Any], Any], lifeline: Connection, inherited: Connection | None) -> None:
    global _task
    _task = task
    if inherited:
        inherited.close()
        os.environ.update(_ONE_THREAD)
        threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent handles it
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Connection) -> None:
    """Only the parent holds the other end, so the pipe closes however the parent ends."""
    wait([lifeline])
    os._exit(1)


def _run(item: Any) -> Any:
    return _task(item)
