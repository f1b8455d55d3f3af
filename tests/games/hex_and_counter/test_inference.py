"""Judging logs of modules that vkit did not make."""

import json
import os
import shutil

import pytest

import vkit as api
from tests.games.hex_and_counter import habits
from vkit.base import limits
from vkit.games.hex_and_counter.rules.state import Move
from vkit.vassal import components as c
from vkit.vassal import logs


class Club:
    """A game folder, its plain module, and a folder for each game's logs."""

    def __init__(self, top, name):
        self.top, self.position = top, habits.bound(top / "game", name)
        self.figures = self.position.setup.figures
        self.module = habits.plain_module(self.figures)
        self.module.write(top / "plain.vmod")
        self.how = {"game": top / "game", "module": top / "plain.vmod"}
        self.flags = ["--game", top / "game", "--module", top / "plain.vmod"]

    def record(self, gestures, solo=False):
        folder = self.top / f"logs{len(list(self.top.iterdir()))}"
        habits.record(self.figures, self.module, gestures, folder, solo)
        return folder

    def judge(self, gestures, solo=False):
        return api.check(self.record(gestures, solo), keep_going=True, **self.how)


@pytest.fixture(scope="module")
def kassala(tmp_path_factory):
    return Club(tmp_path_factory.mktemp("kassala"), "kassala")


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return Club(tmp_path_factory.mktemp("starter"), "hex-and-counter")


MOSLEM, CHRISTIAN = ("log", "moslem"), ("log", "christian")
REPLY = [CHRISTIAN, ("drag", "208", "0408")]
CHARGE = [MOSLEM, ("drag", "103", "0304")]  # 3, less 1 for the trench, against the 4 and 1 in Udaka


def found(verdict):
    return [(one.severity, one.rule, os.path.basename(one.file), one.step) for one in verdict.findings]


@pytest.mark.parametrize(("seed", "solo"), [(1, False), (2, False), (3, True)])
@pytest.mark.parametrize("name", ["kassala", "starter"])
def test_an_honest_game_is_read_as_it_was_played(request, name, seed, solo):
    club = request.getfixturevalue(name)
    gestures, end, _ = habits.script(club.position, seed, turns=4)
    verdict = club.judge(gestures, solo)
    assert found(verdict) == []
    assert (verdict.state.units, verdict.state.lost) == (end.units, end.lost)
    assert solo or verdict.state.turn == end.turn


@pytest.mark.parametrize(
    ("gestures", "rule", "step", "words"),
    [
        ([MOSLEM, ("drag", "101", "0106")], "K2.1", 1, "has 2 movement points"),
        ([MOSLEM, ("drag", "101", "0104"), MOSLEM, ("drag", "101", "0106")], "K2.1", 1, "costs 3"),
        ([MOSLEM, ("drag", "101", "0202")], "K2.5", 1, "cannot stop in 0202"),
        ([MOSLEM, ("drag", "101", "0104"), ("drag", "208", "0608")], "K1.3", 2, "moved from 0508 to 0608"),
        ([MOSLEM, ("drag", "101", "0104"), ("delete", "207")], "K1.3", 2, "taken off the map"),
        (CHARGE, "K3.1", 1, "had to attack"),
        (
            [*CHARGE, ("roll", 6)],
            "K4.2",
            2,
            "a 6 is AE, eliminate attackers. But Moslem_Infantry_3-2_Nubian (103) is",
        ),
        ([*CHARGE, ("roll", 6), ("delete", "103"), ("roll", 1)], "K3.2", 4, "belongs to no attack"),
        (
            [*CHARGE, ("roll", 6), ("delete", "103"), ("drag", "101", "0104")],
            "K4.5",
            4,
            "after the first roll",
        ),
    ],
)
def test_an_offence_is_named_with_its_rule_and_step(kassala, gestures, rule, step, words):
    verdict = kassala.judge([*gestures, *REPLY])
    first = verdict.findings[0]
    assert (first.severity, first.rule, first.step) == ("error", rule, step)
    assert words in first.message


def test_moves_may_be_dragged_in_an_order_that_is_not_legal(kassala):
    verdict = kassala.judge([MOSLEM, ("drag", "102", "0103"), ("drag", "101", "0104"), *REPLY])
    assert (found(verdict), verdict.history[0].move) == ([], Move("moslem", "move", ("101",), ("0104",)))


def test_a_loss_may_be_left_to_the_opponent_and_is_open_until_then(kassala):
    assert found(kassala.judge([*CHARGE, ("roll", 6), CHRISTIAN, ("delete", "103"), *REPLY[1:]])) == []
    assert found(kassala.judge([*CHARGE, ("roll", 6)])) == [("unsure", "reading", "001.vlog", 2)]


