import importlib.util
import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from itertools import count, islice

import pytest

from clusters import dask_cluster, wait_until
from conceptsum import parallel
from conceptsum.errors import InputError, OptionError
from conceptsum.parallel import WorkerError, ordered_map
from support import require


def slow_at_first():
    """Local functions travel by value, so workers need not import this file."""

    def task(number):
        time.sleep(0.2 if number == 0 else 0.001)
        return number, os.getpid()

    return task


@pytest.mark.parametrize("workers", [1, 2])
def test_results_come_in_order_with_little_read_ahead(workers):
    numbers = count()
    with closing(ordered_map(slow_at_first(), numbers, workers=workers)) as results:
        assert [number for number, _ in islice(results, 30)] == list(range(30))
    assert next(numbers) <= 30 + parallel.DEPTH * workers


def test_a_payload_is_sent_once_for_each_worker():
    sent = []

    class Payload:
        def __reduce__(self):
            sent.append(1)
            return int, (2,)

    assert list(ordered_map(partial(pow, Payload()), range(20), workers=2)) == [2**n for n in range(20)]
    assert len(sent) == 2


@pytest.mark.parametrize("workers", [1, 2])
def test_workers_use_one_blas_thread(workers, monkeypatch):
    def threads(_):
        import numpy  # noqa: F401
        from threadpoolctl import threadpool_info

        return {library["num_threads"] for library in threadpool_info()}

    threads(None)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    assert all(found <= {1} for found in ordered_map(threads, range(2), workers=workers))


def test_an_error_keeps_its_type_and_a_death_is_named():
    def fail(number):
        raise InputError(f"item {number}")

    with pytest.raises(InputError, match="item 0"):
        list(ordered_map(fail, range(5), workers=2))
    with pytest.raises(WorkerError, match="died"):
        list(ordered_map(os._exit, range(5), workers=2))


def test_workers_die_with_a_killed_parent():
    script = (
        "import time\n"
        "from conceptsum.parallel import ordered_map\n"
        "for _ in ordered_map(time.sleep, [0, 600, 600], workers=2): print('started', flush=True)"
    )
    parent = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert parent.stdout.readline().strip() == b"started"
    parent.kill()
    parent.communicate(timeout=60)  # the pipes close only when every process that inherited them has ended


def test_workers_leave_ctrl_c_to_the_parent_even_while_they_start():
    require(os.name == "posix", "needs process groups")
    script = (
        "import os, signal\n"
        "from conceptsum.parallel import ordered_map\n"
        "def items():\n"
        "    yield from (-1, -2)\n"
        "    os.killpg(0, signal.SIGINT)\n"
        "signal.signal(signal.SIGINT, lambda *_: None)\n"
        "print(*ordered_map(abs, items(), workers=2))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, start_new_session=True)
    assert (result.stdout, result.stderr) == (b"1 2\n", b"")


@pytest.mark.parametrize("options", [{"workers": 0}, {"workers": 10**6}, {"workers": 2, "scheduler": "x"}])
def test_impossible_options_are_refused(options):
    with pytest.raises(OptionError, match="--workers"):
        list(ordered_map(abs, [1], **options))


def test_a_cluster_shares_the_work_forgets_the_job_and_is_missed_when_gone(tmp_path, monkeypatch):
    with dask_cluster(tmp_path) as cluster:
        with monkeypatch.context() as patch, pytest.raises(WorkerError, match="no worker"):
            patch.setattr("conceptsum.cluster_pool.FIRST_WORKER_SECONDS", 0.2)
            list(ordered_map(abs, [1], scheduler=cluster.address))

        cluster.add_workers(2)
        numbers, processes = zip(
            *ordered_map(slow_at_first(), range(30), scheduler=cluster.address), strict=True
        )
        assert numbers == tuple(range(30))
        assert set(processes) == {process.pid for process in cluster.processes[1:]}

        with cluster.client() as client:
            wait_until(
                lambda: "conceptsum" not in str(client.run(lambda dask_worker: list(dask_worker.plugins)))
            )

        with pytest.raises(WorkerError, match="lost the scheduler"):
            for _ in ordered_map(abs, count(), scheduler=cluster.address):
                cluster.scheduler.kill()


def test_an_address_where_no_scheduler_listens(monkeypatch):
    require(importlib.util.find_spec("distributed"), "needs the dask extra")
    monkeypatch.setattr("conceptsum.cluster_pool.CONNECT_SECONDS", 0.3)
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        with pytest.raises(WorkerError, match="no Dask scheduler answers"):
            list(ordered_map(abs, [1], scheduler=f"tcp://127.0.0.1:{taken.getsockname()[1]}"))
