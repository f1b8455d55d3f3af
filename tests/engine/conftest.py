"""The shipped fixture, with the commands that only our own tests need."""

import os
from functools import partial
from pathlib import Path

import pytest

from vkit.vassal.engine import plugin

COMMANDS = sorted((Path(__file__).parent / "java").glob("*.java"))
installed_vassal = plugin.vassal


@pytest.fixture(scope="module")
def vassal(request):
    """These tests are slow, so it is not enough that a Vassal is installed."""
    if not os.environ.get("VASSAL_CLASSPATH"):
        pytest.skip("needs the real Vassal engine: set VASSAL_CLASSPATH")
    return partial(request.getfixturevalue("installed_vassal"), commands=COMMANDS)
