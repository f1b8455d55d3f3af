"""Worker processes that behave the same on every system, and never outlive their parent."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, get_context, parent_process
from multiprocessing.connection import wait
from typing import Any, TypeVar

from vkit.base.errors import VkitError

T = TypeVar("T")

_GRACE = 0.5  # seconds


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """A worker starts here, and inherits the mask: a Ctrl-C cannot reach it while it is importing."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(fn, *args, **kwargs)
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with it
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def pool(jobs: int | None = None) -> Iterator[Executor]:
    """So many workers, or one a core. Leaving the block by an error stops them."""
    others = set(active_children())
    executor = _Pool(jobs, get_context("spawn"), _begin_work)
    try:
        yield executor
    except BaseException as error:
        workers = set(active_children()) - others
        executor.shutdown(wait=False, cancel_futures=True)
        # Python's pool fails if a worker dies before it has dropped the work that was cancelled.
        wait([worker.sentinel for worker in workers], _GRACE)
        for worker in workers:
            worker.terminate()
        if isinstance(error, BrokenExecutor):
            raise VkitError("a worker process died, perhaps for lack of memory; try --jobs 1") from None
        raise
    finally:
        executor.shutdown(cancel_futures=True)
