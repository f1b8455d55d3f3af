"""The mechanics of turns and movement, each on a small map."""

import networkx as nx
import pytest

import vkit
from tests.games.hex_and_counter.helpers import play, reach, write

NEXT_TURN = "end; end; blue end; blue end"


def test_phases_follow_one_another_and_only_their_side_acts(game):
    last = play(
        game("", "r1 0101, b1 0806"),
        f"""blue move b1 0805 ! turns; move b1 0805 ! turns; attack r1 vs b1 roll 1 ! turns
        pass ! turns; end; move r1 0102 ! turns; end; end ! turns; blue end; blue end; {NEXT_TURN}
        {NEXT_TURN}; end ! turns""",
    )
    assert (last.status.finished, last.status.winners, last.status.turn) == (True, (), 3)


def test_a_game_names_its_own_phases(tmp_path):
    folder = write(
        tmp_path,
        '[[idle]]\nbut = "horse"\nwhat = "move"\nphases = "red late movement"',
        "r1 0101, r2 0201 horse",
    )
    phases = 'count = 3, phases = ["blue combat", "red movement", "red late movement"]'
    (folder / "game.toml").write_text(
        (folder / "game.toml").read_text("utf-8").replace("count = 3", phases), "utf-8"
    )
    last = play(vkit.start(folder), "blue end; move r2 0202; end; move r1 0102 ! idle; move r2 0203; end")
    assert (last.status.turn, last.status.phase) == (2, "blue combat")


def test_a_unit_moves_once_within_its_allowance_and_round_enemies(game):
    play(
        game("", "r1 0101 4-4-2, r2 0301, b1 0102"),
        """move r1 0101 ! movement; move r1 0102 ! movement; move r1 0102 0103 ! movement
        move r1 0103 ! movement; move r1 0901 ! map; move r1 0201 0401 ! movement
        move r1 0201 0301 0401 ! movement; move r1 0201 0202; move r1 0203 ! movement; move r2 0305""",
    )


def test_terrain_roads_and_hexsides_make_a_steps_cost(game):
    rules = """[[terrain]]\ncost = { woods = 3 }\n[[terrain]]\nunits = "horse"\ncost = { woods = 4 }
    [[road]]\ncost = { road = "1/3" }\n[[crossing]]\ncost = { river = 2, slope = 1 }\nunless = "bridge"\n"""
    sides = (
        "0303 0302 road, 0303 0402 river, 0303 0403 river, 0303 0403 bridge, 0303 0203 slope, 0202 0303 slope"
    )
    first = game(rules, "r1 0303, r2 0303 horse", "woods 0302 0304", sides)

    def cost(unit, to):
        return (
            first.play(f"red move {unit} {to} 0303 {to}" if to == "0302" else f"red move {unit} {to}")
            .events[0]
            .cost
        )

    assert [cost("r1", to) for to in ("0302", "0304", "0403", "0202")] == [1, 3, 1, 1]
    assert cost("r2", "0304") == 4
    assert first.why("red move r1 0402 0303 0403")[0].figures["cost"] == 3 + 3 + 1
    assert first.play("red move r1 0203 0303 0403").events[0].cost == 2 + 1 + 1


def test_reach_agrees_with_networkx(game):
    first = game("[[terrain]]\ncost = { woods = 2.5 }", "r1 0303, b1 0403", "woods 0302 0304 0502 0204")
    board = first.board()

    def weight(a, b, _):
        return None if b == "0403" else 2.5 if board.nodes[b]["terrain"] == "woods" else 1

    assert reach(first, "r1") == nx.single_source_dijkstra_path_length(board, "0303", 4, weight).keys() - {
        "0303"
    }


def test_a_unit_may_always_move_one_hex_if_the_game_says_so(game):
    rules = "[movement]\nalways_one_hex = true\n[[terrain]]\ncost = { woods = 9 }"
    first = game(rules, "r1 0101 4-4-1, r2 0801 4-4-0", "woods 0102 0201")
    assert (reach(first, "r1"), reach(first, "r2")) == ({"0102", "0201"}, set())
    play(first, "move r1 0102 0103 ! movement; move r1 0102")


def test_bans_go_by_unit_terrain_and_hexside(game):
    rules = """[[ban]]\nrule = "1"\nunits = "red horse"\ninto = "town"
    [[ban]]\nrule = "2"\nacross = ["river", "slope"]\nunless = "bridge"
    [[ban]]\nrule = "3"\nunits = "gun"\nonly_along = "road"\n"""
    sides = "0303 0304 river, 0303 0402 river, 0303 0402 bridge, 0202 0303 slope, 0303 0403 road"
    first = game(rules, "r1 0303 4-4-1, r2 0303 horse 4-4-1, r3 0303 gun, b1 0301 horse", "town 0302", sides)
    assert reach(first, "r1") == {"0302", "0402", "0403", "0203", "0202"}
    assert reach(first, "r3") == {"0403"}
    play(first, "move r2 0302 ! 1; move r1 0304 ! 2; move r3 0302 ! 3; end; end; blue move b1 0302")


def test_zones_stop_and_hold_units(game):
    first = game('[zones]\nwithout = "gun"', "r1 0301, r2 0403, r3 0701, b1 0303, b2 0703 gun")
    play(first, "move r2 0503 ! zones; move r1 0302 0402 ! zones; move r1 0302; move r3 0702 0802 0803")


def test_zones_may_be_left_at_a_price_but_not_for_another(game):
    first = game(
        '[zones]\nleave = "not into a zone"\nleave_cost = 2\nenter_cost = 1', "r1 0302 4-4-5, b1 0303"
    )
    assert first.play("red move r1 0401").events[0].cost == 3
    assert first.play("red move r1 0402").events[0].path == ("0302", "0401", "0402")
    play(first, "move r1 0402 0502 ! zones")


