"""The pytest fixture that opens modules in the real engine."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

import pytest

from tests.engine.harness import Engine
from tests.engine.process import why_unavailable


@pytest.fixture(scope="module")
def vassal() -> Iterator[Callable[..., Engine]]:
    """Takes the arguments of `Engine`, and closes what it opened after the file's last test."""
    if reason := why_unavailable():
        pytest.skip(reason)
    with ExitStack() as engines:
        yield lambda *arguments, **options: engines.enter_context(Engine(*arguments, **options))
