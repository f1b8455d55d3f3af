"""What a mechanic is: its declarations, and the fixed points at which the engine calls it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from vkit.base.tomlfile import Node
from vkit.core.chance import Chance, Outcome
from vkit.core.events import IllegalMove, Violation
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import POINT, Figures, Hex, How, Unit
from vkit.games.hex_and_counter.rules.odds import Attack, Odds
from vkit.games.hex_and_counter.rules.parameters import REQUIRED, Parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Obstacle(NamedTuple):
    """Hexes that close or end a way. `why` follows a hex's name, as in "holds an enemy".

    For a move or for supply, `hexes` must be a collection.
    """

    hexes: Container[Hex]
    rule: str
    why: str


class Action(NamedTuple):
    """A word that a record's line may have after its side, and the kind of phase that allows it.

    `form` is what follows the word: "", "unit", "unit hex", "unit path", "units" or "attack".
    """

    phase: str
    form: str


class Mechanic:
    """One table of `game.toml`. A subclass declares parameters, and overrides the fixed points it needs."""

    parts: ClassVar[Mapping[str, str]] = {}
    """The checks that a rulebook may number apart, by their key under `rules`."""
    repeats: ClassVar[bool] = False
    """Whether a game may have several, each written `[[name]]`."""
    actions: ClassVar[Mapping[str, Action]] = {}
    """The lines that it judges and plays."""
    debts: ClassVar[Mapping[str, str]] = {}
    """The kinds of debt that it settles, each with the action that pays it."""
    results: ClassVar[Collection[str]] = ()
    """Those of its debts that a combat table may name."""
    vetoes: ClassVar[Collection[str]] = ()
    """The actions that its `veto` is asked about."""
    marks: Mapping[str, tuple[str, str]] = {}
    """Its marks. Each is on a `unit`, `hex` or `side`, and lasts for an `attack`, a `phase` or the `game`."""
    moments: Collection[str] = ()
    """When its `review` is called: after a `move`, a `loss` or exit, a `turn`, or the whole `game`."""
    cheapest: int = POINT
    """No step that it prices costs less than this."""

    def __init__(self, name: str, node: Node, figures: Figures) -> None:
        self.name, self.figures, self.written = name, figures, node.value
        declared = self.parameters()
        node.only(["rule", "rules", *declared])
        self.rule = _rule_number(node.get("rule", name.replace("_", "-")))
        self.rules = {part: _rule_number(at) for part, at in node.get("rules", {}).only(self.parts).items()}
        self.settings: dict[str, Any] = {}
        for key, (kind, _, default) in declared.items():
            value = node[key] if default is REQUIRED else node.get(key, default)
            self.settings[key] = None if value.value is None is default else kind.read(value, figures)
            setattr(self, key, self.settings[key])
        self.prepare(node)

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        members = {key: value for base in reversed(cls.__mro__) for key, value in vars(base).items()}
        return {key: value for key, value in members.items() if isinstance(value, Parameter)}

    def fixed_points(self) -> list[str]:
        methods = [(name, member) for name, member in vars(Mechanic).items() if callable(member)]
        overridden = [name for name, member in methods if getattr(type(self), name) is not member]
        return [
            *overridden,
            *(f"veto {action}" for action in self.vetoes),
            *(f"review {moment}" for moment in self.moments),
        ]

    def number(self, part: str = "") -> str:
        """The printed rule's number, for the whole or for one of the parts."""
        return self.rules.get(part, self.rule)

    def uses(self, part: str) -> bool:
        """Whether a part is in force: it is not if the parameter of its name is off."""
        return bool(self.settings.get(part, True))

    def broken(self, message: str, part: str = "", **figures: Any) -> Violation:
        return Violation(self.number(part), message, figures)

    def refusal(self, message: str, part: str = "", **figures: Any) -> IllegalMove:
        return IllegalMove([self.broken(message, part, **figures)])

    # Reading the folder

    def prepare(self, node: Node) -> None:
        """Check the parameters together, raising `node[key].error()`, and derive tables."""

    def skips(self, turn: int, phase: str) -> bool:
        """Whether a phase is left out of a turn."""
        return False

    def beyond_modules(self, published: bool) -> str:
        """The table or key, if any, that vkit's own modules cannot follow, or else `published` ones."""
        return ""

    # The map alone. Answers are kept, and shared by units that no parameter tells apart.

    def bars(self, unit: Unit, a: Hex, b: Hex, how: How) -> Violation | None:
        """Why the unit may never get from a hex to its neighbour in this way."""
        return None

    def price(self, unit: Unit, a: Hex, b: Hex, cost: int) -> int:
        """What a step costs, in sixtieths of a point, given what earlier mechanics made of it."""
        return cost

    # Getting about

    def prevents(self, state: State, unit: Unit, action: str) -> Violation | None:
        """Why the unit cannot `move`, `attack` or `advance` at all just now."""
        return None

    def allowance(self, state: State, unit: Unit, points: int) -> int:
        """What the unit may spend in this phase, in sixtieths, given what earlier mechanics made of it."""
        return points

    def closed(self, state: State, unit: Unit, how: How) -> Obstacle | None:
        """Hexes that the unit cannot get into just now, in this way."""
        return None

    def stops(self, state: State, unit: Unit) -> Obstacle | None:
        """Hexes that end the unit's move."""
        return None

    def toll(self, state: State, unit: Unit) -> Callable[[Hex, Hex], int | None] | None:
        """What each step of a move costs extra just now, or None for one that is forbidden."""
        return None

    def forbidden(self, unit: Unit, a: Hex, b: Hex) -> str:
        """The finding for a step that its `toll` forbids."""
        return f"{unit} cannot move straight from {a} to {b} just now."

    def has_room(self, state: State, unit: Unit, at: Hex) -> bool:
        """Whether the unit could stay in a hex, beside the friends who are there."""
        return True

    def can_make_room(self, state: State, unit: Unit, at: Hex) -> bool:
        """Whether a unit that has no other retreat may go to this full hex."""
        return False

    def make_room(self, change: Change, unit: Unit) -> None:
        """Deal with the full hex that a unit has retreated to."""

    def moved(self, change: Change, unit: Unit, how: str, path: tuple[Hex, ...], cost: int) -> None:
        """React to a move, entry, exit, retreat, advance or rebuilding."""

    # Attacks

    def targets(self, state: State, unit: Unit) -> Iterable[Hex]:
        """Hexes that the unit might attack without contact. `fires` has the last word."""
        return ()

    def fires(self, state: State, unit: Unit, attack: Attack) -> bool:
        """Whether the unit may join this attack without contact. It may raise a refusal that says why not."""
        return False

    def companions(self, state: State, unit: Unit) -> Sequence[str]:
        """The friends without whom the unit neither attacks nor, out of its phase, is attacked."""
        return ()

    def again(self, state: State, unit: Unit, attack: Attack) -> bool:
        """Whether a unit that has been attacked in this phase may be the target of this attack too."""
        return False

    def weigh(self, state: State, odds: Odds) -> None:
        """Change an attack's strengths, column or roll."""

    def follows(self, state: State, attack: Attack, debts: Sequence[Debt]) -> Iterable[Debt]:
        """What is owed after the debts of an attack's result."""
        return ()

    # Its own lines and debts

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        """The lines of its actions that `plan` accepts, or those that pay a debt. Vetoes come later."""
        return iter(())

    def plan(self, state: State, move: Move, debt: Debt | None) -> Any:
        """Judge a line, raising a refusal. What it returns is given to `play`."""
        raise self.refusal(f"Nothing calls for a line with {move.action} now.")

    def chance(self, state: State, move: Move) -> Chance:
        return ()

    def play(self, change: Change, move: Move, plan: Any, outcome: Outcome) -> None:
        """Carry out a line."""

    def veto(self, state: State, move: Move) -> Violation | None:
        """Refuse a line that another mechanic's `plan` accepts."""
        return None

    def settle(self, change: Change, debt: Debt) -> None:
        """Do what needs no decision about the first debt. If the state stays the same, a line is awaited."""

    def unwritten(self, state: State, debt: Debt) -> Move | None:
        """The line that pays a debt, if a record may leave it out."""
        return None

    def owing(self, state: State, debt: Debt) -> Violation:
        """The finding for a line that ignores a debt. Its message also tells players what is owed."""
        return self.broken(f"{debt.side.capitalize()} must first {self.debts[debt.kind]}.")

    # Time and victory

    def start(self, change: Change) -> None:
        """Set marks before play."""

    def begin(self, change: Change) -> None:
        """React to the start of a phase."""

    def rest(self, change: Change) -> None:
        """React whenever nothing is owed."""

    def holder(self, state: State, at: Hex) -> str | None:
        """Who holds a hex, if that is not simply who is in it."""
        return None

    def score(self, state: State) -> Iterable[tuple[str, str, int]]:
        """Points, each as the side, what they are for, and how many."""
        return ()

    def review(self, change: Change, moment: str) -> None:
        """See whether the game is won, at one of its `moments`."""


def _rule_number(node: Node) -> str:
    if not re.fullmatch(r"\w[\w.()-]{0,29}", node.text()):
        raise node.error('a rule\'s number is one word, such as "5.12" or "M3"')
    return node.text()
