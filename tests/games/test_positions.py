"""What a program may get wrong when it starts a game or names a player."""

import pytest

import vkit

RANCH = vkit.start("rolling-ranch", players="Ann Bob").play("ann mission 7").play("roll 6 4")
WAR = vkit.start("war-of-kingdoms")


@pytest.mark.parametrize(("position", "player"), [(RANCH, "Ann"), (WAR, "red")])
def test_a_player_is_named_in_any_case(position, player):
    assert list(position.moves(player.upper())) == list(position.moves(player)) != []
    assert position.view(player.upper()) == position.view(player)


@pytest.mark.parametrize("position", [RANCH, WAR])
@pytest.mark.parametrize("method", ["moves", "view"])
def test_an_unknown_player_is_refused(position, method):
    with pytest.raises(vkit.InputError, match='unknown player "green"'):
        getattr(position, method)("green")


@pytest.mark.parametrize("call", [vkit.start, vkit.build])
@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("rolling-ranch", {"players": ["ann", "bob"]}, "players is a number, or text"),
        ("war-of-kingdoms", {"red": "wei", "blue": "wei"}, "W2.1"),
    ],
)
def test_options_that_no_game_can_have_are_refused(call, game, options, message):
    with pytest.raises(vkit.InputError, match=message):
        call(game, **options)


def test_an_option_that_is_none_is_left_open():
    assert vkit.start("war-of-kingdoms", red=None) == WAR
