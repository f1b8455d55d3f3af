"""The mechanics of attacks, their results and victory, each on a small map."""

import pytest

from tests.games.hex_and_counter.helpers import fought, play, table

RETREATS = "[zones]\n[stacking]\nlimit = 1\n[retreat]\n"
DR_AR = table("retreat defenders", "retreat attackers", "eliminate defenders", "retreat defenders 2")
KILL = table("eliminate defenders", "eliminate attackers")


@pytest.fixture
def fight(game):
    """A small game in red's first combat phase."""
    return lambda *arguments: game(*arguments).play("red end")


def test_each_unit_fights_once_and_in_contact(fight):
    play(
        fight("", "r1 0302, r2 0304, r3 0101, b1 0303, b2 0402"),
        """attack r3 vs b1 roll 1 ! combat; attack r1 r2 vs b1 b2 roll 1 ! combat
        attack r1 r1 vs b1 roll 1 ! combat; attack r1 vs r2 roll 1 ! combat
        attack r1 vs b1 roll 7 ! combat; attack r1 vs b1 roll 1 2 ! combat; attack r1 vs b1 roll 1
        attack r1 vs b2 roll 1 ! combat; attack r2 vs b1 roll 1 ! combat; end""",
    )
    play(fight("[combat]\none_hex = true", "r1 0302, b1 0303, b2 0402"), "attack r1 vs b1 b2 roll 1 ! combat")


@pytest.mark.parametrize(
    ("attack", "defence", "odds", "difference"),
    [(7, 4, "3:2", "+3"), (5, 4, "1:1", "0"), (3, 4, "1:2", "-2"), (1, 9, "1:2", "-2"), (4, 0, "3:1", "+3")],
)
def test_columns_round_in_the_defenders_favour(fight, attack, defence, odds, difference):
    for columns, expected in (("1:2 1:1 3:2 3:1", odds), ("-2 0 +3", difference)):
        first = fight(table(columns=columns), f"r1 0302 {attack}-1-4, b1 0303 1-{defence}-4")
        assert fought(first, "r1 vs b1").column == expected


def test_odds_may_be_lowered_or_too_low_only_if_the_table_says_so(fight):
    units = "r1 0302 8-8-4, r2 0304 1-1-4, b1 0303"
    play(fight("", units), "attack r1 vs b1 at 1:1 roll 1 ! table; attack r1 vs b1 at 2:1 roll 1")
    first = fight(table(more='lower_odds = true\nbelow = "refused"'), units)
    play(first, "attack r1 vs b1 at 3:1 roll 1 ! table; attack r2 vs b1 roll 1 ! table")
    assert fought(first, "r1 vs b1 at 1:2").column == "1:2"
    assert fought(fight(table(more='below = "R2"'), units), "r2 vs b1 roll 5").result == "R2"


def test_two_dice_are_added_and_modified_within_the_table(fight):
    rules = '[[assault]]\nunits = "horse"\nroll = 2\n' + table(more="dice = 2\nfaces = 3")
    first = fight(rules, "r1 0302, r2 0304 horse, b1 0303")
    results = [
        fought(first, line).result for line in ("r1 vs b1 roll 1 2", "r2 vs b1 roll 1 2", "r2 vs b1 roll 3 3")
    ]
    assert results == ["R3", "R5", "R6"]
    play(first, "attack r1 vs b1 roll 3 ! combat")


def test_ground_helps_the_defender(fight):
    rules = """[[defence]]\nhexes = "town"\ntimes = 3
    [[defence]]\nacross = "river"\ntimes = 2\notherwise = true
    [[defence]]\nhexes = "woods"\nplus = 1\nshift = -1\n"""
    units = "r1 0302 20-1-1, r2 0304, r3 0403, b1 0303, b2 0402, b3 0202, b4 0401"
    first = fight(
        rules, units, "town 0402, woods 0202 0401", "0302 0303 river, 0303 0304 river, 0302 0402 river"
    )
    lines = ("r1 r2 vs b1", "r1 r3 vs b1", "r1 vs b2", "r1 vs b3 b4")
    assert [(one.defence, one.shift) for one in (fought(first, line) for line in lines)] == [
        (8, 0),
        (4, 0),
        (12, 0),
        (10, -1),
    ]
    assert fought(first, "r1 vs b3").column == "2:1"  # 4:1 is the last column, and then the shift counts


