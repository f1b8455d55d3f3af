"""Units, structures and markers: how they look, and how they answer the controller and the players."""

from __future__ import annotations

from vkit.games.war_of_kingdoms.art import counters as art
from vkit.games.war_of_kingdoms.art.maps import outline
from vkit.games.war_of_kingdoms.art.style import HIGHLIGHT, INK
from vkit.games.war_of_kingdoms.module import common, hexes, menus, pictures, warnings
from vkit.games.war_of_kingdoms.module.common import CONTROLLER, ON_FIELD, may_play, seat, sorts
from vkit.games.war_of_kingdoms.module.layout import FALLEN, FIELD, MAP, NEVER, NUMBERS, PLAY, RESERVE, SEATS
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES, Figures, Ratings
from vkit.table.parts import Assets, fixed, label, layer, marks, stored
from vkit.table.script import Script, text
from vkit.vassal import traits as t
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Key, expr, named, quote

_HEX = t.NonRectangular(shape="dM " + " L ".join(f"{x:.0f} {y:.0f}" for x, y in outline(3)) + " Z")
_DELETE = t.Delete(menu_text="", key=common.REMOVE)
_STRONGER, _WEAKER = map(named, ("stronger", "weaker"))
_ENLIST, _CLAIM, _ARRIVE, _WITHDRAW = map(named, ("enlist", "claim", "arrive", "withdraw"))
_SET_OUT, _COME_BACK = map(named, ("set out", "come back"))
_SHIFTED = "OldLocationName!=LocationName"
_BY_HAND = {_STRONGER: "Strength +1", _WEAKER: "Strength -1", common.REMOVE: "Remove"}
_FLIPS = {key: f"{name}, or not" for name, key in menus.CORRECTIONS.items()}


def add_prototypes(assets: Assets, f: Figures) -> None:
    for kind in f.types:
        assets.prototype(kind, _unit(assets, f, kind))


def unit(assets: Assets, kind: str, ratings: Ratings, name: str = "") -> Piece:
    """A unit of a roster or, with no name, one that a position gives, whose ratings are then text."""
    faces = [assets.image(f"{side or 'undrawn'}-{kind}", art.unit(side, kind)) for side in (None, *SIDES)]
    figures: list[t.Trait]
    if name:
        image = assets.image("ratings-{}-{}-{}-{}".format(*ratings), art.ratings(ratings))
        figures = [layer("0", [image], name="Ratings")]
    else:
        figures = [label(str(n), 16, INK, at) for n, at in zip(ratings, art.RATING_CENTRES, strict=True)]
    return Piece(
        [
            t.BasicPiece(name=f"{name} {kind}".strip(), image=faces[0]),
            marks(Unit=name, **{field.upper(): number for field, number in ratings._asdict().items()}),
            layer("Side", ["", *faces[1:]], name="Face"),
            *figures,
            t.Prototype(name=kind),
        ]
    )


def structure_name(side: str | None, kind: str) -> str:
    return f"{SEATS[side]} {kind}" if side else kind.capitalize()


def structure(assets: Assets, f: Figures, side: str | None, kind: str) -> Piece:
    name = structure_name(side, kind)
    s = Script("structure")
    s.on(common.DROPPED, *_hand(s), s.when(_SHIFTED, s.say(warnings.structure_report(f, side, kind))))
    return Piece(
        [
            t.BasicPiece(
                name=name, image=assets.image(f"{side or 'neutral'}-{kind}", art.structure(side, kind))
            ),
            marks(Side=NUMBERS.get(side or "", 0), **({"Hay": 1} if kind in f.hay else {})),
            *_counter(assets, f, s, kind, [side], 0 if kind == CAPITAL else f.structure_fire_damage),
            *s.traits(),
            t.SubMenu(menu_text="Correct by hand", entries=list(_BY_HAND.values())),
            _HEX,
        ]
    )


def fire(assets: Assets, side: str) -> Piece:
    image = assets.image(f"{side}-fire", art.fire(side))
    return _marker(f"{SEATS[side]} fire", image, marks(Level="fire", Burning=1, LitBy=NUMBERS[side]))


def terrain(assets: Assets, kind: str) -> Piece:
    """Makes a hex forest or plain, whatever is printed there."""
    image = assets.image(kind, pictures.terrain(kind))
    return _marker(kind.capitalize(), image, marks(Level="ground", Wood=1 if kind == "forest" else -1))


