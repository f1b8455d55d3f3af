"""The referee on logs that Vassal recorded. `tests/engine/test_war_of_kingdoms_logs.py` says what is done."""

import shutil
from pathlib import Path
from random import Random

import pytest

import vkit as library
from vkit.vassal import logs

HERE = Path(__file__).parent
LOGS = HERE / "logs"
EMAIL = sorted((LOGS / "email").iterdir())
EXAMPLES = HERE.parents[3] / "examples" / "war-of-kingdoms"
ATTACK = "red attack E5 F4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9"


def check(name, **how):
    return library.check(LOGS / f"{name}.vlog", **how)


def lines(verdict):
    """The moves, without the units that were drawn at random."""
    steps = (step for step in verdict.history if step.move.action != "draw")
    return [verdict.game.format(verdict.setup, step.move, step.outcome or None) for step in steps]


def found(verdict):
    return [(finding.rule, finding.step) for finding in verdict.findings]


MEANT = {
    "several-drags": ["red move D5 E5", "red move D3 E2", ATTACK],
    "two-at-once": ["red move D5 D6", "red move D3 D4", "red end"],
    "making-way": ["red move D5 D7", "red move D3 D5", "red end"],
    "nothing-meant": ["red move D5 E5", "red end"],
    "stacked-markers": [
        "red fire-arrows D3 F4 roll 1 10 10 10 10 10",
        "red end",
        "blue move F4 G4",
        "blue end",
    ],
    "shifted-deployment": [
        *("red deploy north-3 C5", "red deploy north-4 C4"),
        *("red attack D3 F4 roll 1 10 10 10 10 10", "red move C5 D6"),
    ],
    "undo": ["red move D3 D2", "red build D2 wall E3", "red end"],
    "repeated-undo": ["red move D5 E5", ATTACK],
    "solo": ["red place capital B4", "red end", "blue place capital I4", "blue end", "red end", "blue end"],
    "cancelled-dice": ["red attack D3 F4 roll 1 10 10 10 10 10"],
    "replaced-structure": ["red end"],
    "long-ride": ["red move D5 J1", "blue resign"],
}


@pytest.mark.parametrize("name", MEANT)
def test_untidy_play_is_read_as_it_was_meant(name):
    verdict = check(name)
    assert (verdict.findings, lines(verdict)) == ((), MEANT[name])


FAULTS = {
    "other-side-dragged": ("seat", 1, "Blue's player made the move `red move D5 D8`"),
    "out-of-turn": ("W3.1", 1, "It is red's turn"),
    "other-side-as-solo": ("seat", 3, "Bob plays blue"),
    "edited-strength": (
        "claim",
        1,
        "`F4 strength 5`, but by the rules F4 holds the blue pikes, at strength 6",
    ),
    "edited-gold": ("claim", 1, "`red gold 30`, but by the rules red has 7 gold"),
    "edited-dice": ("dice", 1, "changed by hand, from [] to [1 1 1 2 2 10]"),
    "reused-roll": ("dice", 6, "red's dice [1 1 2 10 10 10], which were rolled for action 1"),
    "removed-piece": ("claim", 1, "`F6 empty`"),
    "raised-from-the-dead": ("claim", 5, "`G4 blue south-1`, but by the rules G4 is empty"),
    "turn-given-back": ("claim", 2, "`active red`, but by the rules blue is active"),
    "chosen-unit": ("edit", 1, "north-5 was taken from its deck by hand"),
    "thinned-deck": ("edit", 1, "north-5 was taken from its deck by hand"),
    "thinned-at-the-start": ("edit", 0, "north-5 was taken from its deck by hand"),
    "fallen-unit-in-its-deck": ("edit", 5, "south-1 was put back in its deck"),
    "seat-left-for-solo": ("seat", 5, "Bob has played blue and red"),
    "resignation-taken-back": ("W9.1", 3, "The game is over"),
    "renewed-structure": ("claim", 9, "`D4 strength 2`, but by the rules D4 holds the wall, at strength 1"),
    "acted-twice": ("W3.6", 5, "cannot act again"),
}


@pytest.mark.parametrize("keep_going", [False, True])
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_once_at_its_step(name, keep_going):
    rule, step, words = FAULTS[name]
    verdict = check(name, keep_going=keep_going)
    assert (verdict.legal, found(verdict)) == (False, [(rule, step)])
    assert words in verdict.findings[0].message


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [("undo-after-dice", "10 10 10 9 9 8", "1 2 3 4 5 5"), ("undo-after-draw", "south-5", "south-4")],
)
def test_undoing_what_was_seen_is_a_warning_with_both_results(name, first, second):
    verdict = check(name)
    (warning,) = verdict.findings
    assert (verdict.legal, warning.rule, warning.severity) == (True, "undo", "warning")
    assert (warning.figures["first"], warning.figures["second"]) == (first, second)
    assert first in warning.message
    assert second in warning.message
    assert " ".join(map(str, verdict.history[-1].outcome[0])) == second


