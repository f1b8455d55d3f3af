"""A position, set out with the module's own pieces."""

from __future__ import annotations

from collections.abc import Mapping

from vkit.games.war_of_kingdoms.module import counters, layout, pictures
from vkit.games.war_of_kingdoms.module.layout import DECKS, FALLEN, MAP, NEVER, NUMBERS, SEATS
from vkit.games.war_of_kingdoms.rules import turn
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.state import Piece as Counter
from vkit.games.war_of_kingdoms.rules.state import State
from vkit.table.parts import Assets
from vkit.vassal import components as c
from vkit.vassal.module import Module
from vkit.vassal.state import Builder, Catalogue, Table

_PHASES = {
    "capital": layout.CITY,
    "city": layout.CITY,
    "muster": layout.ARMY,
    "army": layout.ARMY,
    turn.OVER: layout.OVER,
}


def table(module: Module, state: State) -> Table:
    return _Setter(module, state).set_out()


class _Setter:
    def __init__(self, module: Module, state: State) -> None:
        self.module = module
        self.state = state
        self.builder = Builder(Catalogue(module))
        self.slots = {slot.name: slot for slot in module.find_all(c.PieceSlot)}

    def set_out(self) -> Table:
        state, figures = self.state, self.state.figures
        self.builder.table.properties.update(self._globals())
        for stack in self.module.find_all(c.AtStartStack):
            self._put(stack.name, (stack.x, stack.y))
        for at in figures.map.sorted(state.forest ^ figures.map.forest):
            self._put("Forest" if at in state.forest else "Plain", layout.point(figures.map, at))
        for at, side in state.fires.items():
            self._put(f"{SEATS[side]} fire", layout.point(figures.map, at))
        arrivals = list(state.deployed)
        for at, piece in state.pieces.items():
            self._counter(at, piece, arrivals)
        for side, panel in pictures.panels(figures).items():
            for index, unit in enumerate(state.reserve[side]):
                self._put(self._slot_name(unit), panel.slot(index), {"Side": NUMBERS[side]})
        self._decks()
        return self.builder.table

    def _globals(self) -> dict[str, str]:
        state = self.state
        values = {
            **{name: value for name, (value, _) in layout.properties(state.figures).items()},
            **{f"Gold{number}": state.gold[side] for side, number in NUMBERS.items()},
            "Phase": _PHASES.get(state.phase, layout.PLAY),
            "Active": NUMBERS[state.active],
            "Turn": state.turn,
            "Winner": NUMBERS.get(state.winner or "", 0),
            "Due": int(state.phase in ("muster", "draw")),
            "Begun": state.turn if state.phase == "units" else NEVER,
        }
        return {name: str(value) for name, value in values.items()}

    def _counter(self, at: Hex, piece: Counter, arrivals: list[str]) -> None:
        """`arrivals` are the Locations used in this turn (W3.5), which units of their types take on."""
        state, figures = self.state, self.state.figures
        point, values = layout.point(figures.map, at), {"Strength": piece.strength}
        if piece.side is None or piece.ratings is None:
            self._put(counters.structure_name(piece.side, piece.kind), point, values)
            return
        values |= {"Side": NUMBERS[piece.side], "Arrived": 0}
        needs = figures.types[piece.kind].needs
        if piece.side == state.active and needs in arrivals:
            arrivals.remove(needs)
            values["Arrived"] = state.turn
        if at in state.moved:
            values["Marched"] = state.turn
        if at in state.acted:
            values["Acted"] = state.turn
        if piece.confused:
            values["Confused"] = state.turn + (piece.side != state.active)
        if piece.id is None:
            given = counters.unit(Assets(self.module), piece.kind, piece.ratings)
            self.builder.put(given, MAP, point, values)
        else:
            self._put(self._slot_name(piece.id), point, values)

    def _decks(self) -> None:
        state, figures = self.state, self.state.figures
        decks = {deck.name: deck for deck in self.module.find_all(c.Deck)}
        for deck in decks.values():
            self.builder.deck(deck, DECKS)
        in_play = {piece.id for piece in state.pieces.values()}.union(*state.reserve.values())
        owners = {faction: side for side, faction in figures.sides.items()}
        for unit in (unit for unit in figures.units.values() if unit.id not in in_play):
            side = owners.get(unit.faction)
            if state.turn and not side:
                continue
            deck, values = decks[unit.faction], {}
            if side and unit.id not in state.undrawn[side]:
                deck, values = decks[FALLEN], {"Side": NUMBERS[side], "Strength": 0, "Arrived": 0}
            self.builder.put(self.slots[self._slot_name(unit.id)], DECKS, (deck.x, deck.y), values)

    def _slot_name(self, unit: str) -> str:
        return f"{unit} {self.state.figures.units[unit].kind}"

    def _put(self, name: str, point: tuple[int, int], values: Mapping[str, object] | None = None) -> None:
        self.builder.put(self.slots[name], MAP, point, values)
