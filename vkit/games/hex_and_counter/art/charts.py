"""The charts: the combat table, the terrain and the turns."""

from __future__ import annotations

from vkit.core import svg
from vkit.core.leaflet import Leaflet
from vkit.games.hex_and_counter.art import maps
from vkit.games.hex_and_counter.mechanics.assault import Assault
from vkit.games.hex_and_counter.mechanics.ban import Ban
from vkit.games.hex_and_counter.mechanics.crossing import Crossing
from vkit.games.hex_and_counter.mechanics.defence import Defence
from vkit.games.hex_and_counter.mechanics.map import Map
from vkit.games.hex_and_counter.mechanics.night import Night
from vkit.games.hex_and_counter.mechanics.road import Road
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.mechanics.terrain import Terrain
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules.figures import Figures, points
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.odds import changes
from vkit.scene import Picture

WIDTH = 720


def chart(figures: Figures) -> Picture:
    table, declared = figures.the(Table), figures.the(Map)
    sheet = Leaflet(figures.title, WIDTH, maps.INK, "#7a4a21", "#f1ead8")
    sheet.heading(f"Combat results ({table.rule})")
    rows = [[str(roll), *codes] for roll, codes in sorted(table.rows.items())]
    sheet.table([1] * (1 + len(table.names)), [["Roll", *table.names], *rows])
    sheet.paragraph("  ".join(f"{code}: {table.meaning(code)}." for code in table.meanings))
    if table.below:
        shifts = ", before or after shifts" * table.shifts_below
        sheet.paragraph(f"Below {table.names[0]}{shifts}: {table.below}.")
    sheet.heading("Terrain")
    key: list[list[str | Picture]] = [["", "", "Movement", "Combat"]]
    for index, (name, look) in enumerate(declared.terrain.items()):
        ground = svg.polygon(svg.hexagon(0, 0, 96, 84), maps.ground(look, index), stroke="#a39c84")
        key.append([name, _sample(ground + maps.decoration(look, 0, 0, name)), *_terrain(figures, name)])
    for name, look in declared.hexsides.items():
        drawn = maps.hexside(look, (-42, 0), (42, 0), [(0, -30), (0, 30)], name in declared.one_way)
        key.append(
            [
                name,
                _sample(svg.rect(-48, -36, 96, 72, maps.ground("clear", 0)) + drawn),
                *_hexside(figures, name),
            ]
        )
    sheet.table([2, 1, 4, 4], key)
    sheet.heading(f"{figures.turns} turns")
    sheet.paragraph(f"Each has these phases: {', '.join(figures.phases)}.")
    sheet.table(
        [1, 8],
        [[f"Turn {turn}", note] for turn in range(1, figures.turns + 1) if (note := _turn(figures, turn))],
        False,
    )
    if figures.credit:
        sheet.paragraph(figures.credit)
    return sheet.picture()


def set_up(figures: Figures) -> Picture:
    """Where each unit starts, or when and where it enters."""
    sheet = Leaflet(f"{figures.title}: set-up", WIDTH, maps.INK, "#7a4a21", "#f1ead8")
    reduced = engine.set_up(figures).lost
    for side in figures.sides:
        units = [unit for unit in figures.units.values() if unit.side == side]
        sheet.heading(side.capitalize())
        sheet.paragraph(
            ";  ".join(
                f"{unit.id} in {unit.hex}{', reduced' * (unit.id in reduced)}" for unit in units if unit.hex
            )
        )
        for turn, entry in sorted({(unit.turn, unit.entry) for unit in units if unit.entry}):
            due = ", ".join(unit.id for unit in units if (unit.turn, unit.entry) == (turn, entry))
            sheet.paragraph(f"Turn {turn}: {due}, entering at {' or '.join(entry)}.")
    return sheet.picture()


def _sample(body: str) -> Picture:
    return svg.centred(40, 34, svg.group(body, x=0, y=0, scale=0.4))


def _who(mechanic: Mechanic) -> str:
    """Whom a table concerns, in its author's words, unless that is everyone."""

    def listed(key: str) -> str:
        words = mechanic.written.get(key, [])
        return words if isinstance(words, str) else ", ".join(words)

    return f" for {listed('units')}" * bool(listed("units")) + f" except for {listed('but')}" * bool(
        listed("but")
    )


def _unless(mechanic: Ban | Crossing) -> str:
    return f" without a {' or '.join(sorted(mechanic.unless))}" if mechanic.unless else ""


def _effect(table: Defence | Assault) -> str:
    strength = "defence " if isinstance(table, Defence) else "each attacker "
    effect = changes(table.times, table.plus, table.shift, table.roll)
    return f"{strength * (table.times != 1 or table.plus != 0)}{effect}{_who(table)}"


def _terrain(figures: Figures, name: str) -> list[str]:
    hexes = {at for at, kind in figures.terrain.items() if kind == name}
    bans = [ban for ban in figures.every(Ban) if hexes and hexes <= ban.into and "move" in ban.what]
    costs = [f"{points(t.cost[name])}{_who(t)}" for t in figures.every(Terrain) if name in t.cost]
    if not any(cost.replace(".", "").isdigit() for cost in costs) and all(map(_who, bans)):
        costs.insert(0, "1")
    effects = [_effect(table) for table in figures.every(Defence) if hexes and hexes <= table.hexes]
    effects += [
        _effect(table) for table in figures.every(Assault) if hexes and hexes <= (table.into or set())
    ]
    return ["; ".join([*costs, *(f"closed{_who(ban)}{_unless(ban)}" for ban in bans)]), "; ".join(effects)]


def _hexside(figures: Figures, name: str) -> list[str]:
    costs = [
        f"at most {points(road.cost[name])}{_who(road)}" for road in figures.every(Road) if name in road.cost
    ]
    costs += [
        f"+{points(t.cost[name])}{_who(t)}{_unless(t)}" for t in figures.every(Crossing) if name in t.cost
    ]
    bans = [ban for ban in figures.every(Ban) if name in ban.across]
    costs += [f"closed{_who(ban)}{_unless(ban)}" for ban in bans if "move" in ban.what]
    effects = [f"no attack{_who(ban)}{_unless(ban)}" for ban in bans if "attack" in ban.what]
    effects += [f"{_effect(t)}, if all attack across" for t in figures.every(Defence) if name in t.across]
    effects += [
        f"{_effect(t)}, if all bombard across" for t in figures.every(Defence) if name in t.fire_across
    ]
    effects += [_effect(table) for table in figures.every(Assault) if name in (table.across or ())]
    return ["; ".join(costs), "; ".join(effects)]


def _turn(figures: Figures, turn: int) -> str:
    notes = []
    for night in (night for night in figures.every(Night) if turn in night.turns):
        effects = {
            "no combat": not night.combat,
            "enemy zones are closed": not night.into_zones,
            f"movement ×{night.move_times}": night.move_times != 1,
        }
        notes.append(
            f"{', '.join(words for words, applies in effects.items() if applies).capitalize()} "
            f"({night.rule})."
        )
    for side in figures.sides:
        if due := [unit.id for unit in figures.units.values() if unit.turn == turn and unit.side == side]:
            notes.append(f"{side.capitalize()} may bring on {', '.join(due)}.")
    return " ".join(notes)
