import pytest

from tests.vassal.logs.sample import game_module


@pytest.fixture(scope="session")
def module(tmp_path_factory):
    """The module that the logs in examples/logs were recorded with."""
    return game_module(tmp_path_factory.mktemp("module") / "sample.vmod")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.vlog"
