"""The round as each player goes through it, and what a player still owes to it."""

from __future__ import annotations

from attrs import evolve

from vkit.core.machine import Machine, Transition
from vkit.games.rolling_ranch.rules.figures import ANIMALS
from vkit.games.rolling_ranch.rules.state import State, Turn

ACTIONS = ("rescue", "collect", "pass")
COMPLETED = "a last box is crossed"
_ANOTHER = "another is complete"
_RESUMED = {
    "waiting": "no round has begun",
    "acting": "the action is still owed",
    "acted": "",
    "breeding": "breeding has begun",
}

ROUND = Machine(
    "waiting",
    [
        Transition("waiting", ("mission",), "waiting"),  # R1.3; a record may name the card at any time
        Transition("waiting", ("roll",), "acting"),  # R2.1
        Transition("acting", ACTIONS, "acted"),  # R2.2
        Transition("acting", ("bonus",), "acting"),  # R4.4
        Transition("acting", ("collect", "bonus"), "building", COMPLETED),  # R4.2
        Transition("building", ("build",), "building", _ANOTHER),
        *(Transition("building", ("build",), phase, when) for phase, when in _RESUMED.items()),
        Transition("acted", ("bonus",), "acted"),
        Transition("acted", ("bonus",), "building", COMPLETED),
        Transition("acted", ("breed",), "breeding", "two hearts"),  # R3.1
        Transition("acted", ("roll",), "acting", "nobody owes anything"),
        Transition("acted", ("end",), "over", "a sheet is full"),  # R6.1
        Transition("breeding", ("breed",), "breeding", "two hearts"),
        Transition("breeding", ("roll",), "acting", "nobody owes anything"),
        Transition("breeding", ("end",), "over", "a sheet is full"),
        Transition("over", ("bonus",), "over"),
    ],
)
"""Players go through it side by side, each in a phase of their own. Only the roll moves them all."""


def after(phase: str, action: str, when: str = "") -> str:
    """The phase that the machine gives. An action that it does not allow leaves the phase as it is."""
    return ROUND.after(phase, action, when) if action in ROUND.allowed[phase] else phase


def after_building(turn: Turn) -> str:
    """R4.2: once the last complete building is drawn, the round goes on where it was interrupted."""
    return after(turn.phase, "build", _ANOTHER if turn.undrawn else _RESUMED[_progress(turn)])


def rejoined(state: State) -> State:
    """Each player in the phase that their turn implies, after `given` lines or a move against the rules."""
    turns = (evolve(turn, phase="building" if turn.undrawn else _progress(turn)) for turn in state.turns)
    return evolve(state, turns=tuple(turns))


def _progress(turn: Turn) -> str:
    if not turn.acted:
        return "waiting" if turn.acted is None else "acting"
    return "breeding" if turn.bred else "acted"


def breeding_kinds(state: State) -> tuple[str, ...]:
    """The kinds that breed on this roll (R3.1, R3.2)."""
    dice = state.dice
    if dice is None or not dice.hearts:
        return ()
    if state.match.rules.breeding == "all":
        return ANIMALS
    return tuple(kind for kind in ANIMALS if kind in (dice.blue.animal, dice.yellow.animal))


def has_young(turn: Turn, pen: str, kind: str, count: int) -> bool:
    """R3.2: a kind that is in a pen at least twice has one young there."""
    return count > 1 and (pen, kind) not in turn.bred


def young_due(state: State, seat: int) -> list[tuple[str, str]]:
    """The pen and kind of each young that a player may still draw: its pen has room (R3.3)."""
    due = []
    if kinds := breeding_kinds(state):
        marks, turn = state.ranches[seat].marks, state.turns[seat]
        for pen, pick in state.match.in_pen.items():
            held = pick(marks)
            if not all(held) and any(held):
                for kind in kinds:
                    if kind in held and has_young(turn, pen, kind, held.count(kind)):
                        due.append((pen, kind))
    return due


def owes(state: State, seat: int) -> bool:
    """Whether the round still waits for a player's action, building or young (R2.2)."""
    return "roll" not in ROUND.allowed[state.turns[seat].phase] or bool(young_due(state, seat))


def full_sheets(state: State) -> list[str]:
    """The players whose sheets are full."""
    return [state.match.players[seat] for seat, ranch in enumerate(state.ranches) if all(ranch.marks)]


def finished(state: State) -> bool:
    """R6.1: a sheet is full, and nobody owes anything to the round."""
    return bool(full_sheets(state)) and not any(owes(state, seat) for seat in range(len(state.turns)))