def test_the_referee_stops_at_the_first_slip_or_keeps_going():
    assert found(check("three-slips")) == [("W4.1", 2)]
    verdict = check("three-slips", keep_going=True)
    assert found(verdict) == [("W4.1", 2), ("claim", 6), ("W3.4", 10)]
    assert (verdict.state.turn, verdict.state.gold["blue"]) == (5, 1)
    assert verdict.state.pieces["J1"].id == "north-2"


def test_play_resumed_in_vassal_from_the_last_legal_position(vkit, tmp_path):
    last_legal, resumed = check("three-slips").state, check("resumed")
    assert (resumed.findings, resumed.start) == ((), last_legal)
    assert vkit("save", LOGS / "three-slips.vlog", "-o", save := tmp_path / "again.vsav").exit_code == 0
    assert library.check(save).state == last_legal


@pytest.mark.parametrize("seed", range(3))
def test_a_chain_is_judged_in_any_order_and_repeated_steps_count_once(seed):
    """The fourth log repeats the third. The sixth repeats the fifth, and watches its attack twice."""
    verdict = library.check(*Random(seed).sample(EMAIL, len(EMAIL)))
    assert verdict.files == tuple(map(str, EMAIL))
    assert (verdict.legal, found(verdict)) == (True, [("chain", 7)])  # Vassal wrote that attack only in part
    assert lines(verdict) == [
        *("red place capital C4", "red place village A4", "red end"),
        *("blue place capital H4", "blue place barracks J4", "blue end"),
        *("red deploy north-1 D4", "red deploy north-2 D3", "red end"),
        *("blue deploy south-1 G4", "blue deploy south-2 G5", "blue end"),
        *("red move D4 F4", "red attack F4 G4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9", "red end"),
        *("blue attack G5 F4 roll 1 10 10 10 10 10 vs 9 9 9 9 9", "blue end"),
    ]
    assert not any("could not be checked" in note for note in verdict.notes)


def test_a_folder_is_sorted_into_games(vkit, tmp_path):
    for number, log in enumerate([*reversed(EMAIL), LOGS / "edited-gold.vlog", LOGS / "undo.vlog"]):
        shutil.copy(log, tmp_path / f"{number}.vlog")
    result = vkit("check", tmp_path)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (
        1,
        "3 games: 2 legal, 1 illegal, 0 unreadable.",
    )


@pytest.mark.parametrize("count", range(1, len(EMAIL)))
def test_a_chain_may_stop_after_any_log(count):
    assert library.check(*EMAIL[:count]).findings == ()


def test_a_missing_log_is_found_and_names_the_pieces():
    (finding,) = library.check(EMAIL[0], *EMAIL[2:5], keep_going=True).findings
    assert (finding.rule, finding.file, finding.step) == ("chain", str(EMAIL[2]), 0)
    assert "a blue capital has appeared at H4" in finding.message
    assert "versions" not in finding.message


def test_a_log_is_not_missed_if_the_next_repeats_it():
    assert lines(library.check(*EMAIL[:2], *EMAIL[3:])) == lines(library.check(*EMAIL))


def test_a_position_changed_between_logs_names_the_piece():
    (finding,) = library.check(*EMAIL[:5], LOGS / "6-changed.vlog").findings
    assert (finding.rule, finding.figures["differences"]) == (
        "chain",
        [
            "the red cavalry north-1 was at F4 and is at D1",
            "the red cavalry north-1 at D1 had strength 5 and has 4",
        ],
    )


def test_a_piece_put_back_between_logs_is_no_change():
    assert library.check(*EMAIL[:5], LOGS / "6-tidied.vlog").findings == ()


def test_trifles_between_logs_neither_repeat_the_cities_nor_cut_a_move_in_two(tmp_path):
    verdict = library.check(LOGS / "trifles")
    assert (verdict.findings, lines(verdict)) == (
        (),
        [
            *("red place capital C4", "red end", "blue place capital H4", "blue end"),
            *("red deploy north-1 D4", "red end", "blue end", "red move D4 F4"),
        ],
    )
    library.transcribe(LOGS / "trifles", output=(record := tmp_path / "trifles.game"))
    assert library.check(record).state == verdict.state


def test_a_move_that_was_watched_again_is_no_finding_in_a_later_log():
    verdict = library.check(LOGS / "watched-again")
    assert (verdict.findings, lines(verdict)) == (
        (),
        ["red move D5 E5", "red end", "blue end", "red move E5 E6"],
    )


def test_a_player_with_a_new_password_gets_one_warning():
    verdict = check("new-password")
    assert (verdict.legal, found(verdict)) == (True, [("seat", 2)])
    assert lines(verdict) == ["red move D5 E5", "red end"]
    assert "Somebody called Ann made the move `red move D5 E5` as Solo" in verdict.findings[0].message


