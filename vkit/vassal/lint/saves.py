"""Checks of saved games against a module, above all of its own predefined set-ups."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from vkit.base.errors import InputError, excerpt
from vkit.base.wording import counted
from vkit.vassal import components as c
from vkit.vassal.entries import file_entry
from vkit.vassal.fields import Role, leaves
from vkit.vassal.lint.files import lacks_image
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.names import has_outside_boards
from vkit.vassal.logs.files import read_stored
from vkit.vassal.state import Catalogue, Table
from vkit.vassal.state.body import shared_trait
from vkit.vassal.state.refreshing import Refresher


def setups(index: Index) -> Iterator[Sighting]:
    """This also notes in the index which pieces the set-ups hold."""
    catalogue, refresher, read = None, None, set()
    for setup, place in index.every(c.PredefinedSetup):
        label = f"the set-up {excerpt(setup.name)}"
        yield from _misplaced(setup, label, place)
        entry = setup.use_file and not setup.is_menu and file_entry(index.files, setup.file)
        if not entry or entry in read:
            continue
        read.add(entry)
        catalogue = catalogue or Catalogue(*index.packages)
        refresher = refresher or Refresher(catalogue)
        try:
            log = read_stored(index.files[entry], entry)
            table = Table(log.opening, catalogue)
            if table.nested:
                raise InputError("one of its stacks is inside another")
            found = list(misfits(table, catalogue, label, place, boards=not has_outside_boards(index)))
        except InputError as error:
            message = f"{label} cannot be loaded from {excerpt(entry, 100)}: {error.cause}"
            yield Sighting("bad-setup", entry, message, "Save the position again, and add that file.", place)
            continue
        index.set_out.update(piece.gpid for piece in table.pieces.values())
        if found and log.metadata.module not in ("", catalogue.module.name):
            hint = f" It was saved with the module {excerpt(log.metadata.module)}."
            found = [one._replace(fix=one.fix + hint) for one in found]
        yield from found
        if stale := sum(not update.unmatched for update in refresher.survey(table)):
            message = f"{label} has {counted(stale, 'piece')} that the module has changed since"
            yield Sighting("stale-setup", entry, message, "Build with --refresh-setups.", place)


def saved_game(table: Table, catalogue: Catalogue, place: Spot) -> Iterator[Sighting]:
    """What stands between a player's game and a version of its module."""
    label = "the game"
    if table.nested:
        message = f"{label} is damaged: one of its stacks is inside another"
        yield Sighting("bad-setup", label, message, "Go back to an earlier save.", place)
    found = misfits(table, catalogue, label, place, boards=not catalogue.has_custom_code)
    if table.pieces and catalogue.maps.keys().isdisjoint(piece.map for piece in table.pieces.values()):
        yield from (one for one in found if one.code == "unknown-map")  # it may be another module's game
        return
    yield from found
    for name in sorted(table.restored("EXT").keys() - catalogue.extensions.keys()):
        message = f"{label} uses the extension {excerpt(name)}, which was not given"
        yield Sighting("module-not-given", name, message, "Give it with another --module.", place)
    reasons = Counter(update.unmatched for update in Refresher(catalogue).survey(table))
    for why, count in reasons.items():
        message = f"{label} has {counted(count, 'piece')} that "
        message += f"cannot be refreshed: {why}" if why else "the module has changed since"
        fix = "Try `vkit refresh --by-name`." if why else "Run `vkit refresh`."
        yield Sighting("stale-setup", why, message, fix, place)


def _misplaced(setup: c.PredefinedSetup, label: str, place: Spot) -> Iterator[Sighting]:
    if isinstance(parent := place.route[-2], c.PredefinedSetup) and not parent.is_menu:
        message = f"{label} is inside {excerpt(parent.name)}, which is no menu, so the File menu lacks it"
        yield Sighting("bad-setup", label, message, "Set `is_menu` there, or move this out.", place, True)
    elif setup.use_file and not setup.is_menu and not setup.file.strip():
        fails = setup.stored is not None and "file" in setup.stored.attributes
        message = f"{label} names no file, so it {'cannot be loaded' if fails else 'starts an empty game'}"
        fix = "Give it a saved game, or turn `use_file` off."
        yield Sighting("bad-setup", label, message, fix, place, harmless=not fails)


def misfits(
    table: Table, catalogue: Catalogue, label: str, place: Spot, *, boards: bool = True
) -> Iterator[Sighting]:
    """What a position needs and the module lacks. `label` is how messages name the position."""
    again = "Give the {} its old name again, or make the saved game anew."
    counts = Counter(piece.map for piece in table.pieces.values() if piece.map)
    for map, count in counts.items():
        if map not in catalogue.maps:
            pieces = counted(count, "piece")
            message = f"{label} has {pieces} on the map {excerpt(map)}, which the module lacks"
            yield Sighting("unknown-map", map, message, again.format("map"), place, choices=catalogue.maps)
    for map, chosen in table.boards.items():
        known = catalogue.geometry(map).boards if boards and map in catalogue.maps else None
        for name in sorted({one.name for one in chosen} - known.keys()) if known is not None else ():
            message = f"{label} lays the board {excerpt(name)}, which the map {excerpt(map)} lacks"
            yield Sighting("unknown-board", name, message, again.format("board"), place, choices=known or ())
    decks = {deck.name for deck in catalogue.find_all(c.Deck)}
    for name in sorted(table.decks.keys() - decks - {""}):
        message = f"{label} has the deck {excerpt(name)}, which the module lacks"
        yield Sighting("unknown-deck", name, message, again.format("deck"), place, True, decks)
    types = {text for kind in {piece.body.kind for piece in table.pieces.values()} for text in kind.texts}
    images = {
        value for text in types for _, kind, value in leaves(shared_trait(text)) if kind.role is Role.IMAGE
    }
    for name in sorted(images):
        if name.strip() and name.count("$") < 2 and lacks_image(catalogue.module.files, name):
            message = f"{label} shows the image {excerpt(name, 100)}, which is not in the archive"
            yield Sighting("missing-image", name, message, "Add it under images/ again.", place)
