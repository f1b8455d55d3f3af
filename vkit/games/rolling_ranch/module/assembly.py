"""Puts the module together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.core.game import AnyGame
from vkit.core.rulesets import OptionError, Setup
from vkit.games.rolling_ranch.module import (
    common,
    controller,
    geometry,
    missions,
    names,
    pictures,
    scoring,
    seats,
)
from vkit.games.rolling_ranch.module.geometry import Geometry
from vkit.games.rolling_ranch.module.help import add_help
from vkit.games.rolling_ranch.module.names import NONE, Order
from vkit.games.rolling_ranch.module.orders import Orders
from vkit.games.rolling_ranch.module.recorder import seat_properties
from vkit.games.rolling_ranch.rules.figures import ANIMALS
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.parts import Assets, PieceAt, at_start, fixed, rectangle, regions
from vkit.table.script import Script, marked
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.module import Module
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Color, ctrl, named


def _check(match: Match) -> None:
    sides = [names.HOT_SEAT, "<observer>"]
    for player in match.players:
        if names.side(player) in sides:
            raise OptionError("players", f'the module has a side "{names.side(player)}" already')
        sides.append(names.side(player))
    sheet = match.sheet
    if len(sheet.spaces) > limits.RANCH_MODULE_SPACES or max(map(len, sheet.pens.values())) >= scoring.BASE:
        raise InputError(
            f"a module's sheet has at most {limits.RANCH_MODULE_SPACES} spaces,"
            f" and {scoring.BASE - 1} in a pen; sheet {sheet.name} is larger"
        )


def build(game: AnyGame, setup: Setup[Match]) -> Module:
    match = setup.figures
    _check(match)
    rules = PureWindowsPath(setup.rules.name).name
    title = f"Sheet {match.sheet.name}, rules: {rules}"
    module = Module(
        name=game.title, version=f"{names.LAYOUT}.0", description=f"{title}. A game by Jordy Adan."
    )
    assets, plan, sides = Assets(module), Geometry(match), list(map(names.side, match.players))
    for side in (*sides, names.HOT_SEAT):
        module.add(c.Side(name=side))
    module.add(c.GlobalOptions(report_moves="never"))
    for name, value in controller.properties(match).items():
        module.add(c.GlobalProperty(name=name, value=str(value)))
    to_controller = marked("Role", names.CONTROLLER, owner="module")
    assets.button("Roll", "Roll the dice for all", ctrl("R"), common.ROLL, to_controller)
    module.add(
        c.StartupKeyCommand(
            name="Finish a written save", key=common.REFRESH, target=to_controller, deck_count="0"
        )
    )
    table = module.add(_map(match, plan))
    table.children += at_start(names.BOARD, _pieces(assets, match, plan, sides, title))
    table.add(_deck(assets, match, plan, sides))
    module.add(_palette(assets))
    if plan.spread:
        module.add(_finder())
    add_help(assets, game, match.rules)
    return module


def _map(match: Match, plan: Geometry) -> c.Map:
    felt = Color.parse(pictures.FELT)
    zones = [_zone(match, plan, seat) for seat in plan.seats]
    board = c.Board(
        name=names.BOARD,
        width=plan.width,
        height=plan.height,
        color=felt,
        children=[c.ZonedGrid(children=[*zones])],
    )
    zoom = c.Zoom(levels=(0.2, 0.3, 0.4, 0.5, 0.625, 0.75, 1.0, 1.25, 1.6), start=4)
    table = c.Map(
        name=names.MAP,
        background=felt,
        move_key=common.LANDED,
        mark_moved="never",
        selection_thickness=0,
        children=[board, zoom],
    )
    for unwanted in (*table.find_all(c.MouseOverViewer), *table.find_all(c.LastMoveHighlighter)):
        table.remove(unwanted)
    return table


def _zone(match: Match, plan: Geometry, seat: int) -> c.Zone:
    """A seat. Besides its spaces it has named places that catch a mark dropped beside the pasture."""
    layout, box = plan.sheet, plan.seat(seat)
    spaces = zip(names.space_ids(match.sheet), match.sheet.spaces, strict=True)
    places = {
        **{name: layout.space(space.row, space.column) for name, space in spaces},
        **{name: layout.building(name) for name in layout.cards},
        "heading": geometry.centre(layout.header),
        "score table": geometry.centre(layout.table),
        "mission": plan.card,
    }
    points = {name: plan.on(seat, point) for name, point in places.items()}
    values = seat_properties(match, seat)
    return c.Zone(
        name=names.zone(seat),
        outline=rectangle(box.x, box.y, box.x + box.width, box.y + box.height),
        location_format="$name$ $gridLocation$",
        children=[
            regions(points),
            *(c.ZoneProperty(name=name, value=str(value)) for name, value in values.items()),
        ],
    )


def _pieces(
    assets: Assets, match: Match, plan: Geometry, sides: Sequence[str], title: str
) -> Iterator[PieceAt]:
    panel = t.BasicPiece(name="Panel", image=assets.image("panel", pictures.panel(plan, title)))
    yield Piece([panel, fixed(False)]), geometry.centre(plan.panel)
    yield from controller.pieces(assets, match, plan)
    each = seats.SeatPieces(assets, match, plan, sides)
    for seat in plan.seats:
        yield from each.pieces(seat)


def _deck(assets: Assets, match: Match, plan: Geometry, sides: Sequence[str]) -> c.Deck:
    return c.Deck(
        name=names.DECK,
        board=names.BOARD,
        x=geometry.DECK[0],
        y=geometry.DECK[1],
        width=150,
        height=210,
        max_shown=3,
        reversible=False,
        draw_several=False,
        draw_specific=False,
        restricted=True,
        accepts='{Role=="mission"&&Holder==0}',
        children=[c.Card(name=card.name, piece=card) for card in missions.cards(assets, match, plan, sides)],
    )


def _finder() -> c.Inventory:
    return c.Inventory(
        name=names.FINDER,
        text=names.FINDER,
        tooltip="Go to a player's sheet",
        icon="",
        condition='{Role=="sheet"}',
        piece_format="$Seat$. $Name$",
        sort_format="$Seat$",
        sorting="numeric",
        forward_keys=False,
        show_menu=False,
        draw_pieces=False,
    )


def _palette(assets: Assets) -> c.Palette:
    """Marks to drag. One that lands on a space is drawn there, and the piece itself goes."""
    slots, vanish = [], named("vanish")
    for (mark, bonus), image in zip(names.MARKS, seats.mark_images(assets), strict=True):
        script, orders = Script("mark"), Orders()
        name = names.title(mark, bonus).removeprefix("a ").capitalize()
        script.define("Space", 'GetString("LocationName").replaceAll(".* ","")')
        order = Order("draw" if mark in ANIMALS else "build", mark, "$Space$", bonus or NONE)
        draw = orders.add(order, "", 'GetString("Mark_"+Space).equals("0")')
        script.on(common.LANDED, draw, vanish)
        basic, delete = t.BasicPiece(name=name, image=image), t.Delete(menu_text="", key=vanish)
        traits = [basic, delete, *orders.traits(), *script.traits()]
        slots.append(c.PieceSlot(name=name, piece=Piece(traits)))
    panel = c.Panel(name="Marks", fixed=True, columns=6, children=[*slots])
    return c.Palette(
        name="Marks", text="Marks", tooltip="Marks to drag onto a space", docked_width=460, children=[panel]
    )
