"""The pytest fixture `vassal`. Installing vkit makes it known to pytest."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

import pytest

from vkit.base.errors import InputError
from vkit.vassal.engine import Engine, installation


@pytest.fixture(scope="module")
def vassal() -> Iterator[Callable[..., Engine]]:
    """Opens a module in the real Vassal, given the arguments of `Engine`, until the file's last test ends.

    Tests that use it are skipped if Vassal or a JDK is not installed.
    """
    try:
        installation.classpath()
        installation.java_tool("javac")
    except InputError as error:
        pytest.skip(f"needs the real Vassal: {error}")
    with ExitStack() as engines:
        yield lambda *arguments, **options: engines.enter_context(Engine(*arguments, **options))
