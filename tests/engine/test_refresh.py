"""Refreshed saves, against Vassal's own Refresh Counters, after a module has changed in many ways."""

import re
from collections import Counter

import pytest

from tests.engine.test_state import module_of
from vkit.vassal import Module
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.logs import Metadata, Table, read_log, write_save
from vkit.vassal.refreshing import refresh
from vkit.vassal.state import Catalogue, new_game

USUAL = ["UseLabelerName", "UseLayerName", "UseRotateName"]
DECKS = ["RefreshDecks", "AddNewDecks"]


def change(module):
    """Reword or redefine every other trait of some kinds, and add and drop a few."""
    for index, holder in enumerate([*module.find_all(c.PrototypeDefinition), *module.find_all(c.PieceSlot)]):
        traits = holder.piece.traits if holder.piece else []
        for trait in traits[index % 2 :: 2]:
            if isinstance(trait, t.Layer):
                trait.increase_text += " now"
            elif isinstance(trait, t.DynamicProperty | t.MarkMoved | t.Rotate | t.Mat | t.Attachment):
                trait.description += " anew"
            elif isinstance(trait, t.Label):
                trait.font_size += 1
            elif isinstance(trait, t.Marker):
                trait.properties = {**trait.properties, "Edition": "2"}
        if index % 3 == 0 and traits:
            traits[:] = [trait for trait in traits if not isinstance(trait, t.Delete)]
            traits.append(t.DynamicProperty(name="Fresh", value="1"))
    for deck in module.find_all(c.Deck)[::2]:
        deck.x, deck.max_shown = deck.x + 7, 3
    module.version += ".2"


def rows(path):
    """Each piece's place, pile, type and state. Places stand for ids, which Vassal renews."""
    table = Table(read_log(path).opening)
    spots = {
        id: (*p.position, p.deck, table.piles[p.pile].contents.index(id) if p.pile else None)
        for id, p in table.pieces.items()
        if p.map
    }
    found = Counter((deck.position, deck.type) for deck in table.decks.values())
    for id, spot in spots.items():
        piece = table.pieces[id]
        state = re.sub(r"UniqueID;\d+", "UniqueID", piece.state)
        state = re.sub(r"\d{13}", lambda match: str(spots.get(match[0], "an id")), state)
        for mat in piece.find(t.Mat):  # the order in which a mat lists its cargo means nothing
            listed = [str(spots.get(id, "an id")) for id in mat.cargo]
            state = state.replace(";".join(listed), ";".join(sorted(listed)))
        skipped = (piece.mask or piece.invisible) and not piece.deck  # Vassal leaves these to their owners
        found[(spot,) if skipped else (spot, piece.type, state)] += 1
    return found


def compare(engine, save, module, folder, *, decks=False):
    """Our report, and the rows that only we, and only Vassal, have. Vassal writes both saves last."""
    report = refresh(save, module, folder / "ours.vsav", decks=decks)
    engine.load(save)
    engine.step()
    engine.call("refresh", options=USUAL + DECKS * decks)
    engine.save(folder / "theirs.vsav")
    for name in ("theirs", "ours"):
        engine.load(folder / f"{name}.vsav")
        engine.save(folder / f"{name}-again.vsav")
    ours, theirs = (rows(folder / f"{name}-again.vsav") for name in ("ours", "theirs"))
    return report, list(ours - theirs), list(theirs - ours)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("nevsky", "nevsky-Scenario_Pleskau_1240.vsav"),
        ("kassala", "kassala-Default_Setup.vsav"),
        ("bushido", None),
        ("zxvt-0.2", "zxvt-5x5_startup.vlog"),
    ],
)
def test_types_states_and_places_are_those_of_vassals_refresher(vassal, shared, tmp_path, name, save):
    module = Module.read(module_of(shared, name, tmp_path))
    path = shared / "corpus/games" / save if save else tmp_path / "new-game.vsav"
    if not save:
        write_save(path, new_game(Catalogue(module)).position(), Metadata(module.name, module.version))
    change(module)
    module.write(tmp_path / "new.vmod")
    with vassal(tmp_path / "new.vmod", strict=False) as engine:  # it misses the pictures of the pieces
        report, ours, theirs = compare(engine, path, tmp_path / "new.vmod", tmp_path, decks=True)
    print(f"{name}: {report.pieces} pieces, {len(report.changed)} changed, {len(ours)} differ")
    assert report.changed
    assert (ours, theirs) == ([], [])
