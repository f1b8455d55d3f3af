"""Bringing saves up to a new version of their module."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import attrs

from vkit.base.errors import InputError
from vkit.base.files import StrPath, guarded, write
from vkit.vassal import components as c
from vkit.vassal.codec import UnwritableError
from vkit.vassal.entries import file_entry
from vkit.vassal.logs.container import Metadata
from vkit.vassal.logs.files import Log, read_log, read_stored, save_bytes
from vkit.vassal.logs.mending import mended
from vkit.vassal.module import Module
from vkit.vassal.state import Catalogue, Table
from vkit.vassal.state.refreshing import Refresher, Update, refresh_decks


@attrs.frozen
class Refreshed:
    """What a refresh did to one save."""

    file: str
    """The save that was read."""
    pieces: int
    """How many pieces are on its maps."""
    changed: tuple[Update, ...]
    """The pieces that are different now."""
    unmatched: tuple[Update, ...]
    """The pieces that stay as they were, each with the reason."""
    decks: tuple[str, ...]
    """What was done to decks, each as a phrase."""
    warnings: tuple[str, ...]
    """What the game uses and the module lacks, each as a phrase."""

    def to_json(self) -> dict[str, Any]:
        """Every field."""
        return attrs.asdict(self)


@guarded()
def refresh(
    save: StrPath,
    module: StrPath | Sequence[StrPath] | Catalogue,
    output: StrPath | None = None,
    *,
    by_name: bool = False,
    keep_values: bool = False,
    decks: bool = False,
) -> Refreshed:
    """Write a save whose pieces are those of a module's new version. Without `output`, only report.

    `module` is its file, or a list of it and its extensions. Of a log, the position at its end is taken.
    """
    if not isinstance(module, Catalogue):
        paths = [module] if isinstance(module, str | os.PathLike) else module
        module = Catalogue.read(*paths)
    refresher = Refresher(module, by_name=by_name, keep_values=keep_values)
    report, content = _refreshed(read_log(save), module, refresher, decks)
    if output is not None:
        write(output, content)
    return report


def refresh_setups(module: Module) -> list[Refreshed]:
    """Refresh the pieces of a module's own set-ups, in its `files`. Only stale ones are touched."""
    module.assign_ids()
    catalogue = Catalogue(module)
    refresher, reports = Refresher(catalogue), []
    setups = (setup for setup in module.find_all(c.PredefinedSetup) if setup.use_file and not setup.is_menu)
    for entry in filter(None, dict.fromkeys(file_entry(module.files, setup.file) for setup in setups)):
        report, content = _refreshed(read_stored(module.files[entry], entry), catalogue, refresher, False)
        if any(update.changes for update in report.changed):
            module.files[entry] = content
            reports.append(report)
    return reports


def _refreshed(log: Log, catalogue: Catalogue, refresher: Refresher, decks: bool) -> tuple[Refreshed, bytes]:
    table = Table(log.opening, catalogue).play(mended(log.steps))
    maps = {piece.map for piece in table.pieces.values() if piece.map}
    if maps and maps.isdisjoint(catalogue.maps) and log.metadata.module not in ("", catalogue.module.name):
        cause = f'this is a game of "{log.metadata.module}", but the module is "{catalogue.module.name}"'
        raise InputError(cause, log.file)
    try:
        updates = refresher.refresh(table)
        done = refresh_decks(table, catalogue) if decks else []
        new, old = catalogue.module, log.metadata
        about = Metadata(new.name, new.version, new.vassal_version, old.description, old.saved)
        content = save_bytes(table.position(started=table.started), about)
    except UnwritableError:  # its message quotes the value, which may be a password
        raise InputError("a piece's state is damaged, so it cannot be written again", log.file) from None
    except InputError as error:
        raise InputError(error.cause, log.file) from None
    defined = {deck.name for deck in catalogue.find_all(c.Deck)}
    warnings = [f'the module lacks the map "{map}"' for map in sorted(maps - catalogue.maps.keys())]
    warnings += [f'the module lacks the deck "{deck}"' for deck in table.decks if deck not in defined]
    missing = table.restored("EXT").keys() - catalogue.extensions.keys()
    warnings += [f'the game uses the extension "{name}", which was not given' for name in sorted(missing)]
    report = Refreshed(
        log.file,
        sum(piece.map is not None for piece in table.pieces.values()),
        tuple(update for update in updates if not update.unmatched),
        tuple(update for update in updates if update.unmatched),
        tuple(done),
        tuple(warnings),
    )
    return report, content