def test_an_assault_is_weighed_unit_by_unit(fight):
    rules = """[[assault]]\nacross = "slope"\nbut = "gun"\ntimes = 0.5
    [[assault]]\nunits = "gun"\nbeside = "foot"\nshift = 1\n""" + table(more='rounding = "up"')
    slopes = "0302 0303 slope, 0303 0304 slope, 0402 0303 slope"
    first = fight(rules, "r1 0302 3-3-3, r2 0304, r3 0402 gun, b1 0303", "", slopes)
    found = [fought(first, f"{units} vs b1") for units in ("r1", "r2", "r3", "r1 r3")]
    assert [(one.attack, one.shift) for one in found] == [(2, 0), (4, 0), (4, 0), (6, 1)]


def test_every_contact_must_be_fought_and_none_stranded(fight):
    first = fight(
        '[compulsory]\nrules = { stranded = "C6" }\nignore = "gun"',
        "r1 0302, r2 0304, b1 0303, b2 0401, b3 0305 gun",
    )
    play(
        first,
        """end ! compulsory; attack r1 r2 vs b1 roll 1 ! C6; attack r1 vs b1 b2 roll 1 ! C6
        attack r1 vs b2 roll 1; end ! compulsory; attack r2 vs b1 roll 1; end""",
    )


def test_a_duty_that_no_attack_can_meet_lapses(fight):
    play(fight("[compulsory]" + table(more='below = "refused"'), "r1 0302 1-1-1, b1 0303"), "end")


def test_stacks_fight_together(fight):
    units = "r1 0302, r2 0302, b1 0303, b2 0303"
    play(fight("[together]", units), "attack r1 vs b1 roll 1 ! together; attack r1 vs b1 b2 roll 1")
    first = fight("[together]\nattack = true", units)
    assert [line for line in first.moves() if "attack" in line] == ["red attack r1 r2 vs b1 b2"]
    play(first, "attack r1 vs b1 b2 roll 1 ! together")


@pytest.mark.parametrize(
    ("target", "woods", "rule"),
    [
        ("0303", "0202 0402", None),
        ("0303", "0302", "sight"),
        ("0402", "0302", None),  # along a hexside, with one of its hexes open
        ("0402", "0302 0401", "sight"),
        ("0403", "0402", "sight"),
        ("0403", "0303 0403 0301", None),
        ("0305", "", "bombardment"),
    ],
)
def test_guns_fire_within_range_and_sight(fight, target, woods, rule):
    rules = (
        '[[bombardment]]\nunits = "gun"\ndistance = [2, 3]\nblocked_by = "woods"\nrules = { sight = "sight" }'
    )
    first = fight(rules, f"r1 0301 gun, b1 {target}", f"woods {woods}")
    assert [violation.rule for violation in first.why("red attack r1 vs b1")] == [rule] * bool(rule)
    assert ("red attack r1 vs b1" in first.moves()) == (not rule)


def test_guns_are_unharmed_and_may_share_a_retreat(fight):
    guns = '[[bombardment]]\nunits = "gun"\ndistance = 2\nmay_retreat = true\none_defender = true\n'
    units = "r1 0301 gun, r2 0403, r3 0304 gun, b1 0303, b2 0402"
    assert play(fight(guns + KILL, units), "attack r1 r2 vs b1 roll 2").state.eliminated == {"r2"}
    first = fight(guns + RETREATS + DR_AR, units)
    last = play(
        first,
        """attack r1 r2 vs b1 b2 roll 1 ! bombardment; attack r3 vs b2 roll 1 ! bombardment
        attack r1 r2 vs b1 roll 2; retreat r1 0201 ! retreat; retreat r2 0504""",
    )
    play(last, "retreat r1 0201; end")
    play(last, "end")


def test_fire_across_a_river_helps_the_defender(fight):
    rules = '[[bombardment]]\nunits = "gun"\ndistance = 2\n[[defence]]\nfire_across = "river"\ntimes = 2'
    first = fight(rules, "r1 0301 gun, r2 0305 gun, r3 0403, b1 0303", "", "0301 0302 river")
    assert [fought(first, f"{units} vs b1").defence for units in ("r1", "r1 r2", "r1 r3")] == [8, 4, 4]


