"""The table of real games, piece by piece, against the engine's."""

from collections import Counter

import pytest

from tests.engine.test_logs import with_blank_boards
from vkit.vassal.codec import decode
from vkit.vassal.expressions import UnknownError
from vkit.vassal.logs import read_log
from vkit.vassal.state import Builder, Catalogue, Table, new_game
from vkit.vassal.state.context import _sources

OF_THE_PLACE = ["CurrentZone", "CurrentBoard", "StackPos", "DeckPosition"]
MODULES = ["armada", "bloodbowl", "kassala", "nevsky", "tld-3.0", "tour", "zxvt-0.2"]


def module_of(shared, name, tmp_path):
    if name == "tour":
        return shared / "corpus/modules/tour.mod"
    return with_blank_boards(shared / f"corpus/no-images/{name}.vmod", tmp_path / "module.vmod")


def theirs(engine):
    names, piles = engine.call("names"), engine.call("piles")
    return {
        p.id: (p.name, names[p.id].strip(), p.map, p.x, p.y, p.deck or p.location or "offboard", piles[p.id])
        for p in engine.pieces()
        if p.map
    }


def ours(table):
    return {
        p.id: (
            p.name,
            table.name(p),
            table.map_name(p.map),
            p.x,
            p.y,
            table.location(p) or "offboard",
            p.pile and table.piles[p.pile].contents,
        )
        for p in table.pieces.values()
        if p.map
    }


def anonymous(rows):
    return Counter((*row[:-1], len(row[-1] or ())) for row in rows)


def differences(found, wanted):
    return [(id, found.get(id), wanted.get(id)) for id in found | wanted if found.get(id) != wanted.get(id)]


def property_differences(engine, table):
    """How many properties were compared, how many were unknown, and those that differ."""
    compared, unknown, wrong = 0, 0, []
    own = {p.id: [*_sources(p.body.kind), *OF_THE_PLACE] for p in table.pieces.values() if p.map}
    for found in engine.pieces(*set().union(*own.values())):
        for name in own.get(found.id, ()):
            try:
                value = table.context(table.pieces[found.id]).property(name)
                compared += 1
                wrong += [(found.name, name, value, found[name])] if value != (found[name] or "") else []
            except UnknownError:
                unknown += 1
    return compared, unknown, wrong


@pytest.mark.parametrize("name", MODULES)
def test_each_pieces_name_place_and_pile_are_the_engines(vassal, shared, tmp_path, name):
    module = module_of(shared, name, tmp_path)
    catalogue = Catalogue.read(module)
    paths = sorted((shared / "corpus/games").glob(name.partition("-")[0] + "-*"))
    paths = [path for path in paths if path.name != "tld-scenario_5.sav"]  # Vassal does not load it
    assert paths
    wrong = []
    with vassal(module, strict=False) as engine:  # it misses the pictures of the pieces
        for path in paths:
            log = read_log(path)
            engine.load(path)
            assert engine.step() == len(log.steps)
            table = Table(log.opening, catalogue).play(log.steps)
            wanted = theirs(engine)
            recorded = {id: row for id, row in wanted.items() if id in table.pieces}
            found = differences(ours(table), recorded)
            compared, unknown, values = property_differences(engine, table)
            # To a file that does not say that they are out, Vassal adds the at-start stacks, under new ids.
            added = [row for id, row in ours(Builder(catalogue, table).start()).items() if id not in recorded]
            found += differences(anonymous(added), anonymous(wanted[id] for id in wanted.keys() - recorded))
            print(f"{path.name}: {len(wanted)} pieces, {len(found)} differ;", end=" ")
            print(f"{compared} properties, {len(values)} differ, {unknown} more unknown")
            wrong += found[:5] + values[:5]
    assert wrong == []


@pytest.mark.parametrize("name", ["nevsky", "bushido"])
def test_a_new_game_starts_as_in_the_engine(vassal, shared, tmp_path, name):
    module = module_of(shared, name, tmp_path)
    table = new_game(Catalogue.read(module))
    with vassal(module, strict=False) as engine:
        engine.new_game()
        engine.save(tmp_path / "new.vsav")
    wanted = Table(read_log(tmp_path / "new.vsav").opening)

    def summary(table):
        pieces = sorted((p.gpid, p.position, p.deck, len(p.traits)) for p in table.pieces.values() if p.map)
        return pieces, sorted((deck.position, decode(deck.type, ";")[:24]) for deck in table.decks.values())

    assert summary(wanted)[0]
    assert summary(table) == summary(wanted)
