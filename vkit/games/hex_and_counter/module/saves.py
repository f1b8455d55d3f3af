"""A position, set out with the module's own pieces."""

from __future__ import annotations

from vkit.games.hex_and_counter import report
from vkit.games.hex_and_counter.module import layout
from vkit.games.hex_and_counter.module.controller import time_properties
from vkit.games.hex_and_counter.module.layout import MAP, NOBODY, listed
from vkit.games.hex_and_counter.module.scenario import Scenario
from vkit.games.hex_and_counter.notation import given
from vkit.games.hex_and_counter.rules.state import State
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.module import Module
from vkit.vassal.state import Builder, Catalogue, Table


def properties(scenario: Scenario, state: State) -> dict[str, str]:
    """The global properties of a table that shows a state."""
    f, clock = scenario.f, layout.clock(state)
    values = {
        **dict.fromkeys(layout.GLOBALS, ""),
        **dict.fromkeys(("Serial", "Lowered", "Shifted"), 0),
        **dict.fromkeys(("Attackers", "Defenders", "Doomed"), NOBODY),
        **{name: values[clock] for name, values in time_properties(f).items()},
        "Clock": clock,
        "Points": scenario.points(),
        "Cells": scenario.cells.names(),
        "Fought": listed(f.sorted(state.marked("attacked") | state.marked("defended"))),
        "Unsupplied": listed(f.sorted(state.marked("unsupplied"))),
        "Result": " ".join(report.owed(state)),
    }
    return {name: str(value) for name, value in values.items()}


def table(module: Module, scenario: Scenario, state: State) -> Table:
    builder = Builder(Catalogue(module))
    builder.use_boards(MAP, [scenario.panel, scenario.map])
    builder.table.properties.update(properties(scenario, state), Position=";".join(given.write(state)))
    units = {str(unit): unit for unit in scenario.f.units.values()}
    moved = {"Since": layout.clock(state), "From": layout.ABSENT}
    for stack in module.find_all(c.AtStartStack):
        for slot in stack.find_all(c.PieceSlot) if stack.board in (scenario.panel, scenario.map) else ():
            if slot.piece and any(isinstance(trait, t.Prototype) for trait in slot.piece.traits):
                unit = units[slot.name]
                shifted = unit.id in state.marked("moved") | state.marked("retreated")
                values = {"Lost": state.lost.get(unit.id, 0), **(moved if shifted else {})}
                builder.put(slot, MAP, scenario.point(state, unit), values)
            else:
                builder.put(slot, MAP, (stack.x, stack.y))
    builder.table.started = True
    return builder.table
