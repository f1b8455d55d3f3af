"""The `[module]` table of `game.toml`, which ties a game's rules to somebody's module."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import dist
from statistics import fmean
from typing import NamedTuple

from vkit.base.errors import InputError, excerpt, suggest
from vkit.base.tomlfile import Node, blaming
from vkit.games.hex_and_counter.mechanics.table import Table as CombatTable
from vkit.games.hex_and_counter.rules.figures import Figures, Hex, hex_name
from vkit.vassal import components as c
from vkit.vassal.grids.fitting import REGULAR, fit_axes
from vkit.vassal.state import Catalogue, Piece, Table, new_game

KEYS = ("map", "centres", "dice", "pieces", "seats", "reduced", "eliminated", "boxes", "whole_turns")
_OFF = 0.25  # of a hex: by how much a centre may be missed, or hexes be squeezed
_MANY = 5  # hexes: too many for the units of both sides to have all moved alike in play

Point = tuple[float, float]


class Spot(NamedTuple):
    """Where a unit is, and the steps that it has lost. One that is not on the map has no hex."""

    hex: Hex = ""
    lost: int = 0


class Centres:
    """The pixel at the centre of each hex, from two or more that are known."""

    def __init__(self, figures: Figures, node: Node) -> None:
        self._board = board = figures.board
        known = {}
        for name, point in node.items():
            with blaming(point):
                at = hex_name(name)
            if at not in board.axial:
                raise point.error(f"{at} is not a hex of terrain.csv; give the centre of one that is")
            x, y = (number.integer(-100_000) for number in point.elements(2, 2))
            known[at] = (y, x) if board.pointy else (x, y)
        if len(known) < 2:
            raise node.error(
                "give the centres of two hexes that are far apart, such as { 0101 = [60, 60], … }"
            )
        self._scale, origins = fit_axes(list(map(self._steps, known)), list(known.values()))
        self.size, self._origin = self._scale[1], list(map(fmean, origins))
        if not all(self._scale) or abs(abs(self._scale[0] / self.size) / REGULAR - 1) > _OFF:
            raise node.error("no hexes have these centres; check their names, and that x comes before y")
        for at, given in known.items():
            if dist(self._turned(self.centre(at)), given) > _OFF * abs(self.size):
                raise node.error(
                    f"{at} does not lie on one grid with the others; check `shifted` under [map]"
                )

    def _steps(self, at: Hex) -> Point:
        q, r = self._board.axial[at]
        return q, r + q / 2

    def _turned(self, point: Point) -> Point:
        return point[::-1] if self._board.pointy else point

    def centre(self, at: Hex) -> Point:
        x, y = (o + n * scale for o, n, scale in zip(self._origin, self._steps(at), self._scale, strict=True))
        return self._turned((x, y))

    def hex_at(self, point: Point) -> Hex:
        """The hex that holds a point, or nothing if that is off the map."""
        x, y = (
            (at - o) / scale
            for at, o, scale in zip(self._turned(point), self._origin, self._scale, strict=True)
        )
        near = [(q, round(y - q / 2)) for q in (int(x // 1), int(x // 1) + 1)]
        return self._board.at.get(
            min(near, key=lambda a: dist((a[0] * REGULAR, a[1] + a[0] / 2), (x * REGULAR, y))), ""
        )


class Binding:
    """Made only if it fits the module. Otherwise the error says which line does not, and why."""

    def __init__(self, figures: Figures, rules: Node, catalogue: Catalogue) -> None:
        if "module" not in rules:
            raise rules.error("there is no [module] table, which says how to read a module's logs")
        figures.check_for_module(published=True)
        self.node = node = rules["module"].only(KEYS)
        self.figures, self.catalogue = figures, catalogue
        self.map = self._named(node["map"], "map", [one.name for one in catalogue.find_all(c.Map)])
        buttons = [button.name for button in catalogue.find_all(c.DiceButton)]
        buttons += [button.name for button in catalogue.find_all(c.SymbolicDiceButton)]
        self.dice = self._named(node["dice"], "dice button", buttons)
        self._check_dice([one for one in catalogue.find_all(c.DiceButton) if one.name == self.dice])
        self.centres = Centres(figures, node["centres"]) if "centres" in node else None
        self.whole_turns = node.get("whole_turns", False).boolean()
        seats = node.get("seats", {}).only(figures.sides)
        sides = [side.name for side in catalogue.find_all(c.Side)]
        self.seats = {side.casefold(): side for side in figures.sides}
        self.seats |= {self._named(seat, "side", sides).casefold(): side for side, seat in seats.items()}
        if len({seat.text().casefold() for _, seat in seats.items()}) < len(seats.value):
            raise seats.error("two sides have the same seat")
        pieces = node.get("pieces", {}).only(figures.units)
        self.names = {id: pieces.get(id, unit.name or id).text() for id, unit in figures.units.items()}
        """The name of each unit's piece."""
        self._eliminated = _properties(node.get("eliminated", {}))
        self._reduced = [_properties(one) for one in node.get("reduced", []).elements()]
        if not all(self._reduced):
            raise node["reduced"].error("give a property for each step, such as [{ Back_Level = 2 }]")
        self._boxes = [self._box(box) for box in node.get("boxes", []).elements()]
        if not self._reduced and any(len(unit.steps) > 1 for unit in figures.units.values()):
            raise node.error(
                "units have steps, so say how a piece shows a loss: reduced = [{ Back_Level = 2 }]"
            )

    def _named(self, node: Node, what: str, names: list[str]) -> str:
        if node.text() not in names:
            hint = suggest(node.text(), names) or f" It has {', '.join(map(excerpt, names[:8])) or 'none'}."
            module = self.catalogue.module.configure_name
            raise node.error(f"the module {module} has no {what} {excerpt(node.text())}.{hint}")
        return node.text()

    def _box(self, node: Node) -> str:
        """A location's name may hold more than the name of its zone or region."""
        places = [one.name for one in self.catalogue.find_all(c.Zone)]
        places += [one.name for one in self.catalogue.find_all(c.Region)]
        is_known = any(name in node.text() for name in places if name)
        return node.text() if is_known else self._named(node, "zone or region", places)

    def _check_dice(self, buttons: Sequence[c.DiceButton]) -> None:
        """With other dice than the table's, honest rolls would be looked up in the wrong rows."""
        table = self.figures.the(CombatTable)

        def fits(one: c.DiceButton) -> bool:
            counted = not one.report_total or one.keep_some or one.count in (1, table.dice)
            plain = one.sides == table.faces and not one.add_to_each and not one.add_to_total
            return one.prompt or (counted and plain)

        if buttons and not any(map(fits, buttons)):
            one = buttons[0]
            plus = one.count * one.add_to_each + one.add_to_total
            rolled = f"{one.count}d{one.sides}" + f"{plus:+}" * bool(plus)
            raise self.node["dice"].error(
                f"this button rolls {rolled}, but [table] is for {table.dice}d{table.faces};"
                " name another button, or set `dice` and `faces` there"
            )

    def name_of(self, piece: Piece, table: Table) -> str:
        """The name by which a piece is some unit's, or nothing for a marker."""
        wanted = self.names.values()
        return next((name for name in (piece.name, table.name(piece)) if name in wanted), "")

    def spot(self, piece: Piece | None, table: Table) -> Spot:
        if piece is None or piece.map is None or table.map_name(piece.map) != self.map:
            return Spot()
        location = (table.location(piece) or "") if self._boxes or not self.centres else ""
        if location in self._boxes or (self._eliminated and _shows(piece, self._eliminated)):
            return Spot()
        at = self.centres.hex_at((piece.x, piece.y)) if self.centres else self._hex_named(location)
        lost = max((n for n, shown in enumerate(self._reduced, 1) if _shows(piece, shown)), default=0)
        return Spot(at, lost) if at else Spot()

    def _hex_named(self, location: str) -> Hex:
        """A zone may put its own name before the hex's."""
        for word in reversed(location.split()):
            with suppress(InputError):
                if (at := hex_name(word)) in self.figures.terrain:
                    return at
        return ""

    def check(self, table: Table) -> None:
        """Refuse a binding that does not fit the table on which a game opens."""
        known = {slot.piece.name for slot in self.catalogue.find_all(c.PieceSlot) if slot.piece}
        known |= {name for piece in table.pieces.values() for name in (piece.name, table.name(piece))}
        for id, name in self.names.items():
            if name not in known:
                hint = suggest(name, known) or " Give its name under `pieces`."
                raise self.node.error(f"the module has no piece {excerpt(name)}, for the unit {id}.{hint}")
        units = [piece for piece in table.pieces.values() if self.name_of(piece, table)]
        placed = [(piece, at) for piece in units if (at := self.spot(piece, table).hex)]
        if not placed:
            how = (
                "`map` and `centres`"
                if self.centres
                else "`map`, or give `centres` if its grid has no numbers"
            )
            raise self.node.error(f"no unit stands on a hex where the first log begins; check {how}")
        if centres := self.centres:
            astray = [
                p for p, at in placed if dist((p.x, p.y), centres.centre(at)) > _OFF * abs(centres.size)
            ]
            if 2 * len(astray) > len(placed):
                shown = f"{astray[0].name} is at [{astray[0].x}, {astray[0].y}]"
                raise self.node["centres"].error(f"by these, most pieces stand between hexes: {shown}")
        self._check_hexes([(self.name_of(piece, table), at) for piece, at in placed])
        self._check_pieces(table)
        for wanted in (self._eliminated, *self._reduced):
            for name in (name for name in wanted if not any(name in piece.properties for piece in units)):
                raise self.node.error(
                    f"no unit's piece has the property {excerpt(name)}.{suggest(name, units[0].properties)}"
                )

    def _check_pieces(self, opening: Table) -> None:
        """A set-up that fills the starting hexes with other pieces than the units' shows a wrong name.

        If the opening or one of the module's set-ups fits, any other difference is the players' doing.
        """
        homes = {id: (self.names[id], unit.hex) for id, unit in self.figures.units.items() if unit.hex}
        due, hexes = Counter(homes.values()), Counter(at for _, at in homes.values())
        wanted, cause = Counter(self.names.values()), ""
        for table in self._set_ups(opening):
            shown = Counter(
                (self.name_of(piece, table) or marker_name(piece), at)
                for piece in table.pieces.values()
                if (at := self.spot(piece, table).hex)
            )
            missing = due - shown
            spare = Counter(name for name, _ in shown.elements() if name in wanted) - wanted
            if not missing and not spare:
                return
            filled = hexes <= Counter(at for _, at in shown.elements())
            if not missing:
                cause = f"the set-up has more pieces called {excerpt(min(spare))} than there are such units"
            elif filled and all(at in hexes for name, at in shown if name in wanted):
                id, (name, home) = next(one for one in homes.items() if one[1] in missing)
                others = " and ".join(excerpt(other) for other, at in shown - due if at == home)
                cause = f"the unit {id} is the piece {excerpt(name)}, but the set-up has {others} in {home}"
        if cause:
            raise self.node.error(f"{cause}. Check the names under `pieces`, and the rows of units.csv")

    def _set_ups(self, opening: Table) -> Iterator[Table]:
        yield opening
        for name in (
            None,
            *(one.name for one in self.catalogue.find_all(c.PredefinedSetup) if not one.is_menu),
        ):
            with suppress(InputError):  # a set-up that cannot be read shows nothing
                yield new_game(self.catalogue, name)

    def _check_hexes(self, placed: Sequence[tuple[str, Hex]]) -> None:
        """If both sides stand as in the set-up, but all the same way beside it, the hexes are misnamed."""
        axial = self.figures.board.axial
        homes = {(self.names[id], one.hex): one.side for id, one in self.figures.units.items() if one.hex}
        (name, at), starts = placed[0], {*placed}
        if starts <= homes.keys():
            return
        for home in (home for namesake, home in homes if namesake == name):
            dq, dr = (to - start for to, start in zip(axial[home], axial[at], strict=True))
            sides = [
                homes.get((other, self.figures.board.at.get((axial[hex][0] + dq, axial[hex][1] + dr), "")))
                for other, hex in starts
            ]
            if len(sides) >= _MANY and all(sides) and len(set(sides)) > 1:
                raise (self.node["centres"] if self.centres else self.node).error(
                    f"every unit is off its set-up by the same step: {name} is read as in {at}, but starts"
                    f" in {home}. Check the names of the hexes under `centres`, and in units.csv"
                )


def marker_name(piece: Piece) -> str:
    """What everybody may be told of a piece that is no unit's."""
    return "a hidden piece" if piece.mask or piece.invisible else piece.name or "a piece with no name"


def _properties(node: Node) -> dict[str, str]:
    return {name: str(one.value if type(one.value) is int else one.text()) for name, one in node.items()}


def _shows(piece: Piece, wanted: Mapping[str, str]) -> bool:
    return all(piece.properties.get(name) == value for name, value in wanted.items())
