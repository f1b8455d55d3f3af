"""The module's components, put together."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import PureWindowsPath
from zlib import crc32

from vkit.core import rulesets, svg
from vkit.core.game import AnyGame
from vkit.core.pictures import Picture
from vkit.core.rulesets import Setup
from vkit.games.war_of_kingdoms.art.maps import HEX_HEIGHT, HEX_WIDTH
from vkit.games.war_of_kingdoms.art.style import FRAME, HIGHLIGHT, PAPER
from vkit.games.war_of_kingdoms.module import common, counters, layout, pictures
from vkit.games.war_of_kingdoms.module.controller import Slots
from vkit.games.war_of_kingdoms.module.help import add_help
from vkit.games.war_of_kingdoms.module.layout import DECKS, FALLEN, FIELD, MAP, SEATS, SOLO, Panel
from vkit.games.war_of_kingdoms.module.panels import displays
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, D10, FORTIFICATIONS, LOCATIONS, SIDES, Figures
from vkit.table.parts import Assets, at_start, rectangle
from vkit.table.script import marked
from vkit.vassal import components as c
from vkit.vassal.module import Module
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Color, ctrl

VERSION = f"{layout.LAYOUT}.0"
_ZOOMS = (0.25, 0.333, 0.4, 0.5, 0.6, 0.75, 0.9, 1.0, 1.25, 1.5)
_WINDOW = 1500, 790  # what a usual screen leaves for the map
_DECK_STEP, _DECK_HEIGHT = 150, 170


def assemble(game: AnyGame, setup: Setup[Figures]) -> Module:
    """The module, without its set-ups."""
    f, rules = setup.figures, PureWindowsPath(setup.rules.name).name
    description = f"Rules: {rules}. Map: {f.map.name}."
    module = Module(name=game.title, version=_version(game, setup), description=description)
    assets = Assets(module)
    module.add(c.GlobalOptions(html_chat="always", report_moves="never"))
    for seat in (*SEATS.values(), SOLO):
        module.add(c.Side(name=seat))
    for name, (value, description) in layout.properties(f).items():
        module.add(c.GlobalProperty(name=name, value=str(value), description=description))
    counters.add_prototypes(assets, f)
    tooltip, target = (
        "End your turn, or make a draw that is due",
        marked(layout.CONTROLLER_MARK, owner="module"),
    )
    assets.button("End turn", tooltip, ctrl("E"), common.END, target, deck_count="0")
    slots = _palette(assets, f)  # before the map, whose controller names them as Vassal builds it
    _battlefield(assets, f, module.add(_map(MAP)), slots)
    _decks(assets, f)
    module.add(
        c.DiceButton(
            name="d10",
            text="d10 pool",
            tooltip="Roll dice that the game does not use",
            sides=len(D10),
            prompt=True,
            count=f.unit_strength,
            lock_sides=True,
            lock_add_to_each=True,
            lock_add_to_total=True,
        )
    )
    module.add(c.NotesWindow())
    add_help(assets, f, game)
    return module


def _version(game: AnyGame, setup: Setup[Figures]) -> str:
    """It differs with the rules and the map, so that Vassal warns of a log from another build."""
    board = setup.figures.map.name
    if rulesets.is_built_in(game, setup.rules):
        return "-".join([VERSION, setup.rules.name, *board.split()])
    return f"{VERSION}-custom-{crc32(json.dumps([setup.rules.data, board]).encode()):08x}"


def _palette(assets: Assets, f: Figures) -> Slots:
    pages: dict[str, dict[tuple[str | None, str], Piece]] = {}
    city = [CAPITAL, *(kind for kind in LOCATIONS if kind in f.prices)]
    for side in SIDES:
        pages[f"{SEATS[side]} city"] = {
            (side, kind): counters.structure(assets, f, side, kind) for kind in city
        }
    pages["Fortifications"] = {
        (None, kind): counters.structure(assets, f, None, kind) for kind in FORTIFICATIONS if kind in f.prices
    }
    pages["Markers"] = {
        **{(side, "fire"): counters.fire(assets, side) for side in SIDES},
        **{(None, kind): counters.terrain(assets, kind) for kind in ("forest", "plain")},
    }
    tabs = assets.module.add(
        c.Palette(name="Pieces", tooltip="Structures and markers", docked_width=6 * HEX_WIDTH + 20)
    ).add(c.Tabs(name="Pages"))
    slots = {}
    for title, pieces in pages.items():
        page = tabs.add(c.Panel(name=title, fixed=True, columns=6))
        for key, piece in pieces.items():
            slot = page.add(c.PieceSlot(piece=piece, width=HEX_WIDTH, height=HEX_HEIGHT))
            slots[key] = assets.module.path_to(slot)
    return slots


def _map(name: str) -> c.Map:
    return c.Map(
        name=name,
        background=Color.parse(FRAME),
        selection_color=Color.parse(HIGHLIGHT),
        mark_moved="never",
        move_within_report="",
        move_to_report="",
        create_report="",
        children=[c.BoardSetup.of(name, [name])],
    )


def _battlefield(assets: Assets, f: Figures, battlefield: c.Map, slots: Slots) -> None:
    battlefield.move_key = common.DROPPED
    battlefield.add(c.PieceLayers(property="Level", layers=layout.LEVELS))
    battlefield.add(_zoom(f))
    battlefield.add(c.LastMoveHighlighter(enabled=False))
    battlefield.add(
        c.MouseOverViewer(
            include="listed-layers",
            layers=("fire", "counters"),
            include_unstackable=True,
            always_below_zoom=0.55,
        )
    )
    numbering = c.HexGridNumbering(columns="letters", first_column=0, row_zeros=0, stagger=False)
    x0, y0 = layout.A1
    grid = c.HexGrid(dx=layout.COLUMN, dy=layout.ROW, x0=x0, y0=y0, children=[numbering])
    zones = [
        c.Zone(name=FIELD, outline=list(_shore(f)), location_format="$gridLocation$", use_board_grid=True)
    ]
    zones += [_reserve(side, panel) for side, panel in pictures.panels(f).items()]
    width, height = pictures.size(f)
    zones.append(c.Zone(name="the table's edge", outline=rectangle(0, 0, width, height)))
    image = assets.image("table", pictures.table(f))
    battlefield.add(c.Board(name=MAP, image=image, children=[c.ZonedGrid(children=[grid, *zones])]))
    battlefield.children += at_start(MAP, displays(assets, f, slots))


def _zoom(figures: Figures) -> c.Zoom:
    """It starts at the largest scale that shows the whole table."""
    fit = min(room / size for room, size in zip(_WINDOW, pictures.size(figures), strict=True))
    return c.Zoom(levels=_ZOOMS, start=min(1 + sum(level > fit for level in _ZOOMS), len(_ZOOMS)))


def _shore(figures: Figures) -> Iterator[tuple[int, int]]:
    """The outline of the hexes, clockwise."""
    board = figures.map
    last_column, last_row = board.columns - 1, board.rows - 1
    edges = (
        ([(column, 0) for column in range(board.columns)], (0, 1)),
        ([(last_column, row) for row in range(board.rows)], (2, 3)),
        ([(column, last_row) for column in reversed(range(board.columns))], (3, 4)),
        ([(0, row) for row in reversed(range(board.rows))], (5, 0)),
    )
    for places, corners in edges:
        for column, row in places:
            centre = layout.point(board, board.hexes[row * board.columns + column])
            hexagon = svg.hexagon(*centre, HEX_WIDTH, layout.ROW)
            yield from ((round(hexagon[corner][0]), round(hexagon[corner][1])) for corner in corners)


def _reserve(side: str, panel: Panel) -> c.Zone:
    x, y = panel.slot(0)
    right, bottom = panel.slot(panel.slots - 1)
    across, down = Panel.SLOT_WIDTH // 2, Panel.SLOT_HEIGHT // 2
    slots = c.SquareGrid(x0=x, y0=y, dx=Panel.SLOT_WIDTH, dy=Panel.SLOT_HEIGHT)
    outline = rectangle(x - across, y - down, right + across, bottom + down)
    return c.Zone(name=layout.reserve_zone(side), outline=outline, children=[slots])


def _decks(assets: Assets, f: Figures) -> None:
    """The undrawn units are no secret. The controller picks at random, so decks are never shuffled."""
    factions = {**f.factions, FALLEN: ()}
    window = assets.module.add(_map(DECKS))
    window.has_button, window.text = True, DECKS
    window.tooltip = "The units that are yet to be drawn, and the fallen"
    window.add(c.Zoom(levels=(1.0,), start=1))
    places = {name: _DECK_STEP * index + _DECK_STEP // 2 for index, name in enumerate(factions)}
    width = _DECK_STEP * len(factions)
    titles = [
        svg.text(x, 30, common.title(name), 22, PAPER, bold=True, fit=140) for name, x in places.items()
    ]
    picture = Picture(width, _DECK_HEIGHT, svg.rect(0, 0, width, _DECK_HEIGHT, FRAME) + "".join(titles))
    window.add(c.Board(name=DECKS, image=assets.image("factions", picture)))
    for name, roster in factions.items():
        cards = [c.Card(piece=counters.unit(assets, unit.kind, unit.ratings, unit.id)) for unit in roster]
        window.add(
            c.Deck(
                name=name,
                board=DECKS,
                x=places[name],
                y=105,
                width=HEX_WIDTH,
                height=HEX_HEIGHT,
                face_down="never",
                shuffle="never",
                reversible=False,
                draw_several=False,
                max_shown=3,
                list_format="$BasicName$ $ATK$/$WAR$/$INT$/$CHA$",
                children=list(cards),
            )
        )