def test_a_unit_that_has_retreated_may_be_bombarded_again(fight):
    rules = (
        f'[shaken]\nbombarded_again = true\n[[bombardment]]\nunits = "gun"\ndistance = 2\n{RETREATS}{DR_AR}'
    )
    last = play(fight(rules, "r1 0302, r2 0306 gun, b1 0303"), "attack r1 vs b1 roll 1; blue retreat b1 0304")
    assert (fought(last, "r2 vs b1").defence, fought(last, "r2 vs b1").column) == (0, "3:1")


def test_an_exchange_is_paid_in_printed_strength(fight):
    units = "r1 0302 2-9-4, r2 0304 3-9-4, r3 0402 5-9-4, b1 0303 1-4-4"
    rules = '[[defence]]\nhexes = "clear"\ntimes = 2\n[exchange]\n{}' + table("exchange")
    owing = play(fight(rules.format(""), units), "attack r1 r2 r3 vs b1 roll 1")
    assert owing.state.eliminated == {"b1"}
    play(
        owing,
        """end ! exchange; lose r1 ! exchange; lose r2 r2 ! exchange; blue lose r3 ! exchange
        lose r1 r3; end""",
    )
    owing = play(fight(rules.format("overpay = false"), units), "attack r1 r2 r3 vs b1 roll 1")
    assert sorted(owing.moves()) == ["red lose r1 r2", "red lose r3"]
    play(
        fight(rules.format(""), units), "attack r1 vs b1 roll 1; end ! exchange; lose r1; lose r2 ! exchange"
    )


def test_in_an_exchange_the_weaker_force_may_go(fight):
    first = fight(
        '[exchange]\neliminated = "weaker"' + table("exchange"), "r1 0302, r2 0304 3-3-3, b1 0303, b2 0402"
    )
    assert play(first, "attack r1 vs b1 roll 1; end").state.eliminated == {"r1", "b1"}
    assert play(first, "attack r1 vs b1 b2 roll 1; blue lose b2").state.eliminated == {"r1", "b2"}


def test_a_result_may_touch_one_type(fight):
    first = fight(table("eliminate defending gun"), "r1 0302, b1 0303, b2 0303 gun")
    assert play(first, "attack r1 vs b1 b2 roll 1").state.eliminated == {"b2"}


def test_steps_are_lost_by_their_owners_choice(fight):
    rules = "[steps]" + table("reduce defenders", "reduce defenders 2", "reduce defenders 3")
    first = fight(rules, "r1 0302, b1 0303 4-4-4 2-1-3, b2 0303")
    alone = play(first, "attack r1 vs b1 roll 1; end")
    assert (alone.state.factors("b1"), alone.game.report(alone.state)["position"]["reduced"]) == (
        (2, 1, 3),
        {"b1": 1},
    )
    owing = play(
        first, "attack r1 vs b1 b2 roll 2; end ! steps; blue lose b1 ! steps; blue lose b2 b2 ! steps"
    )
    assert sorted(owing.moves()) == ["blue lose b1 b1", "blue lose b1 b2"]
    assert play(owing, "blue lose b1 b1").state.eliminated == {"b1"}
    assert play(first, "attack r1 vs b1 b2 roll 3").state.eliminated == {"b1", "b2"}


def test_a_retreat_avoids_zones_and_full_hexes(fight):
    owing = play(fight(RETREATS + DR_AR, "r1 0302, b1 0303, b2 0304"), "attack r1 vs b1 roll 1")
    assert sorted(owing.moves()) == ["blue retreat b1 0203", "blue retreat b1 0403"]
    play(
        owing,
        """end ! retreat; retreat b1 0203 ! retreat; blue retreat b1 0402 ! zones
        blue retreat b1 0304 ! retreat; blue retreat b1 0302 ! movement
        blue retreat b2 0305 ! retreat; blue retreat b1 0204 ! retreat""",
    )
    theirs = fight(RETREATS + 'chooser = "opponent"' + DR_AR, "r1 0302, b1 0303")
    play(theirs, "attack r1 vs b1 roll 1; blue retreat b1 0304 ! retreat; retreat b1 0304")


