"""The lines of a record that are no moves, and are alike in every game."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.core.entries import Accept, Chat, Claim, Entry, Incident, Note, Person, Resume
from vkit.core.events import IllegalMove, Violation
from vkit.core.game import AnyGame
from vkit.core.referee import Referee
from vkit.core.steps import Place
from vkit.core.words import Line, fold, player_named, quote, quote_text, unquote

FORMS = {
    "incident": 'error|warning|unsure RULE "MESSAGE"',
    "resume": "...",
    "accept": '"REASON"',
    "note": '"TEXT"',
    "chat": '"SPEAKER" "TEXT"',
    "person": '"PLAYER" "NAME"',
}
_UNEXPLAINED = Violation("edit", "Play resumes from another position here, and nothing above says why.")
_UNCHECKED = "Play resumes from a position that the record only states. How it came about was not checked."


def judge(referee: Referee, lines: list[tuple[Place, list[str]]]) -> None:
    """Hand the referee the lines between two moves, each with its words as they were typed."""
    for keyword, run in groupby(lines, key=lambda line: fold(line[1][0])):
        group = [(place, words[1:]) for place, words in run]
        place = group[0][0]
        try:
            if keyword == "resume":
                _resume(referee, [Line(at.line or 0, [*map(fold, words)]) for at, words in group], place)
            else:
                for place, words in group:
                    referee.take(_entry(referee, keyword, words, place))
        except IllegalMove as error:
            referee.report(error.violations, place._replace(line=error.line or place.line))
        except InputError as error:
            raise error.at(place.file, place.line) from None


def _resume(referee: Referee, lines: list[Line], place: Place) -> None:
    game, setup = referee.game, referee.setup
    state = game.given(setup, lines) if any(line.words for line in lines) else game.start(setup)
    if state != referee.state and not referee.may_resume:
        referee.report([_UNEXPLAINED], place)
    elif state != referee.state and all(finding.severity != "error" for finding in referee.findings):
        referee.notes.append(_UNCHECKED)
    referee.take(Resume(state, place))


def _entry(referee: Referee, keyword: str, words: list[str], place: Place) -> Entry:
    match keyword, [*map(unquote, words)]:
        case "claim", _:
            return Claim([*map(fold, words)], place)
        case "incident", [severity, rule, message] if fold(severity) in ("error", "warning", "unsure"):
            return Incident(Violation(rule, message), place, fold(severity))
        case "note", [text]:
            return Note(text, place)
        case "accept", [why] if why.strip():
            return Accept(why, place)
        case "chat", [speaker, text]:
            return Chat(speaker, text, place)
        case "person", [player, name]:
            return Person(player_named(referee.game.players(referee.setup), player), name, place)
    raise InputError(f"this line is written `{keyword} {FORMS[keyword]}`")


def write(game: AnyGame, entry: Entry) -> Iterator[str]:
    """The lines that read back as an entry."""
    match entry:
        case Claim(words):
            yield f"claim {' '.join(words)}"
        case Incident(violation, _, severity):
            yield f"incident {severity} {quote(violation.rule)} {_text(violation.message)}"
        case Note(text):
            yield f"note {_text(text)}"
        case Accept(why):
            yield f"accept {_text(why)}"
        case Chat(speaker, text):
            yield f"chat {_text(speaker[:200])} {_text(text)}"
        case Person(player, name):
            yield f"person {_text(player)} {_text(name[:200])}"
        case Resume(state):
            yield from (f"resume{line.removeprefix('given')}" for line in game.describe(state) or [""])


def _text(text: str) -> str:
    return quote_text(text[: limits.RECORD_LINE_CHARS // 3])
