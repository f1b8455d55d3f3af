"""The module's components, put together. It holds every scenario, each on two boards of its own."""

from __future__ import annotations

import json
from html import escape
from pathlib import Path
from zlib import crc32

from vkit.base.files import data_path, read_text
from vkit.core import rulebook
from vkit.core.game import AnyGame
from vkit.core.position import Position
from vkit.core.rulesets import Setup
from vkit.games.hex_and_counter.art import charts, maps
from vkit.games.hex_and_counter.mechanics.map import Map
from vkit.games.hex_and_counter.module import common, counters, layout, panel, saves
from vkit.games.hex_and_counter.module.controller import controller
from vkit.games.hex_and_counter.module.layout import MAP, SOLO
from vkit.games.hex_and_counter.module.scenario import WIDTH, Scenario
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules.figures import Figures
from vkit.table.building import add_setup
from vkit.table.parts import Assets, Point, at_start, rectangle, regions
from vkit.table.script import marked
from vkit.vassal import components as c
from vkit.vassal.module import Module
from vkit.vassal.values import Color, ctrl

_ZOOMS = (0.25, 0.35, 0.5, 0.65, 0.8, 1.0, 1.25, 1.6)
_WINDOW = 1500, 790  # what a usual screen leaves for the map
_LEAST_ZOOM = 0.65  # at which counters can be read


def assemble(game: AnyGame, setup: Setup[Figures], folder: Path | None) -> Module:
    f, data = setup.figures, setup.rules.data
    version = f"1.0-{crc32(json.dumps(data).encode()):08x}"  # so that Vassal warns of a log from other rules
    module = Module(name=f.title, version=version, description=f.credit)
    assets, chosen = Assets(module), Scenario(setup, folder)
    module.add(c.GlobalOptions(report_moves="never"))
    for seat in (*layout.seats(f).values(), SOLO):
        module.add(c.Side(name=seat))
    for name, value in saves.properties(chosen, engine.start(f)).items():
        module.add(c.GlobalProperty(name=name, value=value, description=layout.GLOBALS[name]))
    to_controller = marked("Controller", owner="module")
    assets.button("Attack", "Roll for the chosen attack", ctrl("R"), common.ATTACK, to_controller)
    assets.button("End phase", "End your phase", ctrl("E"), common.END, to_controller)
    module.add(c.NotesWindow())
    table = module.add(_map(chosen))
    setups = {"Standard game": game.setup(setup.rules)}
    setups |= {name: game.setup(setup.rules, scenario=name) for name in data.get("scenarios", ())}
    scenarios = {name: Scenario(one, folder) for name, one in setups.items()}
    for scenario in scenarios.values():
        _set_out(assets, table, scenario)
    _help(assets, game, scenarios)
    for name, scenario in sorted(scenarios.items(), key=lambda item: item[1].number != chosen.number):
        if scenario.number == chosen.number:
            module.add(c.PredefinedSetup(name=name, use_file=False))
        else:
            start = Position(game, setups[name], engine.start(scenario.f))
            add_setup(module, start, name, f"scenario-{scenario.number}.vsav")
    return module


def _map(scenario: Scenario) -> c.Map:
    """It starts at the largest scale that shows the whole table, if counters can then be read."""
    grid, scale = scenario.grid, scenario.scale
    sizes = scenario.size(WIDTH) + grid.width, max(grid.height, scenario.size(scenario.height))
    fit = max(_LEAST_ZOOM, scale * min(room / size for room, size in zip(_WINDOW, sizes, strict=True)))
    levels = [round(level / scale, 3) for level in _ZOOMS]
    return c.Map(
        name=MAP,
        background=Color.parse(maps.PAPER),
        multiple_boards=True,
        selection_color=Color.parse("#f2b705"),
        selection_thickness=2,
        move_key=common.DROPPED,
        mark_moved="never",
        move_within_report="",
        move_to_report="",
        create_report="",
        children=[
            c.BoardSetup.of(MAP, [scenario.panel, scenario.map]),
            c.Zoom(levels=levels, start=1 + sum(level > fit for level in _ZOOMS)),
            c.Stacking(
                collapsed_x=scenario.size(5), collapsed_y=scenario.size(7), expanded_y=scenario.size(30)
            ),
            c.MouseOverViewer(always_below_zoom=round(0.5 / scale, 3), piece_zoom=round(1 / scale, 3)),
        ],
    )


def _set_out(assets: Assets, table: c.Map, scenario: Scenario) -> None:
    f, grid = scenario.f, scenario.grid
    zones: list[c.Component] = [
        c.Zone(
            name=fate,
            outline=rectangle(
                *scenario.scaled(box.x, box.y), *scenario.scaled(box.x + box.width, box.y + box.height)
            ),
            children=[regions({f"{side} {fate}": scenario.pile(fate, side) for side in f.sides})],
        )
        for fate, box in scenario.boxes.items()
    ]
    image = counters.drawn(assets, scenario, "panel", panel.background(scenario))
    table.add(c.Board(name=scenario.panel, image=image, children=[c.ZonedGrid(children=zones)]))
    if own := f.the(Map).image:
        image = counters.own_image(assets, scenario, own)
    else:
        image = counters.drawn(assets, scenario, "map", maps.board(grid))
    table.add(
        c.Board(name=scenario.map, image=image, children=[regions({at: grid.centre(at) for at in f.terrain})])
    )
    shared, start = counters.prototype(assets, scenario), engine.start(f)
    table.children += at_start(
        scenario.panel, [(controller(f, scenario.cells), (2, 2)), *panel.pieces(assets, scenario)]
    )
    stacks: dict[Point, c.AtStartStack] = {}
    for unit in f.units.values():
        if (point := scenario.point(start, unit)) not in stacks:
            at = start.units.get(unit.id)
            board, (x, y) = (scenario.map, grid.centre(at)) if at else (scenario.panel, point)
            stacks[point] = table.add(c.AtStartStack(name=at or unit.id, board=board, x=x, y=y))
        stacks[point].add(c.PieceSlot(piece=counters.unit(assets, scenario, unit, shared)))


def _help(assets: Assets, game: AnyGame, scenarios: dict[str, Scenario]) -> None:
    guide = read_text(data_path("modules", game.family, "help.md"))
    assets.help_page("How to play here", "help/table.html", rulebook.Rulebook(guide, {}, {}).html())
    credit = f"<p>{escape(next(iter(scenarios.values())).f.credit)}</p>"
    assets.help_page("Rules", "help/rules.html", rulebook.load(game).html() + credit)
    pages: list[c.Component] = [
        c.Chart(name=name, image=assets.image(f"charts-{one.number}", charts.chart(one.f)))
        for name, one in scenarios.items()
    ]
    tabs = c.Tabs(name="Scenarios", children=pages) if pages[1:] else pages[0]
    assets.module.add(
        c.ChartWindow(
            name="Charts", text="Charts", tooltip="The combat table, terrain and turns", children=[tabs]
        )
    )
