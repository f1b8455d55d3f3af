"""The harness itself, on a module and a log that other people made."""

import pytest

from vkit.vassal.engine import EngineError, Refused


@pytest.fixture(scope="module")
def engine(vassal, shared):
    return vassal(shared / "corpus/modules/tour.mod")


@pytest.fixture
def tank(engine, shared):
    """A piece on the table at the end of the tour."""
    engine.load(shared / "corpus/games/tour-tour.log")
    assert engine.step() == 114
    return find(engine, engine.place("Jagd Pz Tiger", 300, 300, "Main Map"))


def find(engine, piece):
    return next(found for found in engine.pieces() if found.id == piece)


def test_every_slot_builds(engine):
    assert [slot["built"] for slot in engine.slots()] == [True] * 21


def test_a_drag_from_a_deck_draws_a_card(engine, tank):
    card = find(engine, engine.drag(engine.decks()["Cards"], 500, 300, "Main Map"))
    assert (card.map, card.deck) == ("Main Map", None)


def test_a_recorded_drag_snaps_and_replays(engine, tank, tmp_path):
    engine.begin_log(tmp_path / "turn.vlog")
    engine.drag(tank, 401, 203)
    engine.say("Your move, Zoë")
    engine.end_log()
    moved = find(engine, tank.id)
    assert engine.locations([(401, 203)], "Main Map") == [
        {"name": moved.location, "x": moved.x, "y": moved.y}
    ]

    engine.load(tmp_path / "turn.vlog", "another")
    assert find(engine, tank.id) == tank
    assert engine.step() == 2
    assert find(engine, tank.id) == moved
    assert engine.chat()[-1].endswith("Your move, Zoë")


def test_menus_offer_only_their_items_and_undo_reverts(engine, tank):
    with pytest.raises(Refused, match="the menu offers"):
        engine.choose(tank, "Loop the loop")
    count = len(engine.pieces())
    engine.choose(tank, "Clone")
    assert len(engine.pieces()) == count + 1
    engine.undo()
    assert len(engine.pieces()) == count


def test_prompts_are_answered_and_unexpected_ones_are_errors(engine, tank):
    engine.choose(tank, "Change Label", answers=["Red leader"])
    assert any("Red leader" in piece.state for piece in engine.pieces(definitions=True))
    with pytest.raises(EngineError, match="dialog"):
        engine.choose(tank, "Change Label")


def test_chance_can_be_seeded_and_rigged(engine):
    def rolls():
        engine.seed(7)
        return [engine.evaluate("{Random(1000)}") for _ in range(3)]

    assert rolls() == rolls()
    engine.rig([6, 1])
    assert engine.evaluate("{Random(6) * 10 + Random(6)}") == "61"


def test_bad_data_is_reported_every_time(engine):
    for _ in range(2):
        with pytest.raises(EngineError, match=r"(?i)trait"):
            engine.call("reencode", definitions=["+/null/nonsense;\tpiece;;;;x/\tnull;0;0;1"])
