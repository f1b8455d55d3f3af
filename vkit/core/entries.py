"""What a referee is told. A record's lines state entries, and a log's reader yields them."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.core.steps import Place


@frozen
class Start:
    """The position in which the account of a game begins, if that is not the game's first."""

    state: Any
    place: Place


@frozen
class Play:
    """A move, legal or not, with its dice."""

    move: Any
    outcome: Outcome
    place: Place


@frozen
class Claim:
    """What the table showed, as the words of a `claim` line."""

    words: list[str]
    place: Place


@frozen
class Incident:
    """Something that happened and is no move, such as an undo or a change by hand. It becomes a finding."""

    violation: Violation
    place: Place
    severity: str = "error"
    """Or `warning`, or `unsure` where it cannot be told whether the rules were kept."""


@frozen
class Resume:
    """The position from which play went on, after something had set the table apart from the rules."""

    state: Any
    place: Place


@frozen
class Note:
    """What could not be checked, or was ignored."""

    text: str
    place: Place


@frozen
class Chat:
    """What somebody typed."""

    speaker: str
    text: str
    place: Place


@frozen
class Person:
    """Who plays one of the game's players."""

    player: str
    name: str
    place: Place


@frozen
class Accept:
    """A ruling that what is found in the next entry may stand."""

    why: str
    place: Place


Entry = Start | Play | Claim | Incident | Resume | Note | Chat | Person | Accept
