"""Judging the logs of a module that vkit did not make, by a game that can work its moves out from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from vkit.base.errors import InputError, excerpt
from vkit.base.files import StrPath, cited
from vkit.core import rulesets
from vkit.core.entries import Entry, Incident
from vkit.core.events import Violation
from vkit.core.game import AnyGame
from vkit.core.rulesets import Ruleset, Setup
from vkit.core.steps import Place
from vkit.core.verdict import Verdict
from vkit.table.following import typed_chat
from vkit.table.judging import files_in_order, referee_for, verdict_on
from vkit.vassal.logs import read_log
from vkit.vassal.logs.chain import Chain, Fork, Run, chain_logs, one_game
from vkit.vassal.opening import open_catalogue
from vkit.vassal.state import Catalogue

_INFERRED = "These logs hold only drags and dice. A legal turn is one that legal moves could explain."


class Inferred(NamedTuple):
    setup: Setup[Any]
    entries: Iterable[Entry]
    """The play, in order."""
    remarks: Sequence[Entry]
    """Whatever else was found, in any order."""
    dice: Callable[[Run], list[str]]
    """The rolls of a run that is not followed."""


@runtime_checkable
class Inferring(Protocol):
    def infer(self, rules: Ruleset, catalogue: Catalogue, chain: Chain) -> Inferred: ...


def judge(
    files: Sequence[str],
    game: AnyGame,
    modules: Sequence[StrPath],
    rules: StrPath | None,
    keep_going: bool,
    rulings: Mapping[str, str],
) -> Verdict:
    if not isinstance(game, Inferring):
        raise InputError(f"{game.title} is judged only from logs of its own module, which need no --module")
    catalogue = open_catalogue(modules)
    logs, name = {file: read_log(file) for file in files}, catalogue.module.configure_name
    for log in logs.values():
        if log.metadata.module not in (None, "", name):
            raise InputError(
                f"this was recorded with {excerpt(log.metadata.module)}, not with {excerpt(name)}", log.file
            )
    one_game(list(logs.values()))
    chain = chain_logs(logs.values())
    ruleset = rulesets.load(game, rules or game.rulesets[0])
    setup, entries, remarks, dice = game.infer(ruleset, catalogue, chain)
    referee = referee_for(game, setup, logs, keep_going, rulings)
    referee.notes.append(_INFERRED)
    forks = [_set_aside(fork, dice) for fork in chain.forks]
    asides = [*remarks, *forks, *typed_chat(chain.runs, logs.values())]
    return verdict_on(referee, entries, asides, files_in_order(chain))


def _set_aside(fork: Fork, dice: Callable[[Run], list[str]]) -> Incident:
    """Whoever saw dice and then sent other ones had a second chance, and that is for a referee to allow."""
    here = fork.aside.log.file
    kept, first, second = cited(fork.followed.log.file, here), dice(fork.aside.run), dice(fork.followed.run)
    message = (
        f"{cited(here, here)} was set aside, and the game is judged along {kept}, another version of it."
    )
    cause = "Both were answered" if fork.both_answered else ""
    if first != second[: len(first)]:
        cause = f"Its dice were {', '.join(first)}, and that version's {', '.join(second) or 'none'}"
    message += f" {cause}: a ruling must say that {kept} stands." if cause else ""
    figures = {"first": first, "second": second, "logs": [fork.followed.log.file]}
    return Incident(
        Violation("chain", message, figures), Place(here, None, 0), "error" if cause else "warning"
    )
