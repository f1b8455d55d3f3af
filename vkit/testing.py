"""The conformance check that a game's author calls from pytest."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from vkit import _api
from vkit.base.errors import NoModuleError
from vkit.base.files import StrPath
from vkit.core import recording, registry
from vkit.core.conformance import Conformance, require
from vkit.core.game import AnyGame, Game
from vkit.core.position import Position
from vkit.vassal.lint import lint

__all__ = ["conformance"]


def conformance(
    game: StrPath | AnyGame,
    /,
    rules: StrPath | None = None,
    *,
    games: int = 3,
    turns: int = 20,
    seed: int = 0,
    **options: str | int,
) -> None:
    """Play seeded random games of an installed game. Raises `AssertionError` at the first broken promise.

    Listed moves are accepted and others refused with a rule of the rulebook. Moves, positions and whole
    records read back as they were written. Steps follow the state machine and change no state. Wrong dice
    are refused, secret ones stay out of views, and mistyped lines crash nothing. A module passes the lint
    and always has the same bytes, and a position that is saved reads back from the save. Those two are
    not checked of rules for which the game refuses to build a module.
    """
    first = _api.start(game, rules, **options)
    game, setup = first.game, first.setup
    named = game.family or game.name
    require(named in registry.names(), f'no installed "vkit.games" entry point is named "{named}"')
    checks = Conformance(game, setup, seed)
    checks.declarations()
    with TemporaryDirectory() as name:
        folder = Path(name)
        positions = [first]
        for _ in range(games):
            history = checks.play(turns)
            lines = (game.format(setup, step.move, step.outcome) for step in history)
            recording.write(folder / "random.game", game, setup, lines)
            verdict = _api.check(folder / "random.game")
            require(not verdict.findings, f"the record of a legal game has findings: {verdict.findings}")
            require(verdict.state == history[-1].state, "a record ends in another state than its game")
            positions.append(Position(game, setup, history[len(history) // 2].state))
        if type(game).tabletop is not Game.tabletop:
            with suppress(NoModuleError):
                _module(first, folder)
                _saves(positions, folder)


def _module(position: Position, folder: Path) -> None:
    from vkit.table.building import module

    paths = folder / "one.vmod", folder / "two.vmod"
    for path in paths:
        built = module(position.game, position.setup)
        built.write(path)
    require(paths[0].read_bytes() == paths[1].read_bytes(), "two builds of the module differ")
    errors = [finding for finding in lint(built) if finding.severity == "error"]
    require(not errors, f"the module has lint errors: {errors}")


def _saves(positions: list[Position], folder: Path) -> None:
    from vkit.table.tabletop import Tabletop, tabletop_of

    game = positions[0].game
    if type(tabletop_of(game)).table is Tabletop.table:
        return
    for position in positions:
        _api.save(position, folder / "position.vsav")
        back = _api.check(folder / "position.vsav", secrets=True).position
        setups = [(one.setup.rules.data, dict(one.setup.options)) for one in (position, back)]
        require(setups[0] == setups[1], "a save reads back with other rules or options")
        # Not whole records: a save carries a folder's rules, but not the path by which a record names it.
        given, read = ("\n".join(game.describe(one.state)) for one in (position, back))
        require(given == read, f"this position:\n{given}\nreads back from its save as:\n{read}")
