"""A real Dask scheduler and workers on loopback, for any test that needs them."""

import importlib.util
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

from support import require

# Runs Dask's own command. It may connect to loopback only, and cannot open the files named in HIDDEN.
LAUNCHER = """
import os, sys

hidden = tuple(filter(None, os.environ["HIDDEN"].split(os.pathsep)))

def guard(event, arguments):
    if event == "open" and str(arguments[0]).startswith(hidden):
        raise FileNotFoundError(2, "not on this worker's disk", arguments[0])
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise PermissionError(f"not loopback: {arguments[1]}")

sys.addaudithook(guard)
from dask.__main__ import main
main()
"""


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


class DaskCluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start_scheduler(self):
        announcement = self.folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", announcement)
        wait_until(lambda: announcement.exists() and announcement.read_text().endswith("\n}"))
        self.address = json.loads(announcement.read_text())["address"]

    def add_workers(self, count, hidden=()):
        """Start workers that cannot see the paths in `hidden`, and wait until they have joined."""
        with self.client() as client:
            before = set(client.nthreads())
            options = ["worker", self.address, "--nthreads", "1", "--no-nanny"]
            workers = [self._start(*options, hidden=hidden) for _ in range(count)]
            wait_until(lambda: len(set(client.nthreads()) - before) == count)
        return workers

    def client(self):
        from distributed import Client

        return Client(self.address, set_as_default=False)

    def _start(self, *arguments, hidden=()):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        env = {"HIDDEN": os.pathsep.join(map(str, hidden))}
        with (self.folder / f"{arguments[0]}-{len(self.processes)}.log").open("w") as log:
            command = [sys.executable, "-c", LAUNCHER, *map(str, arguments), *loopback]
            self.processes.append(
                subprocess.Popen(command, cwd=self.folder, stderr=log, env=os.environ | env)
            )
        return self.processes[-1]


@contextmanager
def dask_cluster(folder):
    """A scheduler with no workers yet. Its logs, and theirs, go in `folder`."""
    require(importlib.util.find_spec("distributed"), "needs the dask extra")
    folder.mkdir(exist_ok=True)
    cluster = DaskCluster(folder)
    try:
        cluster.start_scheduler()
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()
