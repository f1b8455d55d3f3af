"""Positions as programs use them."""

from random import Random

import networkx as nx
import pytest

import vkit
from vkit.games.war_of_kingdoms import WarOfKingdoms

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


@pytest.mark.parametrize("position", [RANCH, WAR])
def test_legal_moves_are_counted_reused_and_played(position):
    moves = position.legal_moves
    assert [position.line(move) for move in moves] == list(position.moves())
    assert len(moves) == len(list(moves)) > 0
    first = next(iter(moves))
    after = position.play(first, Random(1))
    assert after == position.play(position.line(first), Random(1))
    assert first in moves
    assert first not in after.legal_moves
    with pytest.raises(vkit.IllegalMove):
        after.play(first)


def test_repr_shows_the_position_but_no_secret():
    assert repr(RANCH) == "<Position rolling-ranch, Ann and Bob to move; round 1; roll 6 4>"
    assert "C6 red capital" in repr(WAR.play("red place capital C6"))


def test_boards_are_graphs():
    war = WAR.play("red place capital C6").board()
    assert nx.shortest_path_length(war, "A1", "C6") == 6
    assert [at for at, piece in war.nodes(data="piece") if piece] == ["C6"]
    ranch = RANCH.play("ann rescue chicken a4").board()
    assert [at["name"] for at in ranch.nodes.values() if at["marks"] == {"Ann": "chicken", "Bob": None}] == [
        "a4"
    ]
    ranch.remove_edges_from([(a, b) for a, b, features in ranch.edges(data="features") if features])
    pens = [{ranch.nodes[at]["pen"] for at in part} for part in nx.connected_components(ranch)]
    assert sorted(map(sorted, pens)) == [[pen] for pen in sorted(RANCH.state.match.sheet.pens)]


def test_the_graph_of_moves_joins_transpositions_and_stops_at_dice(noughts):
    graph = vkit.start("noughts").graph(3)
    depths = [depth for _, depth in graph.nodes(data="depth")]
    assert [depths.count(depth) for depth in range(4)] == [1, 9, 72, 252]
    start = vkit.start("rolling-ranch")
    assert list(start.graph(5).edges) == [(start, (start, "roll"), "roll")]


def test_games_of_one_class_with_other_folders_keep_their_own_rules(tmp_path):
    class Variant(WarOfKingdoms):
        def __init__(self, folder):
            self.folder = folder

    for gold in ("1", "2"):
        (tmp_path / gold).mkdir()
        rules = WAR.setup.rules.to_toml().replace("start_gold = ", f"start_gold = {gold}")
        (tmp_path / gold / "prototype.toml").write_text(rules, "utf-8")
    one, two = Variant(tmp_path / "1"), Variant(tmp_path / "2")
    assert one == Variant(tmp_path / "1") != two
    assert vkit.start(one).state.gold != vkit.start(two).state.gold
