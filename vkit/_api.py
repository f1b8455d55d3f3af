"""The functions that `vkit` exports."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from vkit import _inputs, _rulings
from vkit.base import files
from vkit.base.errors import InputError, SeveralGamesError, excerpt
from vkit.base.files import StrPath
from vkit.core import recording, records, registry, rulings
from vkit.core.game import AnyGame, Game, Move, State, option_texts
from vkit.core.position import Position
from vkit.core.rulesets import Ruleset
from vkit.core.verdict import Verdict

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping, Sequence

    from vkit.vassal.module import Package
    from vkit.vassal.source import Source

    Modules = StrPath | Sequence[StrPath]
    """A module, or a module and its extensions."""


def game(name: StrPath | AnyGame) -> AnyGame:
    """An installed game by its name, or a game folder by its path."""
    return registry.load(name) if isinstance(name, str | os.PathLike) else name


@overload
def start(name: StrPath, /, rules: StrPath | Ruleset | None = None, **options: str | int) -> Position: ...
@overload
def start(
    name: Game[Any, State, Move], /, rules: StrPath | Ruleset | None = None, **options: str | int
) -> Position[State, Move]: ...
def start(
    name: StrPath | AnyGame, /, rules: StrPath | Ruleset | None = None, **options: str | int
) -> Position:
    """The first position of a game. `rules` and the options are those of a record's headers."""
    chosen = game(name)
    setup = chosen.setup(rules, **option_texts(options))
    for violation in chosen.check_setup(setup):
        raise InputError(f"{violation.rule}: {violation.message}")
    return Position(chosen, setup, chosen.start(setup))


def check(
    *paths: StrPath,
    rules: StrPath | None = None,
    keep_going: bool = False,
    secrets: bool = False,
    game: StrPath | AnyGame | None = None,
    module: Modules = (),
) -> Verdict:
    """Adjudicate one game: a record, or its Vassal logs in any order, or a folder of them.

    `rules` insists on an agreed ruleset or rules file. `keep_going` goes on after an error and finds the
    rest. `secrets` also reads what a log holds but the table never showed. Rulings beside the files count.
    Logs of a module that vkit did not make need that `module`, and the folder of a hex `game` that fits it.
    """
    modules = [module] if isinstance(module, str | os.PathLike) else list(module)
    if (game is None) != (not modules):
        raise InputError(
            "give both --game and --module for the logs of somebody else's module,"
            " and neither for those of a module that vkit built"
        )
    found = _inputs.expand(paths, records=not modules)
    if not found:
        raise InputError("name a record, or the logs of a game")
    typed = [file for file in found if not _inputs.is_vassal(file)]
    if typed and len(found) > 1:
        raise InputError("a record is a whole game: it does not go with other records or logs", typed[0])
    text = files.read_text(found[0]) if typed else None

    def judge(reasons: Mapping[str, str], thorough: bool) -> Verdict:
        if text is not None:
            return records.judge(text, found[0], rules, keep_going or thorough, reasons)
        if game is not None:
            from vkit.table import published

            chosen = game if isinstance(game, Game) else registry.load(os.fspath(game))
            return published.judge(found, chosen, modules, rules, keep_going or thorough, reasons)
        from vkit.table import judging

        return judging.judge(found, rules, keep_going or thorough, secrets or thorough, reasons)

    return _rulings.honouring(found, judge)