def test_a_ban_keeps_zones_from_crossing(game):
    rules = '[zones]\n[[ban]]\nacross = "river"\nwhat = ["zone", "attack"]'
    play(
        game(rules, "r1 0302, r2 0302, b1 0303", "", "0302 0303 river"),
        "move r1 0301; end; attack r2 vs b1 roll 1 ! ban",
    )


def test_a_stacking_limit_holds_after_each_move(game):
    first = game('[stacking]\nlimit = 2\nfree = "gun"', "r1 0102, r2 0102, r3 0101, r4 0101 gun")
    play(first, "move r3 0102 ! stacking; move r4 0102; move r3 0102 0103")


def test_each_type_may_have_its_own_stacking_limit(game):
    rules = '[[stacking]]\nlimit = 1\nfree = "gun"\n[[stacking]]\nlimit = 2'
    play(
        game(rules, "r1 0102, r2 0101, r3 0101 gun, r4 0201 gun"),
        "move r2 0102 ! stacking; move r3 0102; move r4 0102 ! stacking",
    )


def test_a_lone_unit_shares_no_hex_even_in_passing(game):
    first = game('[stacking]\nlimit = 2\nalone = "gun"', "r1 0101, r2 0102 gun")
    play(
        first,
        """move r1 0102 ! stacking; move r1 0102 0103 ! stacking; move r2 0101 0201 ! stacking
        move r1 0103""",
    )


def test_stacks_must_stay_separable_until_the_phase_ends(game):
    rules = '[stacking]\nlimit = 1\nchecked = "phase"\nrules = { separable = "M5" }\n[[ban]]\ninto = "woods"'
    # Only 0102 is left for the units of both 0101 and 0103 to step to.
    first = game(rules, "r1 0101, r2 0103, r3 0102, r4 0201 , r5 0305, r6 0306", "woods 0202 0203 0104")
    play(first, "move r5 0306; end ! stacking; move r6 0305; end")
    crowded = play(first, "move r3 0103")
    play(
        crowded,
        "move r4 0102 ! M5; move r4 0103 ! M5; move r4 0101; move r1 0102 ! M5; move r2 0102; move "
        "r1 0201; end",
    )
    both = game(rules, "r1 0101, r2 0103, r3 0102, r4 0102", "woods 0201 0202 0203 0104")
    play(both, "move r3 0101 ! M5")


def test_reinforcements_queue_at_their_entry_hexes(game):
    units = "r1 1:0101 4-4-2, r2 1:0101-0103 4-4-2, r3 1:0103-0104, r4 2:0105, r5 1:0106, b1 0205"
    play(
        game("[zones]\n[arrivals]\nqueue = 1\nmost = 3", units),
        """enter r4 0105 ! arrivals; enter r1 0102 ! arrivals; move r1 0102 ! movement
        enter r5 0106 ! arrivals; enter r1 0101; enter r1 0101 ! arrivals; enter r2 0101 ! arrivals
        enter r2 0102; move r2 0202 ! movement; move r1 0301 ! movement; move r1 0201; enter r3 0103
        end""",
    )


def test_compulsory_arrivals_hold_up_the_phase_only_while_they_can_enter(game):
    first = game("[arrivals]\ncompulsory = true", "r1 1:0101, r2 1:0101")
    play(first, "end ! arrivals; enter r1 0101; end")
    play(first, "enter r1 0101; move r1 0102; end ! arrivals")


@pytest.mark.parametrize("after_moving", [False, True])
def test_units_exit_by_their_exit_hexes(game, after_moving):
    rules = (
        f'[zones]\n[[exits]]\nunits = "foot"\nhexes = "0101-0801"\nafter_moving = {str(after_moving).lower()}'
    )
    first = game(rules, "r1 0104, r2 0105, r3 0102 horse, r4 0601, r5 0302, b1 0801")
    last = play(
        first,
        "exit r1 0102 ! exits; exit r2 0101 ! movement; exit r3 0101 ! exits; exit r4 0701 ! exits; "
        "exit r1 0101",
    )
    assert last.game.report(last.state)["position"]["exited"] == ["r1"]
    play(
        last,
        "move r2 0101; exit r2 0101 ! movement; move r5 0301; exit r5 0301"
        + " ! movement" * (not after_moving),
    )


def test_night_has_no_combat_and_closes_zones(game):
    first = game("[zones]\n[[night]]\nturns = 2\nmove_times = 0.7", "r1 0301, b1 0304")
    last = play(
        first, f"{NEXT_TURN}; move r1 0303 ! night; move r1 0601 ! movement; move r1 0302; end; blue end"
    )
    assert (last.status.turn, last.status.phase) == (3, "red movement")


def test_a_unit_out_of_supply_moves_and_fights_at_a_loss(game):
    rules = """[zones]\n[[supply]]\nunits = "red"\nsources = "0101"\nalong = "road"\nlength = 2
    move_times = 0.5\nattack_times = 0.5"""
    road = "0101 0201 road, 0201 0301 road, 0301 0401 road, 0401 0501 road"
    assert game(rules, "r1 0701, r2 0801, b1 0106", "", road).state.marked("unsupplied") == {"r2"}
    cut = game(rules, "r1 0701, r2 0202, b1 0301", "", road)
    assert cut.state.marked("unsupplied") == {"r1"}
    play(cut, "move r1 0704 ! movement; move r1 0703")
    last = play(game(rules, "r1 0805, b1 0806", "", road), "end; attack r1 vs b1 roll 1")
    assert (last.events[0].attack, last.events[0].column) == (2, "1:2")