def test_a_log_from_mid_game_is_judged_from_its_opening_and_says_so():
    verdict = library.check(EMAIL[4])
    assert (verdict.findings, verdict.start) == ((), library.check(*EMAIL[:4]).state)
    assert any("could not be checked" in note for note in verdict.notes)


def test_a_game_is_judged_under_the_users_rules_that_it_was_played_under():
    """The ride takes 7 movement points, which only the user's rules give to cavalry."""
    verdict = check("long-ride")
    assert (verdict.legal, verdict.winners) == (True, ("red",))
    assert verdict.setup.figures.map.distance("D5", "J1") == 7
    assert any("small.toml" in note for note in verdict.notes)


@pytest.mark.parametrize(
    ("log", "agreed", "rules"),
    [
        (LOGS / "long-ride.vlog", HERE / "small.toml", []),
        (LOGS / "long-ride.vlog", "prototype", ["rules"]),
        (EXAMPLES / "illegal-move.vlog", "prototype", ["W4.1"]),
        (EXAMPLES / "illegal-move.vlog", "revised", ["rules"]),
    ],
)
def test_a_referee_insists_on_the_agreed_rules(log, agreed, rules):
    assert [finding.rule for finding in library.check(log, rules=agreed).findings] == rules


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (LOGS / "later-layout.vlog", "unknown version of the War of Kingdoms module"),
        (LOGS / "later-ruleset.vlog", '"third" is an unknown ruleset'),
        (EXAMPLES.parent / "logs" / "turn-1.vlog", "vkit did not build"),
    ],
)
def test_a_log_that_cannot_be_judged_is_named_as_such(vkit, log, words):
    result = vkit("check", log)
    assert result.exit_code == 2
    assert words in result.stderr


def test_the_whole_game_is_legal_and_so_is_its_transcript(tmp_path):
    verdict = library.check(EXAMPLES / "whole-game.vlog")
    assert (verdict.findings, verdict.notes, verdict.finished) == ((), (), True)
    assert verdict.history[-1].events[-1].how == "capital"
    library.transcribe(EXAMPLES / "whole-game.vlog", output=tmp_path / "whole.game")
    assert library.check(tmp_path / "whole.game").state == verdict.state


@pytest.mark.parametrize("name", ["three-slips", "edited-strength", "shifted-deployment"])
def test_a_transcript_gets_the_verdict_of_its_log(name, tmp_path):
    text = library.transcribe(LOGS / f"{name}.vlog", output=(record := tmp_path / "log.game"))
    typed, played = library.check(record), check(name)
    assert [one.message for one in typed.findings] == [one.message for one in played.findings]
    assert typed.state == played.state
    assert "secret" not in text  # every password has this word


def rewritten(name, path, change):
    """A fixture whose steps' commands have passed through `change`, as in a file that was tampered with."""
    log = logs.read_log(LOGS / f"{name}.vlog")
    logs.write_save(path, log.opening.commands, log.metadata, [map(change, s.commands) for s in log.steps])
    return path


def restamped(old, new):
    def change(command):
        if isinstance(command, logs.SetProperty) and command.name == "Stamp":
            return logs.SetProperty("Stamp", command.new.replace(old, new), command.old)
        return command

    return change


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("1|Red|", "0|Red|", "dice"),
        ("|Red|", "|Blue|", "seat"),
        ("1 2 10 10 10 10|", "1 2 1 10 10 10|", "claim"),
        ("1 2 10 10 10 10|", "1 2|", "W5.3"),
        ("|attack|", "|dance|", "edit"),
        ("|", ";", "edit"),
    ],
)
def test_a_forged_stamp_is_found(tmp_path, old, new, rule):
    forged = rewritten("several-drags", tmp_path / "forged.vlog", restamped(old, new))
    assert [finding.rule for finding in library.check(forged).findings] == [rule]


@pytest.mark.parametrize("seed", range(25))
def test_a_damaged_log_gets_a_verdict_or_a_message(tmp_path, seed):
    rng = Random(seed)
    junk = ["", "0", "-1", "3", "99999999999999999999", "x", "over", "army", "1|Red|1|attack||||", "٣"]

    def damage(command):
        if rng.random() > 0.15:
            return command
        match command:
            case logs.SetProperty():
                return logs.SetProperty(command.name, rng.choice(junk), command.old)
            case logs.Change():
                fields = command.new.split("\t")
                index = rng.randrange(len(fields))
                fields[index] = rng.choice(junk) + "\\" * fields[index].count("\\")
                return logs.Change(command.id, "\t".join(fields).rstrip("\\"), command.old)
            case logs.Move():
                return logs.Remove(command.id)
        return command

    name = rng.choice(["three-slips", "solo", "stacked-markers", "shifted-deployment"])
    try:
        verdict = library.check(rewritten(name, tmp_path / "damaged.vlog", damage), keep_going=True)
    except library.InputError as error:
        assert "cannot be used" in error.cause
    else:
        assert verdict.to_json(explain=True)["legal"] == (not verdict.findings)