def test_a_stray_roll_is_only_warned_of(kassala):
    assert found(kassala.judge([MOSLEM, ("roll", 3), *REPLY])) == [("warning", "dice", "001.vlog", 1)]


def test_a_search_that_runs_out_is_unsure_and_never_legal(kassala, monkeypatch, vkit):
    monkeypatch.setattr(limits, "INFERENCE_MOVES", 0)
    folder = kassala.record([*CHARGE, ("roll", 6), ("delete", "103"), *REPLY])
    assert found(api.check(folder, **kassala.how))[0][:2] == ("unsure", "reading")
    assert [vkit("check", folder, *kassala.flags, *more).exit_code for more in ([], ["--strict"])] == [0, 1]
    assert ": legal as far as vkit can tell." in vkit("check", folder, *kassala.flags).stdout


@pytest.mark.parametrize(("to", "severity"), [("0104", "warning"), ("0106", "error")])
def test_a_move_before_the_log_began_is_judged_too(kassala, to, severity):
    folder = kassala.record(
        [MOSLEM, ("say", "Hello"), *REPLY, MOSLEM, ("drag", "101", to), MOSLEM, ("drag", "102", "0201")]
    )
    (folder / "003.vlog").unlink()
    assert [one[::2] for one in found(api.check(folder, **kassala.how))] == [(severity, "004.vlog")]


def test_logs_that_begin_in_mid_game_are_partial(kassala):
    folder = kassala.record([MOSLEM, ("drag", "101", "0104"), *REPLY])
    (folder / "001.vlog").unlink()
    verdict = api.check(folder, **kassala.how)
    assert (verdict.partial, found(verdict)) == (True, [("unsure", "opening", "002.vlog", 0)])


@pytest.mark.parametrize(("name", "seed", "lost"), [("starter", 1, 2), ("starter", 2, 5), ("kassala", 2, 9)])
def test_an_honest_game_without_its_first_logs_accuses_nobody(request, name, seed, lost):
    club = request.getfixturevalue(name)
    folder = club.record(habits.script(club.position, seed, turns=6)[0])
    verdict = api.check(*sorted(folder.iterdir())[lost:], **club.how)
    assert (verdict.legal, verdict.partial) == (True, True)


@pytest.mark.parametrize(("name", "seed", "lost"), [("starter", 1, 2), ("starter", 1, 7), ("kassala", 2, 5)])
def test_an_error_beside_a_missing_log_names_the_gap(request, name, seed, lost):
    club = request.getfixturevalue(name)
    folder = club.record(habits.script(club.position, seed, turns=5)[0])
    (folder / f"{lost:03}.vlog").unlink()
    gap = f"A log may be missing: {lost + 1:03}.vlog does not start where {lost - 1:03}.vlog ends."
    assert api.check(folder, **club.how).findings[-1].message.endswith(gap)


def test_an_offence_after_a_guessed_opening_is_still_named(kassala):
    folder = kassala.record([MOSLEM, ("drag", "101", "0104"), *REPLY, MOSLEM, ("drag", "101", "0208")])
    (folder / "001.vlog").unlink()
    assert found(api.check(folder, **kassala.how))[1:] == [("unsure", "K2.2", "003.vlog", 1)]


def test_a_copy_of_a_unit_is_an_offence_unless_it_replaces_one(kassala):
    folder = kassala.record([MOSLEM, ("say", "Hello"), *REPLY])
    log = logs.read_log(folder / "001.vlog")
    old = next(
        piece for piece in logs.Table(log.opening).pieces.values() if piece.name.endswith("4-2_Turkish")
    )
    (folder / "002.vlog").unlink()
    for steps, findings in (([], ["K1.3"]), ([[logs.Remove(old.id)]], [])):
        logs.write_save(
            log.file, log.opening.commands, log.metadata, [[logs.Add("copy", old.type, old.state)], *steps]
        )
        assert [one.rule for one in api.check(folder, **kassala.how).findings] == findings


def test_of_namesakes_in_the_box_any_may_be_the_first_to_arrive(tmp_path):
    habits.bound(tmp_path / "game", "hex-and-counter")
    roster = tmp_path / "game" / "units.csv"
    roster.write_text(roster.read_text().replace("Pioneers", "Hussars"))  # b8 is due a turn after b7
    figures = api.start(str(tmp_path / "game")).setup.figures
    module = habits.plain_module(figures)
    module.write(tmp_path / "plain.vmod")
    turns = [("blue", "b1", "0504"), ("red", "r4", "1004"), ("blue", "b8", "0105"), ("red", "r4", "1005")]
    gestures = [one for side, *drag in turns for one in (("log", side), ("drag", *drag))]
    habits.record(figures, module, gestures, tmp_path / "logs")
    verdict = api.check(tmp_path / "logs", game=tmp_path / "game", module=tmp_path / "plain.vmod")
    assert (found(verdict), verdict.state.units["b7"]) == ([], "0105")


