"""What other classic rulebooks ask for: replacements, rail movement, stacking by points and weak set-ups."""

import pytest

import vkit
import vkit.testing
from tests.games.hex_and_counter.helpers import fought, play, reach, table, write
from vkit.base.errors import InputError
from vkit.core import records
from vkit.games.hex_and_counter.published.binding import Binding
from vkit.games.hex_and_counter.rules import engine

PHASES = '["red replacement", "red rail movement", "red combat", "red movement", "blue movement"]'
REPLACEMENTS = """[steps]\nstart_reduced = "red"\n[zones]\n[stacking]\nlimit = 1
[control]\nfirst = { red = "0404", blue = "0406" }
[replacements]\nsteps = { red = 2 }\nhexes = { red = "0101-0106" }\nheld = "town"\n"""
ARMY = "r1 0101 8-8-4 4-4-4 2-2-4, r2 0303 8-8-4 4-4-4, r3 0705 8-8-4 4-4-4, r4 0501, b1 0706, b2 0206"


def phased(tmp_path, *arguments, phases=PHASES):
    path = write(tmp_path, *arguments) / "game.toml"
    path.write_text(path.read_text("utf-8").replace("count = 3", f"count = 3, phases = {phases}"), "utf-8")
    return path.parent


def given(folder, *lines):
    record = "".join(f"given {line}\n" for line in lines)
    (folder / "a.game").write_text(f"game: ../{folder.name}\n{record}", "utf-8")
    return vkit.check(folder / "a.game").at(0)


def test_reduced_units_take_a_step_each_while_steps_last(tmp_path):
    start = vkit.start(phased(tmp_path, REPLACEMENTS, ARMY, "town 0404 0406"))
    assert dict(start.state.lost) == {"r1": 1, "r2": 1, "r3": 1}
    assert set(start.moves()) == {"red end", "red restore r1", "red restore r2"}
    last = play(
        start,
        """restore r4 ! replacements; restore r3 ! replacements; restore b1 ! turns; move r1 0102 ! turns
        rebuild r1 0102 ! replacements; restore r1; end; restore r2 ! turns""",
    )
    assert dict(last.state.lost) == {"r2": 1, "r3": 1}


def test_an_eliminated_unit_is_rebuilt_with_its_last_step_in_a_hex_of_its_side(tmp_path):
    folder = phased(tmp_path, REPLACEMENTS, ARMY, "town 0404 0406")
    start = given(folder, "r1 eliminated", "r4 eliminated", "r2 0102 lost 1")
    places = {move.hexes[0] for move in start.legal_moves if move[1:3] == ("rebuild", ("r1",))}
    assert places == {"0101", "0103", "0104", "0105", "0404"}
    last = play(
        start,
        """rebuild r1 0406 ! replacements; rebuild r1 0102 ! replacements; rebuild r1 0106 ! replacements
        rebuild r1 0404; restore r1 ! replacements; rebuild r4 0101; restore r2 ! replacements
        end; move r1 0403""",
    )
    assert (str(last.state.factors("r1")), last.state.eliminated) == ("2-2-4", frozenset())
    allowed, _ = engine.force(start.state, start.parse("red rebuild r1 0505")[0], ())
    assert allowed.units["r1"] == "0505"


def test_replacements_may_need_supply_and_come_in_some_turns(tmp_path):
    rules = (
        f'{REPLACEMENTS}supplied = true\nturns = 2\n[[supply]]\nunits = "red"\nsources = "0101"\nlength = 1'
    )
    play(
        vkit.start(phased(tmp_path, rules, ARMY)),
        "restore r1 ! replacements; end; end; end; end; blue end; restore r2 ! replacements; restore r1",
    )


def test_a_game_with_replacements_conforms(tmp_path):
    rules = REPLACEMENTS + table("reduce defenders", "eliminate attackers", "reduce attackers")
    folder = phased(tmp_path, rules, ARMY, "town 0404 0406")
    vkit.testing.conformance(folder, games=2, turns=3)
    assert records.judge(given(folder, "empty").record()).state.lost == {}


