"""Keeping NumPy's matrix products on the calling thread."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)
_turn = threading.RLock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """A summary's products are too small to share out: on a busy machine, trying doubles its time.

    It also changes the last bits of the scores. The limit is the whole process's, so threads take turns,
    as the interpreter's own lock makes them do for most of this work anyway.
    """
    with _turn, _controller().limit(limits=1, user_api="blas"):
        yield


def _free_turn() -> None:
    """A forked process lacks the thread whose turn it may have been."""
    global _turn
    _turn = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_free_turn)
