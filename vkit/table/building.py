"""A game's finished module, and its positions as saves."""

from __future__ import annotations

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.core.game import AnyGame
from vkit.core.position import Position
from vkit.core.rulesets import Setup
from vkit.core.verdict import Verdict
from vkit.table import identity
from vkit.table.judging import log_digest
from vkit.table.resuming import SavePoint, position_digest
from vkit.table.tabletop import tabletop_of
from vkit.vassal import components as c
from vkit.vassal import logs
from vkit.vassal.codec import UnwritableError
from vkit.vassal.module import Module
from vkit.vassal.traits import Change
from vkit.vassal.values import expr, named

_DRAW_ID = named("vkitDrawId")
_NEW_ID = expr(f'{identity.ID} == "" ? "g" + Random(999999999) + "-" + Random(999999999) : {identity.ID}')


def module(game: AnyGame, setup: Setup[Any]) -> Module:
    """The game's module, with the identity that its logs will carry.

    The game id is drawn by Vassal when a game without one is opened, so the module's bytes never vary.
    """
    built = tabletop_of(game).module(setup)
    for name, value in identity.properties(game, setup).items():
        stored = built.add(c.GlobalProperty(name=name, value=value, description="vkit reads this from logs."))
        if name == identity.ID:
            stored.add(c.ChangePropertyButton(text="", hotkey=_DRAW_ID, change=Change(value=_NEW_ID)))
    built.add(c.StartupKeyCommand(name="Draw a game id", sends="hotkey", global_hotkey=_DRAW_ID))
    return built


def write_save(
    position: Position[Any, Any], path: StrPath, built: Module | None = None, after: Verdict | None = None
) -> None:
    """Write a position as a save, with the pieces of the game's module, which is built unless it is given.

    If it is a position of the logs that `after` judges, the save keeps their seats and goes on with their
    game. Otherwise it has no game id, and the logs that follow form a chain of their own.
    """
    game, setup = position.game, position.setup
    built = module(game, setup) if built is None else built
    built.assign_ids()
    try:
        table = tabletop_of(game).table(setup, position.state, built)
    except UnwritableError as error:  # such as a player's name
        raise InputError(str(error), path) from None
    table.properties.update(identity.properties(game, setup))
    if after is not None:
        _carry_over(table, position, after)
    if game.view(position.state, None) != position.state:
        _shuffle(table, after)
    logs.write_save(path, table.position(), logs.Metadata(built.name, built.version, built.vassal_version))


def add_setup(
    built: Module, position: Position[Any, Any], name: str, file: str, description: str = ""
) -> None:
    """Offer a position in the module's New Game menu."""
    with TemporaryDirectory() as folder:
        write_save(position, save := Path(folder, file), built)
        built.add_file(file, save.read_bytes())
    built.add(c.PredefinedSetup(name=name, description=description, file=file))


def _shuffle(table: logs.Table, after: Verdict | None) -> None:
    """A finding's id is a digest of its file. If a secret were all that varies there, ids could be tried.

    The same logs give the same order, which only somebody who has them can know.
    """
    rng = Random(log_digest(logs.read_log(after.files[0])) if after else None)
    for pile in table.piles.values():
        if pile.deck is not None:
            rng.shuffle(pile.contents)


def _carry_over(table: logs.Table, position: Position[Any, Any], verdict: Verdict) -> None:
    earlier = [logs.read_log(file) for file in verdict.files]
    identities = [identity.read(log) for log in earlier]
    if identities[0].id:
        number = max(SavePoint.parse(who.saved).number for who in identities) + 1
        findings = sum(found.severity != "error" and found.step is not None for found in verdict.findings)
        point = SavePoint(number, findings, position_digest(position.game, position.state))
        table.properties[identity.ID] = f"{identities[0].id}+{point}"
        table.properties[identity.SETUP] = identity.stated(earlier[0].opening)[identity.SETUP]
    for log in reversed(earlier):  # replies that were joined may each have seated another player
        commands = (command for step in (log.opening, *log.steps) for command in step.commands)
        seating = tuple(command for command in commands if isinstance(command, logs.Join | logs.Leave))
        taken = {player.side for player in table.roster.values()}
        for id, player in logs.Table(logs.Step(log.file, 0, seating)).roster.items():
            if player.side not in taken:
                table.roster.setdefault(id, player)
