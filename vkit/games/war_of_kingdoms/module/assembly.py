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
from vkit.games.war_of_kingdoms import art
from vkit.games.war_of_kingdoms.art.style import FRAME, HIGHLIGHT, PAPER
from vkit.games.war_of_kingdoms.module import counters, layout, pictures, words
from vkit.games.war_of_kingdoms.module.furniture import furniture
from vkit.games.war_of_kingdoms.module.guide import add_help
from vkit.games.war_of_kingdoms.module.kit import LEVELS, Kit
from vkit.games.war_of_kingdoms.module.layout import DECKS, FALLEN, FIELD, MAP, NUMBERS, SEATS, SOLO, Panel
from vkit.games.war_of_kingdoms.module.steward import Stock
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, D10, FORTIFICATIONS, LOCATIONS, SIDES, Figures
from vkit.vassal import components as c
from vkit.vassal.module import Module
from vkit.vassal.pieces import Piece
from vkit.vassal.traits import Target
from vkit.vassal.values import Color, ctrl

VERSION = "1.0"
_ZOOMS = (0.25, 0.333, 0.4, 0.5, 0.6, 0.75, 0.9, 1.0, 1.25, 1.5)
_WINDOW = 1500, 790  # what a usual screen leaves for the map
_DECK_STEP, _DECK_HEIGHT = 150, 170


def assemble(game: AnyGame, setup: Setup[Figures]) -> Module:
    """The module, without its set-ups."""
    figures, rules = setup.figures, PureWindowsPath(setup.rules.name).name
    description = f"Rules: {rules}. Map: {figures.map.name}."
    kit = Kit(Module(name=game.title, version=_version(game, setup), description=description), figures)
    module = kit.module
    module.add(c.GlobalOptions(html_chat="always", report_moves="never"))
    for seat in (*SEATS.values(), SOLO):
        module.add(c.Side(name=seat))
    _globals(kit)
    counters.add_prototypes(kit)
    module.add(
        c.GlobalKeyCommand(
            name="End turn",
            text="End turn",
            tooltip="End your turn, or make a draw that is due",
            hotkey=ctrl("E"),
            key=words.END,
            target=Target(owner="module", by_property=True, property="Steward", value="1"),
            deck_count="0",
        )
    )
    stock = _palette(kit)  # before the map, whose steward names its slots as soon as Vassal builds it
    _battlefield(kit, module.add(_map(MAP)), stock)
    _decks(kit)
    module.add(
        c.DiceButton(
            name="d10",
            text="d10 pool",
            tooltip="Roll dice that the game does not use",
            sides=len(D10),
            prompt=True,
            count=figures.unit_strength,
            lock_sides=True,
            lock_add_to_each=True,
            lock_add_to_total=True,
        )
    )
    module.add(c.NotesWindow())
    add_help(kit, game)
    return module


def _version(game: AnyGame, setup: Setup[Figures]) -> str:
    """It differs with the rules and the map, so that Vassal warns of a log from another build."""
    board = setup.figures.map.name
    if rulesets.is_built_in(game, setup.rules):
        return "-".join([VERSION, setup.rules.name, *board.split()])
    return f"{VERSION}-custom-{crc32(json.dumps([setup.rules.data, board]).encode()):08x}"


def _globals(kit: Kit) -> None:
    for name, (value, description) in layout.GLOBALS.items():
        kit.module.add(c.GlobalProperty(name=name, value=str(value), description=description))
    for side, number in NUMBERS.items():
        starts = {"Gold": kit.figures.start_gold, "Faction": kit.figures.sides[side] or ""}
        for name, (value, description) in layout.SIDE_GLOBALS.items():
            start = str(starts.get(name, value))
            kit.module.add(c.GlobalProperty(name=f"{name}{number}", value=start, description=description))