def accept(
    *paths: StrPath, id: str, why: str, game: StrPath | AnyGame | None = None, module: Modules = ()
) -> Verdict:
    """Rule that the finding with this `id` stands, with all others of its act. Gives the game's new verdict.

    The paths may hold many games. The ruling is written to `rulings.toml`, beside the file with the finding.
    """
    id, why = id.strip(" []").lower(), " ".join(why.split())
    if not why:
        raise InputError("a ruling gives its reason, and this one is empty")
    found, judge = _inputs.expand(paths, records=game is None), partial(check, game=game, module=module)
    games = _inputs.group(found, map(_inputs.game_key if game is None else os.path.dirname, found))
    for secrets in (False, True):
        verdicts = (
            verdict
            for one in games
            for verdict in _verdicts(partial(judge, secrets=secrets), one, len(games) == 1)
        )
        named = {one.file: (one, each) for each in verdicts for one in each.findings if one.id == id}
        if len(named) > 1:
            raise InputError(f"{' and '.join(named)} each have a finding {id}: name the one that is meant")
        for finding, verdict in named.values():
            if finding.file not in verdict.files:
                raise InputError("this ruling matches nothing: delete it", finding.file, finding.line)
            if finding.why is None:
                rulings.write(id, rulings.act_of(finding, verdict), why, _rulings.game_of(verdict.files))
            return judge(*verdict.files)
    raise InputError(f"no finding has the id {excerpt(id)}; `vkit check --keep-going` lists them all")


def _verdicts(judge: Callable[..., Verdict], game: Sequence[str], alone: bool) -> Iterator[Verdict]:
    """Every finding of the files with one game id. Among other games, one that is unreadable has none."""
    try:
        yield judge(*game, keep_going=True)
    except SeveralGamesError as error:
        yield from (verdict for one in error.games for verdict in _verdicts(judge, one, alone))
    except InputError:
        if alone:
            raise


@files.guarded()
def transcribe(
    *logs: StrPath,
    output: StrPath | None = None,
    secrets: bool = False,
    game: StrPath | AnyGame | None = None,
    module: Modules = (),
) -> str:
    """The logs of one game as the text of a record, which is also written to `output` if that is given.

    Illegal moves, false claims and incidents are written down too, so the record gets the same verdict.
    """
    from vkit.core.transcript import lines

    verdict = check(*logs, keep_going=True, secrets=secrets, game=game, module=module)
    if output is None:
        return recording.text(verdict.game, verdict.setup, lines(verdict), verdict.headers)
    recording.write(output, verdict.game, verdict.setup, lines(verdict), verdict.headers)
    return Path(output).read_text("utf-8")


def build(source: StrPath | AnyGame, /, rules: StrPath | None = None, **options: str | int) -> Package:
    """The Vassal module of a game, or the module or extension of a source folder.

    Its `write` method makes the file. Unlike the command, this does not run the lint.
    """
    return assemble(source, rules, options)[0]


def assemble(
    source: StrPath | AnyGame, rules: StrPath | None, options: Mapping[str, str | int]
) -> tuple[Package, Source | None]:
    """What `build` gives, with the source folder that it was read from, if any."""
    if isinstance(source, str | os.PathLike):
        source = os.fspath(source)
        if os.path.isfile(os.path.join(source, "module.toml")) or os.path.basename(source) == "module.toml":
            from vkit.vassal.source import read

            if rules is not None or options:
                raise InputError("a source folder takes no rules and no game's options", source)
            folder = read(source)
            return folder.package, folder
        if registry.is_folder(source):
            source = registry.load(source)
        elif os.path.exists(source) and source not in (*registry.names(), *registry.shipped()):
            from vkit.vassal import Package, unzipped

            if unzipped.build_file_in(source) and rules is None and not options:
                return Package.read(source), None
            cause = "this is neither a game nor a source folder, which holds a module.toml"
            raise InputError(f"{cause}; `vkit new` and `vkit unpack` write one", source)
        elif source != os.path.basename(source):
            raise InputError("no such folder", source)
    from vkit.table.building import module

    position = start(source, rules, **options)
    return module(position.game, position.setup), None


def save(position: Position, output: StrPath, *, after: Verdict | None = None) -> None:
    """Write a position as a `.vsav`, from which play resumes in the module built with the same options.

    Give the verdict that the position comes from as `after`: the save then keeps the seats of its logs, and
    the logs that follow continue the same game.
    """
    from vkit.table.building import write_save

    logged = after is not None and _inputs.is_vassal(after.files[0])
    write_save(position, output, after=after if logged else None)