def _marker(name: str, image: str, properties: t.Marker) -> Piece:
    s = Script("marker")
    s.offer("Remove", s.say(text("{BasicName} is removed by hand.")), common.REMOVE)
    s.on(common.DROPPED, s.say(text("{BasicName} is put at {LocationName} by hand.")))
    loose = t.DoesNotStack(band_select="never")
    return Piece([t.BasicPiece(name=name, image=image), properties, _DELETE, *s.traits(), loose, _HEX])


def aim_mark(assets: Assets, cancels: bool) -> Piece:
    """Lies on a hex while an order waits. A click chooses the hex or, on the unit, takes the order back."""
    name = "Cancel" if cancels else "Target"
    s, clicked = Script("mark"), named("clicked")
    aim = [] if cancels else [s.set("Target", hexes.HERE)]
    s.on(
        clicked,
        *aim,
        s.tell(CONTROLLER, common.CANCEL if cancels else common.RESOLVE),
        when=may_play("Active"),
    )
    image = assets.image(name.lower(), pictures.cancel() if cancels else art.marker("target"))
    basics = [t.BasicPiece(name=name, image=image), marks(Level="aim", Aiming=1), _DELETE, fixed(False), _HEX]
    if not cancels:
        needs = 'GetString("Order").startsWith("build")?Needs+" gold":"≤ "+Needs'
        basics += [
            t.DynamicProperty(name="Needs"),
            label(expr(needs), 20, INK, (0, 38), background=HIGHLIGHT),
        ]
    return Piece([*basics, *s.traits(), t.ActionButton(send=clicked, whole_shape=True)])


def _counter(
    assets: Assets, f: Figures, s: Script, kind: str, sides: list[str | None], burn: int
) -> list[t.Trait]:
    """What units and structures share. W1.4: a piece at strength 0 leaves the game."""
    full = f.full_strength(kind)
    changes = {
        common.WOUND: "Math.max(0,Strength-Loss)",
        common.BURN: f"Math.max(0,Strength-{burn})",
        _STRONGER: f"Math.min({full},Strength+1)",
        _WEAKER: "Math.max(1,Strength-1)",
    }
    if kind in f.types:
        changes[common.HEAL] = f"Math.min({full},Strength+CHA)"
    watched = [key for key in changes if key not in (_STRONGER, _WEAKER) and (burn or key != common.BURN)]
    if kind in f.types:
        changes[_CLAIM] = "Math.max(1,Strength)"  # one that is dragged back from the fallen
    who = _who(kind)
    fate = text(
        "{who} at {LocationName} {fate}.",
        who=who,
        fate='Strength>0?"is now at strength "+Strength:"is destroyed"',
    )
    s.add(t.Trigger, watch=watched, actions=[s.say(fate), s.when("Strength<=0", common.REMOVE)])
    removed = text("{PlayerSide} removes {who} at {LocationName} by hand.", who=who)
    s.offer(_BY_HAND[common.REMOVE], s.say(removed), common.REMOVE)
    edit = text("{PlayerSide} corrects {who} at {LocationName} by hand.", who=who)
    badges = [
        assets.image(f"strength-{side or 'neutral'}-{n}", art.strength(side, n))
        for side in sides
        for n in range(1, full + 1)
    ]
    shown = "Strength" if len(sides) == 1 else f"Side==0?0:(Side-1)*{full}+Strength"
    return [
        marks(
            Level="counters",
            Solid=1,
            Kind=kind,
            Sort=sorts(f)[kind],
            **({"Tower": 1} if kind == "tower" else {}),
            **({"Troop": 1, "Reach": f.types[kind].range} if kind in f.types else {}),
        ),
        stored("Strength", full, changes, _BY_HAND),
        layer(shown, ["", *badges], name="Badge"),
        t.Report(keys=[_STRONGER, _WEAKER, *_FLIPS], message=expr(edit)),
        t.ReturnToDeck(menu_text="", key=common.REMOVE, deck=FALLEN) if kind in f.types else _DELETE,
        t.DoesNotStack(),
    ]


def _who(kind: str) -> str:
    word = quote(common.title(kind)) if kind == CAPITAL else 'GetString("Kind")'
    return f'({seat("Side")}+" "+{word}).trim()'


def _hand(s: Script) -> list[Key]:
    """Every drag records who made it, and takes back an order that was waiting."""
    return [s.set("Hand", "PlayerSide"), s.tell(CONTROLLER, common.CANCEL)]


