"""Playing steps on a table, and finding those that stand."""

import random

import pytest

from tests.vassal.logs.sample import DATA, TURNS, add, change, move, undo, unit, write_log
from vkit import InputError
from vkit.vassal.codec import nest
from vkit.vassal.logs import Add, Change, Metadata, Move, Player, Remove, Step, Table, read_log, write_save
from vkit.vassal.logs.chain import chain_logs
from vkit.vassal.logs.history import resolve_undo
from vkit.vassal.logs.positions import compare


def step(*commands):
    return Step("a", 1, commands)


def end_of(path):
    log = read_log(path)
    return Table(log.opening).play(log.steps)


def test_a_step_says_what_it_changed():
    log = read_log(TURNS[0])
    table = Table(log.opening)
    changes = [table.apply(one) for one in log.steps]
    (drag,), (hit,) = changes[2].pieces, changes[6].pieces
    assert (drag.piece.name, drag.moved, drag.after.position) == ("Tank", True, ("Main", 128, 95))
    assert (changes[2].mover, changes[6].mover) == (Player("ann", "Red"), None)
    assert (hit.moved, hit.properties) == (False, {"Strength": ("50", "49")})
    assert table.properties["Combat_result"] == "1,2"
    assert len(table.decks["Cards"].contents) == 4


def test_pieces_join_and_leave_stacks():
    table = Table(step(add("1"), add("2"), add("3", x=90), Add("9", "stack", "Main;50;50;1;2")))
    table.apply(step(Move("3", "Main", 50, 50, "1")))
    assert table.piles["9"].contents == ["1", "3", "2"]
    table.apply(step(Move("1", "Main", 7, 7), Remove("2"), Move("9", "Box", 1, 1)))
    assert {id: piece.position for id, piece in table.pieces.items()} == {
        "1": ("Main", 7, 7),
        "3": ("Box", 1, 1),
    }


def test_as_in_the_engine_a_stacked_piece_cannot_move_to_no_map_and_an_unknown_id_does_nothing():
    table = Table(step(add("1"), Add("9", "stack", "Main;50;50;1")))
    assert (
        table.apply(step(Move("1", None, 0, 0), Remove("7"), move("7", 1, 2), change("7", {}, {}))).pieces
        == ()
    )


def test_a_change_sets_only_the_traits_that_it_changes():
    table = Table(step(add("1"), change("1", {}, {"Strength": 7}), change("1", {}, {"Side_Level": 2})))
    assert (table.pieces["1"].properties["Strength"], table.pieces["1"].full_name) == ("7", "Tank (spent)")


def test_a_table_is_saved_and_restored(path):
    table = end_of(TURNS[2])
    table.add(*unit("New"), "Main", 9, 9, {"Strength": "a;b"})
    write_save(path, table.position(), Metadata("Sample"))
    restored = end_of(path)
    assert restored.pieces.keys() == table.pieces.keys()
    assert (compare(table, restored), restored.roster) == ([], table.roster)
    assert restored.decks["Cards"].contents == table.decks["Cards"].contents


def test_an_unknown_property_is_refused():
    with pytest.raises(InputError, match='Did you mean "Strength"'):
        Table().add(*unit("Tank"), "Main", 9, 9, {"Strenght": 1})


def test_the_steps_that_stand_after_undoing_an_undo():
    history = resolve_undo(read_log(DATA / "undone-twice.vlog").steps)
    assert [one.number for one in history.steps] == [1]


@pytest.mark.parametrize("seed", range(10))
def test_undo_takes_steps_back_in_order(path, seed):
    rng, steps, standing = random.Random(seed), [], []
    for number in range(1, 60):
        x = standing[-1][1] if standing else 50
        if standing and rng.random() < 0.4:
            standing.pop()
            steps.append(undo(move("1", x, standing[-1][1] if standing else 50)))
        else:
            standing.append((number, rng.choice([to for to in (50, 60, 70) if to != x])))
            steps.append([move("1", x, standing[-1][1])])
    history = resolve_undo(read_log(write_log(path, [add("1")], *steps)).steps)
    assert [one.number for one in history.steps] == [number for number, _ in standing]


def test_recorded_logs_form_one_run_that_ends_as_the_last_does():
    chain = chain_logs(map(read_log, reversed(TURNS)))
    (run,) = chain.runs
    assert [log.file for log in chain.logs] == list(map(str, TURNS))
    assert compare(run.start().play(run.history.steps), end_of(TURNS[2])) == []
    assert [(undone.step.file, undone.step.number) for undone in run.history.undone] == [(str(TURNS[0]), 4)]


def test_a_position_changed_between_logs_breaks_the_chain(tmp_path):
    first = write_log(tmp_path / "a.vlog", [add("1"), add("2", "Gun")], [move("1", 50, 90)], saved=1)
    second = write_log(tmp_path / "b.vlog", [add("1", x=95)], [move("1", 95, 20)], saved=2)
    _, run = chain_logs(map(read_log, (second, first))).runs
    assert list(map(str, run.differences)) == [
        "Tank was at (90, 50) on Main and is at (95, 50) on Main",
        "Gun is gone; it was at (50, 50) on Main",
    ]


@pytest.mark.parametrize(
    "values", ["01", ["", "a", "b\\c"], ["0", "it's", "'a'", "\\a"], ["0", "a\tb", "\t"]]
)
def test_changes_merge_whatever_their_values_hold(values):
    rng, names = random.Random(1), "ABCD"
    kind = nest([*(f"PROP;{name};false,0,9,false;;" for name in names), "piece;;;;Tank"])
    for _ in range(100):
        now, old, new = (rng.choices(values, k=len(names)) for _ in range(3))
        first, *states = (nest([*own, "Main;1;2;7;0"]) for own in (now, new, old))
        table = Table(step(Add("1", kind, first)))
        changes = table.apply(step(Change("1", *states)))
        merged = [n if a == b else b for n, a, b in zip(now, old, new, strict=True)]
        assert table.pieces["1"].stored == dict(zip(names, merged, strict=True))
        told = {name: pair for one in changes.pieces for name, pair in one.properties.items()}
        assert told == {name: (a, b) for name, a, b in zip(names, now, merged, strict=True) if a != b}