def test_friends_may_cancel_a_zone_and_a_retreat_may_be_long(fight):
    rules = "[zones]\nfriends_cancel = true\n[retreat]" + DR_AR
    owing = play(fight(rules, "r1 0302, r2 0304, b1 0303, b2 0402"), "attack r1 vs b1 roll 4")
    assert sorted(owing.moves()) == ["blue retreat b1 0502", "blue retreat b1 0503"]


def test_a_trapped_unit_is_eliminated_and_the_only_retreat_needs_no_line(fight):
    assert play(
        fight(RETREATS + DR_AR, "r1 0302, r2 0304, b1 0303"), "attack r1 vs b1 roll 1"
    ).state.eliminated == {"b1"}
    first = fight(RETREATS + "[advance]" + DR_AR, "r1 0302, b1 0303, b2 0304, b3 0203")
    last = play(first, "attack r1 vs b1 roll 1; advance r1 0303")
    assert (last.state.units["b1"], last.state.units["r1"]) == ("0403", "0303")


def test_a_chain_of_displacements_must_end_in_an_empty_hex(fight):
    rules = """[displacement]\nspared = "fighters"\nsilenced = "gun"\n[[ban]]\ninto = "woods"
    [[bombardment]]\nunits = "gun"\ndistance = [2, 4]\n"""
    units, woods = "r1 0102, r2 0103 gun, r3 0104, b1 0101, b2 0301", "woods 0202 0203 0204"
    last = play(
        fight(RETREATS + rules + DR_AR, units, woods),
        """attack r1 vs b1 roll 2; retreat r1 0103; retreat r2 0104
        retreat r3 0105; attack r2 vs b2 roll 6 ! displacement""",
    )
    assert [last.state.units[name] for name in ("r1", "r2", "r3")] == ["0103", "0104", "0105"]
    assert play(
        fight(RETREATS + rules + DR_AR, units, woods + " 0105"), "attack r1 vs b1 roll 2"
    ).state.eliminated == {"r1"}


def test_the_longest_on_the_map_is_displaced_and_may_doom_the_newcomer(game):
    rules = "[zones]\n[stacking]\nlimit = 2\n[arrivals]\nonto_friends = true\n[retreat]\n"
    rules += '[[ban]]\ninto = "woods"\n[displacement]\nif_trapped = "eliminated"' + DR_AR
    units, script = (
        "r1 0102, r2 1:0103, r3 0103, b1 0101",
        "enter r2 0103; end; attack r1 vs b1 roll 2; retreat r1 0103",
    )
    assert next(play(game(rules, units, "woods 0202 0203"), script).moves()) == "red retreat r3 0104"
    assert play(game(rules, units, "woods 0202 0203 0104"), script).state.eliminated == {"r1"}


def test_a_unit_flees_from_its_neighbours_and_never_back(fight):
    rules = '[zones]\nwithout = "blue"\n[retreat]\n[flight]\nunits = "gun"\n[[ban]]\ninto = "woods"'
    first = fight(rules, "r1 0102 gun, b1 0201", "woods 0202")
    play(first, "end ! retreat; retreat r1 0103; end")
    assert play(first, "retreat r1 0101").state.eliminated == {"r1"}


def test_winners_advance_within_limits(fight):
    units = "r1 0302, r2 0403, r3 0101, b1 0303, b2 0402, b3 0304"
    won = play(
        fight("[advance]\n[compulsory]" + KILL, units.replace(", b3 0304", "")),
        "attack r1 r2 vs b1 b2 roll 1",
    )
    play(
        won,
        "advance r3 0303 ! advance; advance r1 0202 ! advance; advance r1 0303; advance r2 0303 ! "
        "advance; advance r2 0402",
    )
    play(won, "advance r1 0303; advance r1 0402 ! advance; pass; advance r2 0402 ! advance; end")
    play(
        fight("[advance]\nmost = 1" + KILL, units),
        "attack r1 r2 vs b1 b2 roll 1; advance r1 0303; advance r2 0402 ! advance",
    )
    play(fight("[advance]" + KILL, units), "attack r1 vs b1 roll 2; blue advance b1 0302 ! advance")
    lost = play(fight("[advance]\ndefenders = true" + KILL, units), "attack r1 vs b1 roll 2")
    assert lost.status.actors == ("blue",)
    play(lost, "attack r2 vs b2 roll 6; blue advance b1 0302 ! advance")
    play(lost, "blue advance b1 0302; end")


