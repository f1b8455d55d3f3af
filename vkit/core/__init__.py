"""The game interface, and what every game shares. It names no game and knows nothing of Vassal.

These names are what a game's author needs, with the drawing helpers of `vkit.core.svg`.
"""

from typing import TYPE_CHECKING

from vkit.base.errors import unknown
from vkit.base.lazy import exports
from vkit.base.tomlfile import Node
from vkit.core.board import Board
from vkit.core.chance import Chance, Outcome, Pool, roll
from vkit.core.entries import Claim, Entry, Incident, Note, Play, Resume
from vkit.core.events import Event, Roll, Violation
from vkit.core.game import TABLE, Game, Status
from vkit.core.hexes import HexBoard, Hexes
from vkit.core.machine import Machine, Transition
from vkit.core.referee import Referee
from vkit.core.rulesets import Option, OptionError, Ruleset, Setup
from vkit.core.steps import Place, Step
from vkit.core.words import Line

if TYPE_CHECKING:
    from vkit.core.pictures import Art, Component, Picture, Scene, Sprite
    from vkit.core.statistics import Sample
else:
    _LATE = {"vkit.core.pictures": "Art Component Picture Scene Sprite", "vkit.core.statistics": "Sample"}
    __getattr__, __dir__ = exports(__name__, _LATE)

__all__ = [
    "TABLE",
    "Art",
    "Board",
    "Chance",
    "Claim",
    "Component",
    "Entry",
    "Event",
    "Game",
    "HexBoard",
    "Hexes",
    "Incident",
    "Line",
    "Machine",
    "Node",
    "Note",
    "Option",
    "OptionError",
    "Outcome",
    "Picture",
    "Place",
    "Play",
    "Pool",
    "Referee",
    "Resume",
    "Roll",
    "Ruleset",
    "Sample",
    "Scene",
    "Setup",
    "Sprite",
    "Status",
    "Step",
    "Transition",
    "Violation",
    "roll",
    "unknown",
]
