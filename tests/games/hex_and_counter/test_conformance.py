import pytest

from vkit.testing import conformance


@pytest.mark.parametrize(
    ("game", "options"), [("kassala", {}), ("hex-and-counter", {}), ("hex-and-counter", {"scenario": "dash"})]
)
def test_a_shipped_game_keeps_the_promises(game, options):
    conformance(game, games=2, **options)


@pytest.mark.parametrize("name", ["waterloo", "chickamauga"])
def test_a_published_game_keeps_the_promises(published, name):
    conformance(published(name), games=1, turns=3)
