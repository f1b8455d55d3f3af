"""A Dask cluster as an executor."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module

from vkit.base.errors import InputError

_PATIENCE = 10  # seconds to wait for a scheduler, and then for its first worker


@contextmanager
def connect(address: str) -> Iterator[Executor]:
    """The cluster whose scheduler is at this address. Its workers need the same vkit, games and bots."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError('a scheduler needs Dask: pip install "vassal-kit[dask]"') from None
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        try:
            yield client.get_executor(pure=False)
        except distributed.KilledWorker as error:
            raise InputError(f"the workers at {address} could not play a game: {error}") from None