def test_a_disputed_game_goes_through_every_command(kassala, vkit, tmp_path):
    folder = kassala.record(
        [
            MOSLEM,
            ("drag", "101", "0106"),
            ("say", "Too far?"),
            CHRISTIAN,
            ("drag", "208", "0608"),
            MOSLEM,
            ("drag", "101", "0105"),
        ]
    )
    result = vkit("check", folder, *kassala.flags, "--json")
    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["rule"]) == (1, "K2.1")
    assert "--game" in vkit("check", folder, *kassala.flags).stdout.splitlines()[1]
    assert vkit("transcribe", folder, *kassala.flags, "-o", tmp_path / "a.game").exit_code == 0
    typed, logged = (
        api.check(tmp_path / "a.game", keep_going=True),
        api.check(folder, keep_going=True, **kassala.how),
    )
    assert ([one.rule for one in typed.findings], typed.state.units) == (["K2.1"], logged.state.units)
    assert vkit("accept", folder, finding["id"], "--why", "Agreed", *kassala.flags).exit_code == 0
    after = json.loads(vkit("check", folder, *kassala.flags, "--json").stdout)
    assert (after["legal"], after["findings"][0]["severity"], after["position"]["units"]["101"]) == (
        True,
        "accepted",
        "0105",
    )
    assert "Ann" in vkit("standings", folder, *kassala.flags).stdout
    assert vkit("replay", folder, *kassala.flags, "-o", tmp_path / "a.html").exit_code == 0
    assert (tmp_path / "a.html").stat().st_size > 10_000


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'map = "Field"',
            'map = "Feld"',
            r'game.toml:\d+: module.map: .*no map "Feld". Did you mean "Field"',
        ),
        ('dice = "Dice"', 'dice = "2d6"', "no dice button"),
        (
            'dice = "Dice"',
            'dice = "Dice"\npieces = { 101 = "Nubians" }',
            'no piece "Nubians", for the unit 101',
        ),
        ("Step_Level", "Side_Level", 'has the property "Side_Level"'),
        ("centres = { 01", "centres = { 77", "not a hex of terrain.csv"),
        ("{ Step_Level = 2 }", "{}", "a property for each step"),
        ('dice = "Dice"', 'dice = "Dice"\nboxes = ["Dead Pile"]', 'no zone or region "Dead Pile"'),
        ("centres = ", "# ", "no unit stands on a hex"),
        ("[module]", "[scenarios.x]\n[scenarios.x.module]", "module"),
    ],
)
def test_a_binding_that_does_not_fit_is_refused(kassala, tmp_path, old, new, message):
    rules = shutil.copytree(kassala.top / "game", tmp_path / "game") / "game.toml"
    rules.write_text(rules.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(api.InputError, match=message):
        api.check(kassala.record(REPLY), game=rules.parent, module=kassala.how["module"])


@pytest.mark.parametrize("lost", [None, "001.vlog"], ids=["from the set-up", "from mid-game"])
@pytest.mark.parametrize(
    ("pieces", "message"),
    [
        ('106 = "Moslem_Cavalry_3-3_Arab"', 'unit 106 .* has "Moslem_Cavalry_4-3_Turkish" in 0401'),
        ('208 = "Game turn"', 'unit 208 .* has "Christian_Cavalry_2-3_Native" in 0508'),
        (
            '104 = "Moslem_Cavalry_4-3_Turkish", 106 = "Moslem_Infantry_4-2_Turkish"',
            'unit 104 .* has "Moslem_Infantry_4-2_Turkish" in 0302',
        ),
    ],
)
def test_a_unit_with_another_pieces_name_accuses_nobody(kassala, tmp_path, pieces, message, lost):
    rules = shutil.copytree(kassala.top / "game", tmp_path / "game") / "game.toml"
    rules.write_text(f"{rules.read_text('utf-8')}pieces = {{ {pieces} }}", "utf-8")
    folder = kassala.record([MOSLEM, ("drag", "101", "0104"), *REPLY])
    if lost:
        (folder / lost).unlink()
    with pytest.raises(api.InputError, match=message):
        api.check(folder, game=rules.parent, module=kassala.how["module"])


def test_units_that_changed_places_before_the_first_log_are_no_fault_of_the_binding(kassala):
    folder = kassala.record([MOSLEM, ("drag", "104", "0401"), ("drag", "106", "0302"), *REPLY])
    (folder / "001.vlog").unlink()
    assert found(api.check(folder, **kassala.how)) == [("unsure", "opening", "002.vlog", 0)]


def without_unit(club, folder, id):
    roster = shutil.copytree(club.top / "game", folder) / "units.csv"
    rows = roster.read_text("utf-8").splitlines(keepends=True)
    roster.write_text("".join(row for row in rows if not row.startswith(f"{id},")), "utf-8")
    return {**club.how, "game": folder}


def test_a_namesake_that_has_no_row_accuses_nobody(kassala, tmp_path):
    with pytest.raises(api.InputError, match=r"more pieces called .Moslem_Infantry_3-2_Nubian"):
        api.check(kassala.record(REPLY), **without_unit(kassala, tmp_path / "game", "101"))


def test_a_piece_that_was_not_followed_is_named(kassala, tmp_path):
    folder = kassala.record([MOSLEM, ("drag", "106", "0106"), *REPLY])
    notes = api.check(folder, **without_unit(kassala, tmp_path / "game", "106")).notes
    assert any("not followed: Moslem_Cavalry_4-3_Turkish." in note for note in notes)
    assert not any("not followed" in note for note in api.check(folder, **kassala.how).notes)


def test_players_who_sit_in_each_others_seats_are_not_accused(kassala, tmp_path):
    rules = shutil.copytree(kassala.top / "game", tmp_path / "game") / "game.toml"
    seats = 'seats = { moslem = "Christian", christian = "Moslem" }'
    rules.write_text(rules.read_text("utf-8") + seats, "utf-8")
    logs = kassala.record([MOSLEM, ("drag", "101", "0104"), *REPLY])
    assert found(api.check(logs, game=rules.parent, module=kassala.how["module"])) == []


def test_centres_with_the_names_of_their_neighbours_accuse_nobody(kassala, tmp_path):
    rules = shutil.copytree(kassala.top / "game", tmp_path / "game") / "game.toml"
    first, last = (list(habits.centre(kassala.figures, at)) for at in ("0102", "0806"))
    kept = rules.read_text("utf-8").partition("centres = ")[0]
    rules.write_text(f"{kept}centres = {{ 0103 = {first}, 0807 = {last} }}", "utf-8")
    with pytest.raises(api.InputError, match="centres: every unit is off its set-up by the same step"):
        api.check(kassala.record(REPLY), game=rules.parent, module=kassala.how["module"])


@pytest.mark.parametrize(
    ("field", "value", "rolled"), [("sides", 10, "1d10"), ("count", 2, "2d6"), ("add_to_each", -1, "1d6-1")]
)
def test_a_button_with_other_dice_than_the_table_is_refused(kassala, tmp_path, field, value, rolled):
    module = habits.plain_module(kassala.figures)
    setattr(module.find(c.DiceButton), field, value)
    module.write(tmp_path / "other.vmod")
    with pytest.raises(api.InputError, match=f"module.dice: this button rolls {rolled}, but .* 1d6;"):
        api.check(kassala.record(REPLY), game=kassala.how["game"], module=tmp_path / "other.vmod")


def test_two_sides_cannot_have_one_seat(kassala, tmp_path):
    rules = shutil.copytree(kassala.top / "game", tmp_path / "game") / "game.toml"
    seat = kassala.module.find(c.Side).name
    seats = f'seats = {{ moslem = "{seat}", christian = "{seat}" }}'
    rules.write_text(f"{rules.read_text('utf-8')}{seats}", "utf-8")
    with pytest.raises(api.InputError, match="seats: two sides have the same seat"):
        api.check(kassala.record(REPLY), game=rules.parent, module=kassala.how["module"])


@pytest.mark.parametrize("case", [f"{number:02}" for number in range(1, 25)])
def test_games_on_the_published_module(shared, case):
    top = shared / "hex" / "kassala"
    truth = json.loads((top / "logs" / "truth.json").read_text("utf-8"))[case]
    verdict = api.check(top / "logs" / case, game="kassala", module=top / "kassala.vmod", keep_going=True)
    if truth["legal"]:
        shown = (found(verdict), verdict.finished, list(verdict.winners), verdict.state.units)
        assert shown == ([], truth["finished"], truth["winners"], truth["units"])
    else:
        ((*where, step),) = found(verdict)
        assert where == ["error", truth["rule"], truth["file"]]
        assert truth["steps"][0] <= step <= truth["steps"][1]
