"""What the dice and the bonuses offer. Both the checks and the list of legal moves stand on these."""

from __future__ import annotations

from vkit.core.events import Violation
from vkit.games.rolling_ranch.rules.figures import BARNS, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.state import Dice, Ranch, State

_BARN_BOXES = {"wood": (2, 0), "nail": (0, 1)}  # R4.4


def may_draw(dice: Dice, using: str | None, animal: str, number: int) -> bool:
    """Whether a rescue, plain or with a bonus, can put this animal in a space with this number."""
    blue, yellow = dice.blue, dice.yellow
    if using is None:  # R2.3
        return (animal == blue.animal and number == yellow.number) or (
            animal == yellow.animal and number == blue.number
        )
    if using == "warehouse1":  # R4.5
        return animal in (blue.animal, yellow.animal)
    if using == "warehouse2":  # R4.5
        return number in (blue.number, yellow.number)
    return using == "barn2" or animal == "chicken"  # R4.4


def resources(dice: Dice, ranch: Ranch, using: str | None) -> tuple[int, int]:
    """The most wood and nail boxes that the dice (R2.4) or a barn (R4.4) can cross."""
    if using is None:
        return dice.wood, dice.nail
    return _BARN_BOXES[ranch.buildings[using].bonus or ""]


def open_boxes(state: State, ranch: Ranch, name: str) -> tuple[int, int]:
    """The wood and nail boxes of a building that are not crossed yet (R4.1)."""
    cost, building = state.match.rules.costs[name], ranch.buildings[name]
    return cost.wood - building.wood, cost.nail - building.nail


def bonus_refusal(state: State, seat: int, dice: Dice, name: str, collecting: bool) -> Violation | None:
    """Why a building's bonus cannot serve now to cross boxes or to draw an animal (R4.4, R4.5)."""
    player, turn = state.match.players[seat], state.turns[seat]
    building = state.ranches[seat].buildings.get(name)
    rule = "R4.5" if name.startswith("warehouse") else "R4.4"
    figures: dict[str, object] = {"building": name}
    if building is None or not (name in BARNS or name in WAREHOUSES):
        reason = f"Only {', '.join(BARNS)}, {' and '.join(WAREHOUSES)} give a bonus, and not {name}."
    elif building.space is None:
        reason = f"{player} has not built {name}."
    elif name in turn.new:
        reason = f"{player} built {name} in this round; its bonus serves only in later rounds."
    elif name in WAREHOUSES and building.used >= WAREHOUSE_USES:
        reason = f"{player} has used the bonus of {name} {building.used} times, which is all that it gives."
        figures["used"] = building.used
    elif name in BARNS and not dice.double:
        reason = "A barn's bonus needs the same number on both dice, and they show {} and {}."
        reason, figures["dice"] = reason.format(*dice.numbers), list(dice.numbers)
    elif name in turn.used:
        reason = f"{player} has already used the bonus of {name} in this round."
    elif collecting != (building.bonus in _BARN_BOXES):
        chosen = f", for which {player} chose {building.bonus}," if building.bonus else ""
        reason = f"The bonus of {name}{chosen} {'crosses no boxes' if collecting else 'draws no animal'}."
        figures["bonus"] = building.bonus
    else:
        return None
    return Violation(rule, reason, figures)
