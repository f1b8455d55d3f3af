import pytest

from vkit.testing import conformance


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("war-of-kingdoms", {"red": "wei", "blue": "shu", "map": "skirmish", "turns": 8}),
        ("war-of-kingdoms", {"rules": "revised", "red": "wu", "blue": "wei", "map": "blank 9x6", "turns": 8}),
        ("rolling-ranch", {"players": "ann bob", "sheet": "B", "turns": 60}),
    ],
)
def test_the_game_keeps_the_promises_of_the_interface(game, options):
    conformance(game, games=1, **options)