def test_a_rail_phase_keeps_to_the_line_at_one_point_a_hex(tmp_path):
    rules = """[[terrain]]\ncost = { woods = 3 }\n[arrivals]\nphases = "red movement"
    [[pace]]\nphases = "red rail movement"\nonly_along = "road"\nflat = true
    [[pace]]\nturns = 2\nmove = 1\nflat = true"""
    line = "0101 0102 road, 0102 0103 road, 0103 0104 road"
    phases = '["red rail movement", "red movement"]'
    units = "r1 0101 4-4-2, r2 1:0801, r3 0505 4-4-0"
    start = vkit.start(phased(tmp_path, rules, units, "woods 0102", line, phases=phases))
    assert reach(start, "r1") == {"0102", "0103"}
    assert "must keep to the road" in start.why("red move r1 0201")[0].message
    mud = play(start, "enter r2 0801 ! arrivals; end; move r1 0102 ! movement; enter r2 0801; end")
    assert reach(mud, "r1") == {"0102"}
    assert (reach(mud := play(mud, "end"), "r1"), reach(mud, "r3")) == ({"0102", "0201"}, set())


@pytest.mark.parametrize("points", ["limit = 4\nsizes = { foot = 3 }", 'limit = 6\nmeasure = "attack"'])
def test_stacking_by_points(game, points):
    units = "r1 0101, r2 0102, r3 0103 gun 2-2-4, r4 0104 gun 2-2-4"
    play(
        game(f"[stacking]\n{points}", units),
        "move r2 0101 ! stacking; move r3 0101; move r4 0101 ! stacking; move r4 0102",
    )


def test_a_shift_may_take_an_attack_below_the_table(game):
    def column(more):
        rules = '[[defence]]\nhexes = "woods"\nshift = -1' + table(columns="1:1 2:1", more=more)
        return fought(game(rules, "r1 0101, b1 0102", "woods 0102").play("red end"), "r1 vs b1").column

    assert (column('below = "R1"'), column('below = "R1"\nshifts_below = true')) == ("1:1", "below 1:1")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("", "needs a .replacements. table"),
        ("[replacements]\nsteps = { blue = 1 }", 'add "blue replacement"'),
        (f"{REPLACEMENTS}supplied = true", "needs a ..supply"),
        (f"{REPLACEMENTS}[[pace]]\nturns = 1", "give an effect"),
        (REPLACEMENTS.replace("limit = 1", 'limit = 1\nmeasure = "attack"\nchecked = "phase"'), "each move"),
        (
            f"{REPLACEMENTS}[retreat]\n[displacement]".replace("limit", 'measure = "attack"\nlimit'),
            "by points",
        ),
        ("[reinforcements]", 'Did you mean "arrivals"'),
        ("[facing]", "Those built in are: map, turns"),
        (table(columns="-2 +2,3"), "by the least"),
        (table("no effect"), r"\[\] for no effect"),
    ],
)
def test_mistakes_are_named(tmp_path, rules, words):
    with pytest.raises(InputError, match=words):
        vkit.start(phased(tmp_path, rules, ARMY))


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ('[steps]\nstart_reduced = "red"', "steps.start_reduced"),
        ("[replacements]\nsteps = {}", "replacements"),
        (table(more='below = "R1"\nshifts_below = true'), "table.shifts_below"),
    ],
)
def test_no_module_is_built_that_would_play_by_other_rules(game, rules, named):
    game = game(rules, ARMY).game
    with pytest.raises(InputError, match=f"{named}.*cannot build a module"):
        game.tabletop().module(game.setup())


@pytest.mark.parametrize("rules", ["[[pace]]\nmove = 9", '[arrivals]\nphases = "red movement"'])
def test_a_published_modules_logs_are_not_judged_by_rules_that_their_reader_lacks(game, rules):
    setup = game(f"{rules}\n[module]", ARMY).setup
    with pytest.raises(InputError, match="cannot judge a published module"):
        Binding(setup.figures, setup.rules.root(), None)
