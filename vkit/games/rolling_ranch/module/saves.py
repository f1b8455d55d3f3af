"""A position, set out with the module's own pieces. Scores and advice are worked out on loading it."""

from __future__ import annotations

from vkit.games.rolling_ranch.module import controller, geometry, names
from vkit.games.rolling_ranch.module.geometry import Geometry
from vkit.games.rolling_ranch.module.recorder import seat_properties
from vkit.games.rolling_ranch.rules import offers
from vkit.games.rolling_ranch.rules.figures import BARNS, RESOURCES, WAREHOUSES
from vkit.games.rolling_ranch.rules.state import State
from vkit.vassal import codec
from vkit.vassal import components as c
from vkit.vassal.module import Module
from vkit.vassal.state import Builder, Catalogue, Table

_BONUSES = {
    "wood": ("BonusWood", 2),
    "nail": ("BonusNail", 1),
    "chicken": ("BonusChicken", 1),
    "animal": ("BonusAnimal", 1),
}


def table(module: Module, state: State) -> Table:
    builder, match = Builder(Catalogue(module)), state.match
    for stack in module.find_all(c.AtStartStack):
        builder.put(stack.find(c.PieceSlot), names.MAP, (stack.x, stack.y))
    _deal(builder, module.find(c.Deck), state)
    shared = {**controller.properties(match), "Stale": 1}
    if state.dice is not None:
        blue, yellow = state.dice.numbers
        shared |= {"Round": state.round, "Blue": blue, "Yellow": yellow}
    builder.table.properties.update(_texts(shared))
    for seat in range(1, len(match.players) + 1):
        values = {**seat_properties(match, seat), **_sheet(state, seat - 1), **_round(state, seat - 1)}
        builder.table.scopes[names.scope(seat)] = _texts(values)
    return builder.table


def _texts(values: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


def _deal(builder: Builder, deck: c.Deck, state: State) -> None:
    match, plan = state.match, Geometry(state.match)
    holders = {ranch.mission: seat for seat, ranch in enumerate(state.ranches, 1)}
    builder.deck(deck, names.MAP)
    for number, card in zip(match.rules.missions, deck.find_all(c.Card), strict=True):
        if seat := holders.get(number):
            owner = codec.encode([names.side(match.players[seat - 1])], ";")
            values = {"Holder": seat, "ObscuredToOthers": owner}
            builder.put(card, names.MAP, plan.on(seat, plan.card), values)
        else:
            builder.put(card, names.MAP, geometry.DECK)


def _sheet(state: State, index: int) -> dict[str, object]:
    """A player whose mission is not known takes one at the table."""
    ranch = state.ranches[index]
    values: dict[str, object] = {"Joined": int(ranch.mission is not None), "Expected": 1}
    for space, mark in zip(names.space_ids(state.match.sheet), ranch.marks, strict=True):
        if mark is not None:
            bonus = ranch.buildings[mark].bonus if mark in BARNS else None
            values[names.mark(space)] = names.MARKS.index((mark, bonus)) + 1
    for name, building in ranch.buildings.items():
        values |= {names.crossed(name, resource): getattr(building, resource) for resource in RESOURCES}
    return values | {f"Used_{name}": ranch.buildings[name].used for name in WAREHOUSES}


def _round(state: State, index: int) -> dict[str, object]:
    """What the player has done in this round, and what the dice and the bonuses still offer."""
    dice, turn, buildings = state.dice, state.turns[index], state.ranches[index].buildings
    if dice is None:
        return {}
    values: dict[str, object] = {
        "Serial": 1,  # so that joining does not begin the round anew
        "Acted": int(bool(turn.acted)),
        "Bred": "".join(f"/{pen}:{kind}" for pen, kind in sorted(turn.bred)),
        "Built": "".join(f"/{name}" for name in sorted(turn.new)),
        "Served": "".join(f"/{name}" for name in sorted(turn.used)),
    }
    if not turn.acted:
        values |= {"WoodLeft": dice.wood, "NailLeft": dice.nail}
    for name in (*BARNS, *WAREHOUSES):
        bonus = buildings[name].bonus
        spent = turn.bred or (turn.acted and bonus in (None, "animal"))
        if not (spent or offers.bonus_refusal(state, index, dice, name, bonus in RESOURCES)):
            values.update([_BONUSES[bonus] if bonus else (f"Ready_{name}", 1)])
    return values
