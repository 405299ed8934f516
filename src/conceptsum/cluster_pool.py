"""The workers of a Dask cluster, as a pool for `parallel.ordered_map`."""

import asyncio
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from threadpoolctl import threadpool_limits

from conceptsum.errors import MissingExtraError
from conceptsum.parallel import Pool, WorkerError

try:
    import distributed
    from distributed.client import ClosedClientError
    from distributed.comm import CommClosedError
except ImportError as error:
    raise MissingExtraError("--scheduler needs Dask: pip install 'conceptsum[dask]'") from error

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60
RECOUNT_SECONDS = 5


class _Client(distributed.Client):
    """A client that failed to start must be closed, or it holds up the exit and prints a traceback."""

    def start(self, **options: Any) -> None:
        try:
            super().start(**options)
        except BaseException:
            self.close()
            raise


class _Task(distributed.WorkerPlugin):
    """Carries a job's task to every worker, including those that join or restart later."""

    def __init__(self, task: Callable[[Any], Any]) -> None:
        self.task = task

    def setup(self, worker: distributed.Worker) -> None:
        threadpool_limits(1)


class _Cleanup(distributed.SchedulerPlugin):
    """Frees a job's task when its client leaves, even one that was killed."""

    def __init__(self, job: str, client: str) -> None:
        self.job, self.client = job, client

    def remove_client(self, scheduler: distributed.Scheduler, client: str) -> None:
        if client == self.client:
            self.freeing = asyncio.ensure_future(self._free(scheduler))

    async def _free(self, scheduler: distributed.Scheduler) -> None:
        if self.job in scheduler.worker_plugins:
            await scheduler.unregister_worker_plugin(None, self.job)
        scheduler.remove_plugin(self.job)


def _run(job: str, item: Any) -> Any:
    plugin: Any = distributed.get_worker().plugins[job]
    return plugin.task(item)


@contextmanager
def cluster_pool(task: Callable[[Any], Any], address: str) -> Iterator[Pool]:
    """Connect to a scheduler and hand `task` to its workers. Dask reruns what a dead worker had."""
    job = f"conceptsum-{uuid.uuid4().hex}"
    with _connect(address) as client:

        @lru_cache(1)
        def threads(period: float) -> int:
            """Counted once in each period, since workers come and go."""
            return max(1, sum(client.nthreads().values()))

        try:
            _hand_over(client, job, task)
            yield Pool(
                submit=lambda item: client.submit(_run, job, item, pure=False),
                size=lambda: threads(time.monotonic() // RECOUNT_SECONDS),
            )
        except distributed.KilledWorker as error:
            raise WorkerError(
                "one piece of work killed several workers, perhaps for lack of memory"
            ) from error
        except (CancelledError, ClosedClientError, CommClosedError) as error:
            raise WorkerError(f"lost the scheduler at {address}") from error
        except OSError as error:
            raise WorkerError(f"the cluster at {address} failed: {error}") from error


def _hand_over(client: distributed.Client, job: str, task: Callable[[Any], Any]) -> None:
    try:
        client.wait_for_workers(1, FIRST_WORKER_SECONDS)
        client.register_plugin(_Cleanup(job, client.id), name=job)
        client.register_plugin(_Task(task), name=job)
    except TimeoutError as error:
        raise WorkerError(f"the scheduler has had no worker for {FIRST_WORKER_SECONDS} seconds") from error
    except (ImportError, AttributeError) as error:
        raise WorkerError(f"install this conceptsum on the scheduler and every worker: {error}") from error


def _connect(address: str) -> distributed.Client:
    try:
        return _Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(
            f"no Dask scheduler answers at {address}; give one such as tcp://host:8786"
        ) from error