def _palette(kit: Kit) -> Stock:
    f = kit.figures
    pages: dict[str, dict[tuple[str | None, str], Piece]] = {}
    for side in SIDES:
        kinds = [CAPITAL, *(kind for kind in LOCATIONS if kind in f.prices)]
        pages[f"{SEATS[side]} city"] = {(side, kind): counters.structure(kit, side, kind) for kind in kinds}
    pages["Fortifications"] = {
        (None, kind): counters.structure(kit, None, kind) for kind in FORTIFICATIONS if kind in f.prices
    }
    pages["Markers"] = {
        **{(side, "fire"): counters.fire(kit, side) for side in SIDES},
        **{(None, kind): counters.terrain(kit, kind) for kind in ("forest", "plain")},
    }
    tabs = kit.module.add(
        c.Palette(name="Pieces", tooltip="Structures and markers", docked_width=6 * art.HEX_WIDTH + 20)
    ).add(c.Tabs(name="Pages"))
    stock = {}
    for title, pieces in pages.items():
        page = tabs.add(c.Panel(name=title, fixed=True, columns=6))
        for key, piece in pieces.items():
            slot = page.add(c.PieceSlot(piece=piece, width=art.HEX_WIDTH, height=art.HEX_HEIGHT))
            stock[key] = kit.module.path_to(slot)
    return stock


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


def _battlefield(kit: Kit, battlefield: c.Map, stock: Stock) -> None:
    f = kit.figures
    battlefield.move_key = words.DROPPED
    battlefield.add(c.PieceLayers(property="Level", layers=LEVELS))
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
    zones.append(c.Zone(name="the table's edge", outline=_box(0, 0, width, height)))
    image = kit.image("table", pictures.table(f))
    battlefield.add(c.Board(name=MAP, image=image, children=[c.ZonedGrid(children=[grid, *zones])]))
    for piece, (x, y) in furniture(kit, stock):
        battlefield.add(
            c.AtStartStack(name=piece.name, board=MAP, x=x, y=y, children=[c.PieceSlot(piece=piece)])
        )


def _zoom(figures: Figures) -> c.Zoom:
    """It starts at the largest scale that shows the whole table."""
    fit = min(room / size for room, size in zip(_WINDOW, pictures.size(figures), strict=True))
    return c.Zoom(levels=_ZOOMS, start=min(1 + sum(level > fit for level in _ZOOMS), len(_ZOOMS)))


def _box(left: int, top: int, right: int, bottom: int) -> list[tuple[int, int]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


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
            hexagon = svg.hexagon(*centre, art.HEX_WIDTH, layout.ROW)
            yield from ((round(hexagon[corner][0]), round(hexagon[corner][1])) for corner in corners)


def _reserve(side: str, panel: Panel) -> c.Zone:
    x, y = panel.slot(0)
    right, bottom = panel.slot(panel.slots - 1)
    across, down = Panel.SLOT_WIDTH // 2, Panel.SLOT_HEIGHT // 2
    slots = c.SquareGrid(x0=x, y0=y, dx=Panel.SLOT_WIDTH, dy=Panel.SLOT_HEIGHT)
    outline = _box(x - across, y - down, right + across, bottom + down)
    return c.Zone(name=layout.reserve_zone(side), outline=outline, children=[slots])


def _decks(kit: Kit) -> None:
    """The undrawn units are no secret. The steward picks at random, so decks are never shuffled."""
    factions = {**kit.figures.factions, FALLEN: ()}
    window = kit.module.add(_map(DECKS))
    window.has_button, window.text, window.tooltip = (
        True,
        DECKS,
        "The units that are yet to be drawn, and the fallen",
    )
    window.add(c.Zoom(levels=(1.0,), start=1))
    places = {name: _DECK_STEP * index + _DECK_STEP // 2 for index, name in enumerate(factions)}
    width = _DECK_STEP * len(factions)
    titles = [svg.text(x, 30, words.title(name), 22, PAPER, bold=True, fit=140) for name, x in places.items()]
    picture = Picture(width, _DECK_HEIGHT, svg.rect(0, 0, width, _DECK_HEIGHT, FRAME) + "".join(titles))
    window.add(c.Board(name=DECKS, image=kit.image("factions", picture)))
    for name, roster in factions.items():
        cards = [c.Card(piece=counters.unit(kit, unit.kind, unit.ratings, unit.id)) for unit in roster]
        window.add(
            c.Deck(
                name=name,
                board=DECKS,
                x=places[name],
                y=105,
                width=art.HEX_WIDTH,
                height=art.HEX_HEIGHT,
                face_down="never",
                shuffle="never",
                reversible=False,
                draw_several=False,
                max_shown=3,
                list_format="$BasicName$ $ATK$/$WAR$/$INT$/$CHA$",
                children=list(cards),
            )
        )