def _handling(f: Figures, s: Script, kind: str) -> None:
    """A unit is drawn and dragged. It keeps the marks of W3.4 to W3.6 through any number of drags."""
    drew = s.say(text("{side} draws {BasicName}.", side=seat("Side")))
    s.on(common.DRAWN, _ENLIST, common.GO, s.set("Drawn", 'GetString("Drawn")+" "+GetString("Unit")'), drew)
    newcomer = "Arrived==Turn&&Begun!=Turn"
    make_room = s.tell(hexes.everywhere("Marched", expr("Turn")), common.MAKE_ROOM)
    marches = f'Phase=="{PLAY}"&&Side==Active&&OldZone=="{FIELD}"&&Marched!=Turn&&{_SHIFTED}'
    how = 'arrives==1?"is deployed at":"moves from "+OldLocationName+" to"'
    report = text("{who} {how} {LocationName}.", who=_who(kind), how=how)
    check = s.set("To", f"{ON_FIELD}?{hexes.HERE}:0"), s.tell(hexes.everywhere("Checker"), common.CHECK)
    s.on(
        common.DROPPED,
        *_hand(s),
        _CLAIM,
        s.when(marches, _SET_OUT),
        s.when(f"Marched==Turn&&Since==Serial&&Home=={hexes.HERE}", _COME_BACK),
        s.when(f'{newcomer}&&GetString("CurrentZone").endsWith({quote(RESERVE)})', _WITHDRAW, _COME_BACK),
        s.let("arrives", f"Arrived=={NEVER}&&{ON_FIELD}?1:0"),
        s.when("arrives==1", make_room, _ARRIVE),
        s.when(_SHIFTED, s.say(report), s.when(f"Arrived!={NEVER}", *check)),
        when="ToX==0",
    )
    # One that is shifted round its Capital while others still arrive has not moved.
    s.on(common.MAKE_ROOM, _COME_BACK, when=f"{newcomer}&&{common.from_capital(f, hexes.HERE)}==1")


def _unit(assets: Assets, f: Figures, kind: str) -> list[t.Trait]:
    """Every log holds these traits once for each unit. Keep them under `layout.UNIT_BYTES`."""
    s = Script("unit")
    flip = menus.CORRECTIONS
    marched = {_SET_OUT: "Turn", _COME_BACK: str(NEVER), flip["Moved"]: f"Marched==Turn?{NEVER}:Turn"}
    acted = {common.SPEND: "Turn", flip["Acted"]: f"Acted==Turn?{NEVER}:Turn"}
    confused = {
        common.CONFUSE: "Turn+1",
        flip["Confused"]: f"Confused>=Turn?{NEVER}:Side==Active?Turn:Turn+1",
    }
    _handling(f, s, kind)
    by_faction = f'Side>0?Side:GetString("OldDeckName")==GetString("Faction{NUMBERS[SIDES[1]]}")?2:1'
    signs = {
        name: assets.image(name, art.marker(name))
        for name in ("moved", "acted", "confused", "burning", "forest")
    }
    ground = f'!({ON_FIELD})?0:SumLocation("Burning")>0?2:{hexes.forest(f.map, hexes.HERE)}?1:0'
    reach = min(f.types[kind].range, pictures.WIDEST_RANGE)
    return [
        stored("Side", 0, {_ENLIST: "Active", _CLAIM: by_faction}),
        stored("Arrived", NEVER, {_ARRIVE: "Turn", _WITHDRAW: str(NEVER)}),
        stored("Home", 0, {_SET_OUT: hexes.of_point("OldX", "OldY")}),
        stored("Since", NEVER, {_SET_OUT: "Serial"}),
        stored("Marched", NEVER, marched, _FLIPS),
        stored("Acted", NEVER, acted, _FLIPS),
        stored("Confused", NEVER, confused, _FLIPS),
        t.Delete(menu_text="", key=common.DISCARD),
        t.SendToLocation(key=common.GO, map=MAP, x=expr("ToX"), y=expr("ToY")),
        t.Report(
            keys=[common.CONFUSE], message=expr(text("{who} at {LocationName} is confused.", who=_who(kind)))
        ),
        *_counter(assets, f, s, kind, list(SIDES), f.unit_fire_damage),
        layer("Acted==Turn?2:Marched==Turn?1:0", ["", signs["moved"], signs["acted"]], name="Spent"),
        layer(ground, ["", signs["forest"], signs["burning"]], name="Ground"),
        layer("Confused>=Turn?1:0", ["", signs["confused"]], name="Dazed"),
        layer(
            f'Selected==true&&{ON_FIELD}&&Order==""?1:0',  # it would cross the thresholds of the targets
            ["", assets.image(f"range-{reach}", pictures.reach(reach))],
            name="Range",
            under=True,
        ),
        t.SubMenu(menu_text="Correct by hand", entries=[*_BY_HAND.values(), *_FLIPS.values()]),
        *menus.orders(f, s, kind),
        _HEX,
    ]
