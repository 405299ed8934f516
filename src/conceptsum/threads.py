"""Keeping NumPy's matrix products on the calling thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

from threadpoolctl import ThreadpoolController


@cache
def _controller() -> ThreadpoolController:
    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """A summary's products are too small to share out: on a busy machine, trying doubles its time.

    The limit is the whole process's, so only the main thread sets it: others could not restore it in order.
    """
    is_main = threading.current_thread() is threading.main_thread()
    with _controller().limit(limits=1, user_api="blas") if is_main else nullcontext():
        yield
