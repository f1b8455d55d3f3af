"""The pieces of a seat: its sheet, spaces, boxes and button."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from vkit.games.rolling_ranch.art import pieces as art
from vkit.games.rolling_ranch.art.layout import SCORES
from vkit.games.rolling_ranch.art.style import ACCENT, INK, PENCIL
from vkit.games.rolling_ranch.module import (
    advice,
    common,
    controller,
    geometry,
    missions,
    names,
    pictures,
    scoring,
)
from vkit.games.rolling_ranch.module.advice import Stage
from vkit.games.rolling_ranch.module.clicks import click_handler
from vkit.games.rolling_ranch.module.common import MINE, role
from vkit.games.rolling_ranch.module.geometry import Geometry
from vkit.games.rolling_ranch.module.names import NONE, Order
from vkit.games.rolling_ranch.module.orders import Orders
from vkit.games.rolling_ranch.module.recorder import recorder
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, RESOURCES, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.parts import Assets, PieceAt, Point, fixed, label, layer, marks
from vkit.table.script import Script, any_of, first
from vkit.vassal import traits as t
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import expr

SeatPiece = tuple[str, Point, str, list[t.Trait]]
"""A piece of a seat: its name, its point on the sheet, its picture and its traits."""

_SCORES = dict(zip(SCORES, ("Pens", "Warehouses", "Greenhouses", "Goals", "Score"), strict=True))
_NOT_YOURS = '"This is the sheet of "+GetString("Side")+", and your side is "+GetString("PlayerSide")+"."'
_WAY_TO_YOURS = f'+" The button {names.FINDER} goes to any sheet."'
_BUTTONS = {
    Stage.FREE: ("Take a mission", True),
    Stage.OVER: ("Game over", False),
    Stage.READY: ("Roll", True),
    Stage.BUILD: ("To build", False),
    Stage.ACT: ("To act", False),
    Stage.ACT_OR_PASS: ("Pass", True),
    Stage.MORE: ("Done", True),
    Stage.BREED: ("To breed", False),
}


def mark_images(assets: Assets) -> list[str]:
    """The picture of each of `names.MARKS`."""
    return [
        assets.image(
            "-".join(filter(None, (mark, bonus))),
            pictures.in_space(art.animal(mark) if mark in ANIMALS else art.building(mark, bonus)),
        )
        for mark, bonus in names.MARKS
    ]


def _space_menu() -> list[t.Trait]:
    orders, empty = Orders(), 'GetProperty("Mark_"+Space)==0'
    offered = f'{MINE}&&{empty}&&(Pending!=""||{any_of(common.ways(common.ANY_SPACE - 1).values())})'
    click = orders.add(Order("touch", NONE, "$Space$"), "", offered)
    orders.add(Order("choose", NONE, "$Space$"), "Choose what to draw...", offered)
    orders.by_hand(Order("force", NONE, "$Space$"), "Draw anything...", empty)
    orders.by_hand(Order("rub", NONE, "$Space$"), "Rub out", f"!({empty})")
    return [*orders.traits(), t.ActionButton(send=click), fixed()]


def _box_menu(match: Match, building: str, resource: str) -> list[t.Trait]:
    orders, crossed = Orders(), names.crossed(building, resource)
    cost, sources = getattr(match.rules.costs[building], resource), common.sources(resource)
    mine = f"{MINE}&&{advice.crossable(match, building, resource)}"
    click = orders.add(Order("tick", building, resource), "", f"{mine}&&May_{resource}>0")
    for using, test in sources.items():
        menu = f"Cross a box with {'the dice' if using == NONE else names.title(using)}"
        orders.add(Order("cross", building, resource, using), menu, f"{mine}&&{test}")
    orders.by_hand(Order("tick", building, resource), "Cross a box", f"{crossed}<{cost}")
    orders.by_hand(Order("uncross", building, resource), "Rub out a cross", f"{crossed}>0")
    return [*orders.traits(), t.ActionButton(send=click), fixed()]


def _button(assets: Assets, plan: Geometry) -> list[t.Trait]:
    orders, script = Orders(), Script("button")
    images = assets.images("button", (pictures.button(*face) for face in _BUTTONS.values()))
    actions = {
        Stage.FREE: missions.take(script),
        Stage.ACT_OR_PASS: orders.add(Order("pass")),
        Stage.MORE: orders.add(Order("done")),
        Stage.READY: script.tell(role(names.CONTROLLER), common.ROLL),
    }
    stage = "Pressed"  # one action may lead to another's stage, so the stage is noted first
    press = script.do(
        script.alert(f"!{MINE}", _NOT_YOURS + _WAY_TO_YOURS * plan.spread),
        script.when(
            MINE,
            script.set(stage, "Stage"),
            *(script.when(f"{stage}=={key}", action) for key, action in actions.items()),
        ),
    )
    orders.by_hand(Order("pass"), "Pass")
    orders.by_hand(Order("skip"), "Mark as ready")
    orders.by_hand(Order("reopen"), "Take this round again")
    orders.by_hand(Order("leave"), "Play without this seat", "Joined==0&&Expected>0")
    orders.by_hand(Order("adjust", NONE, "more"), "Add a point")
    orders.by_hand(Order("adjust", NONE, "less"), "Take off a point")
    return [layer("Stage", images), *script.traits(), *orders.traits(), t.ActionButton(send=press), fixed()]


class SeatPieces:
    """What all seats share is made once. `pieces` gives one seat's pieces, from the bottom up."""

    def __init__(self, assets: Assets, match: Match, plan: Geometry, sides: Sequence[str]) -> None:
        self.assets, self.match, self.plan = assets, match, plan
        self.middle = plan.seat(1).width // 2, plan.seat(1).height // 2
        self.sheet = assets.prototype("Sheet", [marks(Role="sheet"), *self._sheet()])
        self.sheet_image = assets.image("sheet", pictures.seat(match, plan))
        unseen = {
            names.CLICK_HANDLER: click_handler(),
            names.RECORDER: recorder(sides),
            "scorer": scoring.scorer(match),
            "adviser": advice.adviser(match),
        }
        self.common: list[SeatPiece] = [
            *(self._unseen(name, traits) for name, traits in unseen.items()),
            ("Button", plan.button, "", [assets.prototype("Button", _button(assets, plan))]),
            *self._spaces(),
            *self._boxes(),
            *self._uses(),
        ]

    def pieces(self, seat: int) -> Iterator[PieceAt]:
        sheet: SeatPiece = ("Sheet", self.middle, self.sheet_image, [self.sheet, *self._standing(seat)])
        for name, point, image, traits in (sheet, *self.common):
            basic = t.BasicPiece(name=f"{names.zone(seat)} {name}", image=image)
            yield Piece([basic, *traits]), self.plan.on(seat, point)

    def _unseen(self, role: str, traits: list[t.Trait]) -> SeatPiece:
        name = role.title()
        return name, self.middle, "", [self.assets.prototype(name, [marks(Role=role), *traits, fixed(False)])]

    def _from_middle(self, point: Point) -> Point:
        return point[0] - self.middle[0], point[1] - self.middle[1]

    def _sheet(self) -> Iterator[t.Trait]:
        layout, at = self.plan.sheet, self._from_middle
        x, y = layout.header.x + 10, layout.header.y
        yield label("$Seat$. $Name$", 16, ACCENT, at((x, y + 13)), align="left")
        yours = expr(first({'GetString("PlayerSide").equals(GetString("Side"))': '"Your sheet"'}, '""'))
        yield label(yours, 14, PENCIL, at((x + layout.header.width - 66, y + 13)))
        yield label("$Prompt$", 15, INK, at((x, y + 33)), align="left")
        yield label("$Extra$", 13, INK, at((x, y + 52)), align="left", bold=False)
        for category, name in _SCORES.items():
            yield label(f"${name}$", 24, INK, at(layout.score(category)), bold=name == "Score")
        for barn, bonuses in BARNS.items():
            points = [layout.bonus(barn, bonus) for bonus in bonuses]
            rings = [None, *(pictures.row(art.ring(), points, [n]) for n in range(len(points)))]
            yield layer(f"Drawn_{barn}", self.assets.images("ring", rings), at(pictures.middle(points)))
        for colour in controller.COLOURS:
            yield controller.die_layer(self.assets, self.match, colour, at(self.plan.die(colour)))
        yield fixed(False)

    def _standing(self, seat: int) -> Iterator[t.Trait]:
        """The seat's row in the standings is drawn by its sheet, which can read the seat's properties."""
        middle = self.plan.on(seat, self.middle)

        def at(across: int) -> Point:
            x, y = self.plan.standing(seat, across)
            return x - middle[0], y - middle[1]

        name = 'GetString("Name")'
        short = first({f"{name}.length()>11": f'{name}.substring(0,9)+"..."'}, name)
        yield label(expr(f'Seat+". "+{short}'), 14, INK, at(14), align="left", bold=False)
        for column, across in geometry.COLUMNS.items():
            size = 13 if column == "Status" else 14
            yield label(f"${column}$", size, INK, at(across), bold=column in ("Status", "Score"))

    def _spaces(self) -> Iterator[SeatPiece]:
        assets, sheet = self.assets, self.match.sheet
        menu, blank = _space_menu(), assets.image("space", pictures.in_space())
        kinds = range(1, common.ANY_SPACE)
        hints = assets.images("hint", [None, *map(pictures.hint, kinds), pictures.hint(0)])
        young = assets.images("young", [None, *(pictures.hint(bits, heart=True) for bits in kinds)])
        drawn = ["", *mark_images(assets)]
        for space, name in zip(sheet.spaces, names.space_ids(sheet), strict=True):
            mark = names.mark(name)
            traits = [
                marks(Space=name, Pen=space.pen, Number=space.number),
                layer(f"Hint_{space.number}", hints, unless=mark),
                layer(f"Young_{space.pen}", young, unless=mark),
                layer(mark, drawn),
                *menu,
            ]
            point = self.plan.sheet.space(space.row, space.column)
            yield name, point, blank, [assets.prototype(f"Space {name}", traits)]

    def _boxes(self) -> Iterator[SeatPiece]:
        for building, cost in self.match.rules.costs.items():
            for resource in RESOURCES:
                points = [self.plan.sheet.box(building, resource, n) for n in range(getattr(cost, resource))]
                if not points:
                    continue
                name, crossed = f"{building} {resource}", names.crossed(building, resource)
                lights = [*(pictures.row(pictures.lit_box(), points, [n]) for n in range(len(points))), None]
                traits = [
                    layer(crossed, self.assets.images(f"lit-{len(points)}", lights), only=f"May_{resource}"),
                    self._crosses(crossed, points),
                    *_box_menu(self.match, building, resource),
                ]
                yield name, pictures.middle(points), "", [self.assets.prototype(name, traits)]

    def _crosses(self, name: str, points: Sequence[Point]) -> t.Layer:
        crosses = (pictures.row(art.cross(), points, range(n)) for n in range(len(points) + 1))
        return layer(name, self.assets.images(f"crosses-{len(points)}", crosses))

    def _uses(self) -> Iterator[SeatPiece]:
        for name in WAREHOUSES:
            orders, used = Orders(), f"Used_{name}"
            orders.by_hand(Order("use", name, "more"), "Cross a use", f"{used}<{WAREHOUSE_USES}")
            orders.by_hand(Order("use", name, "less"), "Give a use back", f"{used}>0")
            points = [self.plan.sheet.use(name, n) for n in range(WAREHOUSE_USES)]
            traits = [self._crosses(used, points), *orders.traits(), fixed()]
            yield f"{name} uses", pictures.middle(points), "", [self.assets.prototype(f"{name} uses", traits)]