def test_an_advance_may_follow_the_retreat_or_go_further(fight):
    units, script = "r1 0302, r2 0402 horse, b1 0303", "attack r1 r2 vs b1 roll 4"
    owing = play(fight(RETREATS + "[advance]\nalong_retreat = true" + DR_AR, units), script)
    play(owing, "blue retreat b1 0403 0404 ! retreat; blue retreat b1 0203 0304 ! retreat")
    won = play(owing, "blue retreat b1 0203 0204; advance r1 0304 ! advance; advance r1 0203")
    assert won.events[0].path == ("0302", "0303", "0203")
    fast = fight('[advance]\nfurther = 1\nfast = "horse"' + KILL, units)
    play(
        fast,
        "attack r1 r2 vs b1 roll 1; advance r1 0304 ! advance; advance r2 0305 ! advance; advance r2 0304",
    )


def test_losses_break_an_army_and_win_at_once(game):
    rules = """[[morale]]\nside = "blue"\nlosses = 4\nenemy_shift = 1\n[[exits]]\nhexes = "0101"\n[exchange]
    [[victory]]\nside = "blue"\nwhen = "at once"\nenemy_losses = 4\nsteady = "blue"
    [[victory]]\nside = "red"\nwhen = "at once"\ndemoralised = "blue"\nexited = 1"""
    first = game(
        rules + table("exchange", "eliminate attackers"), "r1 0302, r2 0101, r3 0502, b1 0303, b2 0503"
    )
    assert play(first, "end; attack r1 vs b1 roll 2; end ! turns").status.winners == ("blue",)
    broken = play(first, "end; attack r1 vs b1 roll 1; lose r1")
    assert (broken.status.finished, fought(broken, "r3 vs b2").column) == (False, "2:1")
    assert play(first, "exit r2 0101; end; attack r1 vs b1 roll 1").status.winners == ("red",)


@pytest.mark.parametrize(
    ("line", "winners"), [("move r1 0103", ("red",)), ("move r1 0201", ()), ("move r2 0201", ("blue",))]
)
def test_hexes_decide_after_the_last_turn(game, line, winners):
    rules = '[[victory]]\nside = "red"\nholds = "0102"\nholds_some = "0103-0104"\n'
    rules += '[[victory]]\nside = "blue"\ndenies = "town"'
    first = game(rules, "r1 0101, r2 0102", "town 0102 0103 0104")
    assert play(first, line + "; end; end; blue end; blue end" * 3).status.winners == winners


def scores(position):
    return [score["total"] for score in position.game.report(position.state)["scores"].values()]


def test_a_hex_stays_with_the_last_side_through_it(game):
    rules = (
        '[control]\nfirst.blue = "town"\n[[hex_points]]\nhexes = "town"\npoints = 5\n[[victory]]\nlead = 1'
    )
    first = game(rules, "r1 0101, b1 0806", "town 0102")
    assert scores(play(first, "move r1 0201 0202 0103")) == [0, 5]
    last = play(first, "move r1 0102 0103" + "; end; end; blue end; blue end" * 3)
    assert (scores(last), last.status.winners) == ([5, 0], ("red",))


def test_points_for_exits_may_need_an_open_road(game):
    rules = """[[exits]]\nhexes = "0101"\n[[unit_points]]\nfate = "not exited"\nunits = "gun"\ntimes = 7
    [[unit_points]]\nfate = "exited"\nmeasure = "defence"\ntimes = 10
    road_from = "0101"\nroad_to = "0103"\nalong = "road"
    [[unit_points]]\nfate = "unsupplied"\n[[supply]]\nunits = "r2"\nsources = "0101"\nlength = 2"""
    first = game(rules, "r1 0101 gun, r2 0104, b1 0202", "", "0101 0102 road, 0102 0103 road")
    assert scores(first) == [0, 8]
    gone = play(first, "exit r1 0101; move r2 0103; end; end")
    assert scores(gone) == [40, 0]
    assert scores(play(gone, "blue move b1 0102")) == [0, 1]
