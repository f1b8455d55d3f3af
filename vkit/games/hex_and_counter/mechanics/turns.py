"""The sequence of play, as a state machine."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, product

from vkit.base.errors import InputError
from vkit.base.tomlfile import Node
from vkit.core.chance import Outcome
from vkit.core.frozenmap import FrozenMap
from vkit.core.machine import Machine, Transition
from vkit.core.words import fold
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import OVER, Figures, Phase
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.parameters import Kind, parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


def _phases(node: Node, figures: Figures) -> dict[str, Phase]:
    phases: dict[str, Phase] = {}
    for item in node.elements(1, 100):
        words = fold(item.text()).split() or [""]
        side, kind = (Node(word, item.key, item.documents) for word in (words[0], words[-1]))
        if (name := " ".join(words)) in phases or not re.fullmatch(r"[\w -]+", name):
            raise item.error(
                f'give each phase a plain name of its own, such as "{words[0]} second {words[-1]}"'
            )
        phases[name] = Phase(
            name, side.choice(figures.sides), kind.choice(("movement", "combat", "replacement"))
        )
    return phases


class Turns(Mechanic):
    """Each turn has the same phases. Only the phase's side acts, except as results direct, and closes it
    with `end`.
    """

    parts = {
        "own": "A side gives orders only to its own units.",
        "over": "Nothing is played after the game's end.",
    }
    actions = {"end": Action("any", ""), "pass": Action("combat", "")}

    count: int = parameter(kinds.POSITIVE, "The number of turns.")
    phases: dict[str, Phase] | None = parameter(
        Kind("a list of names", _phases),
        "Each starts with a side and ends with `movement`, `combat` or `replacement`. Without it, each "
        "side moves and then fights.",
        None,
    )

    def prepare(self, node: Node) -> None:
        usual = [
            Phase(f"{side} {kind}", side, kind)
            for side in self.figures.sides
            for kind in ("movement", "combat")
        ]
        self.figures.phases = self.phases or {phase.name: phase for phase in usual}
        self.figures.turns = self.count
        self.played: list[tuple[int, str]] = []
        """The turn and the name of each phase of the game, in order."""
        self._ends: dict[tuple[int, str], tuple[int, str]] = {}

    def machine(self) -> Machine:
        """The machine that the game runs on. It needs every mechanic."""
        figures, names = self.figures, list(self.figures.phases)
        self.played = played = [
            (turn, name)
            for turn, name in product(range(1, self.count + 1), names)
            if not any(mechanic.skips(turn, name) for mechanic in figures.having["skips"])
        ]
        if not played or played[0][0] != 1:
            raise InputError("the first turn has no phase left")
        usual, transitions = dict(pairwise([*names, names[0]])), []
        for (turn, name), (then, following) in pairwise([*played, (self.count, OVER)]):
            when = "" if following == usual[name] else f"turn {turn}"
            self._ends[turn, name] = then, when
            transitions.append(Transition(name, ("end",), following, when))
        for name in dict.fromkeys(name for _, name in played):
            kind, offered = figures.phases[name].kind, figures.actions.items()
            actions = [action for action, judge in offered if judge.actions[action].phase in (kind, "any")]
            within = tuple(action for action in actions if action != "end")
            transitions += [Transition(name, within, name)] if within else []
            if figures.having["review move"] or figures.having["review loss"]:
                transitions.append(Transition(name, tuple(actions), OVER, "victory"))
            elif figures.having["review turn"]:
                transitions.append(Transition(name, ("end",), OVER, "victory"))
        return Machine(played[0][1], dict.fromkeys(transitions))

    def phases_of(self, turn: int) -> list[str]:
        return [name for number, name in self.played if number == turn]

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        yield Move(state.side, "end")

    def plan(self, state: State, move: Move, debt: Debt | None) -> None:
        if move.action == "pass":
            raise self.refusal(f"{move.side.capitalize()} has no choice to pass up; a phase closes with end.")

    def play(self, change: Change, move: Move, plan: None, outcome: Outcome) -> None:
        if move.action == "pass":
            return change.pay()
        turn, when = self._ends[change.state.turn, change.state.phase]
        phase = self.figures.machine.after(change.state.phase, "end", when)
        if phase == OVER or turn > change.state.turn:
            change.review("turn")
        if phase == OVER:
            change.review("game")
        change.expire("attack")
        change.expire("phase")
        if change.state.phase != OVER:
            change.state = change.state.but(turn=turn, phase=phase, spent=FrozenMap())
            engine.begin(change)
        return None
