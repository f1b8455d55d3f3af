import shutil
from functools import partial

import pytest

from tests.games.hex_and_counter import helpers
from vkit.base.files import data_path


@pytest.fixture
def published(shared, tmp_path):
    """Makes a game folder of our rules, with the map, roster and recorded games that are not ours to ship."""

    def make(name):
        folder, source = tmp_path / name, shared / "hex" / name
        shutil.copytree(data_path("rules", name), folder)
        (folder / "games").mkdir()
        for path in (*source.glob("*.csv"), *source.glob("games/*")):
            shutil.copyfile(path, folder / path.relative_to(source))
        return folder

    return make


@pytest.fixture
def game(tmp_path):
    """Starts a small game: see `helpers.write`."""
    return partial(helpers.start, tmp_path)
