"""A unit's order: the controller marks the hexes that it may be aimed at, and resolves it on a click."""

from __future__ import annotations

from vkit.games.war_of_kingdoms.module import combat, common, hexes, needs
from vkit.games.war_of_kingdoms.module.common import ENEMY, of_side, piece_at, sorts
from vkit.games.war_of_kingdoms.module.controller import Controller, dice, hits, outcome
from vkit.games.war_of_kingdoms.module.hexes import beyond, distance, value
from vkit.games.war_of_kingdoms.module.layout import MAP
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, LOCATIONS, Figures
from vkit.table.script import lookup, one_of, text
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Key, quote

_ATTACK, _BUILD = 'GetString("Order").startsWith("attack")', 'GetString("Order").startsWith("build")'


def program(s: Controller, target_mark: Piece, cancel_mark: Piece) -> None:
    """Teach the controller to aim and to resolve orders."""
    towers = "tower" in s.figures.prices
    actions = {
        _ATTACK: combat.attack(s),
        _BUILD: _build(s),
        'Order=="replenish"': _replenish(s),
        'Order=="confuse"': _confuse(s),
        'Order=="ignite"': _ignite(s),
        **({'Order=="shoot"': _shoot(s)} if towers else {}),
    }
    resolve = s.when(
        f"{value('Actor', 'Troop')}==1",
        s.stop_aiming,
        s.next_serial,
        s.set("Begun", "Turn"),
        s.tell(hexes.pieces("Actor"), common.SPEND),
        *(s.when(ordered, action) for ordered, action in actions.items()),
        s.set("Order", '""'),
    )
    s.on(common.RESOLVE, resolve, s.cancel)
    aim = s.when('Order!="replenish"', *_aim(s, target_mark, cancel_mark))
    s.on(common.AIM, s.stop_aiming, aim, s.when('Order=="replenish"', resolve))


def _aim(s: Controller, target_mark: Piece, cancel_mark: Piece) -> list[Key]:
    f = s.figures
    reaches = {"ignite": max(hay.range for hay in f.hay.values())}
    wanted = f"{_ATTACK}?{value('Actor', 'Reach')}:{lookup('Order', reaches, 1)}"
    reach = f"Math.min({f.map.columns + f.map.rows},{wanted})"
    fitting = lookup("Order", {"confuse": _enemy_unit("spot"), "ignite": _lights(f, "spot")}, "false")
    fits = f"({_ATTACK}?{_attackable(f, 'spot')}:{_BUILD}?{_site(f, 'spot')}:{fitting})"
    others = lookup("Order", {"confuse": needs.confuse(f, "spot")}, needs.ignite(f))
    mark = s.when(
        f"spot!=Actor&&({_BUILD}||{value('spot', 'Solid')}>0)&&{hexes.on_board(f.map, 'spot')}&&{fits}",
        s.let("spotNeeds", f"{_ATTACK}?{needs.attack(f, 'spot')}:{_BUILD}?{needs.price(f)}:{others}"),
        hexes.place(s, "spot", target_mark, Needs="spotNeeds"),
    )
    marking = [s.let("reach", reach), hexes.around(s, "spot", "Actor", "reach", mark)]
    if "tower" in f.prices:
        new = f"{_enemy_unit('shot')}&&{value('shot', 'Aiming')}==0"
        need = s.let("shotNeeds", needs.shoot(f, "shot"))
        mark_shot = s.when(new, need, hexes.place(s, "shot", target_mark, Needs="shotNeeds"))
        from_tower = hexes.around(s, "shot", "base", f.tower.range, mark_shot)
        towers = hexes.around(s, "base", "Actor", 1, s.when(_is(f, "base", "tower"), from_tower))
        marking.append(s.when('Order=="shoot"', towers))
    marks = f'SumMap("Aiming","{MAP}")'
    why = f'{_BUILD}?"has no hex beside it where that may be built":"has no target for that"'
    none = s.say(text("{unit} {why}.", unit=piece_at(f, "Actor"), why=why))
    return [
        *marking,
        s.when(f"{marks}==0", none, s.set("Order", '""')),
        s.when('Order!=""', hexes.place(s, "Actor", cancel_mark)),
    ]


def _is(figures: Figures, at: str, kind: str) -> str:
    return f"{value(at, 'Sort')}=={sorts(figures)[kind]}"


def _enemy_unit(at: str) -> str:
    return f"({value(at, 'Troop')}==1&&{value(at, 'Side')}=={ENEMY})"


def _attackable(f: Figures, at: str) -> str:
    """W5.1, W5.2, W6.4"""
    engines = [sorts(f)[name] for name, kind in f.types.items() if kind.siege]
    siege = f"(!({_is(f, at, CAPITAL)})||{one_of(value('Actor', 'Sort'), engines)})"
    straight = f"(!{combat.has(f, lambda one: one.needs_line)}||{beyond('Actor', at)}!=0)"
    return f"({value(at, 'Solid')}==1&&{value(at, 'Side')}!=Active&&{siege}&&{straight})"


def _lights(f: Figures, at: str) -> str:
    """W8.1"""
    near = {sorts(f)[kind]: f"{distance('Actor', at)}<={hay.range}" for kind, hay in f.hay.items()}
    straight = f"(!({_is(f, at, 'hayball')})||{beyond('Actor', at)}!=0)"
    return f"({lookup(value(at, 'Sort'), near, 'false')}&&{straight})"


def _site(f: Figures, at: str) -> str:
    """W1.2, W8.4 and, for a Location, W2.3 and W2.4."""
    locations = one_of("Sort", [sorts(f)[kind] for kind in LOCATIONS])
    away = common.from_capital(f, at)
    least, most = f.location_distance
    in_city = f"{common.count(locations)}<{f.max_locations}&&{away}>={least}&&{away}<={most}"
    location = one_of("Order", [f"build {kind}" for kind in LOCATIONS])
    return f"({value(at, 'Solid')}+{value(at, 'Burning')}==0&&(!{location}||{in_city}))"


def _build(s: Controller) -> Key:
    """W7.1, W7.2"""
    f = s.figures
    report = text(
        "<b>{unit} builds a {kind} at {site}</b> for {price} gold.",
        unit=piece_at(f, "Actor"),
        kind='GetString("Order").substring(6)',
        site=hexes.name("Target"),
    )
    return s.do(
        s.let("price", needs.price(f)),
        s.stamp("Order", "Actor", "Target"),
        s.pay("price"),
        s.say(report),
        *(s.when(f'Order=="build {kind}"', s.supply("Target", kind)) for kind in f.prices),
    )


def _replenish(s: Controller) -> Key:
    """W7.3"""
    report = text("<b>{unit} replenishes.</b>", unit=piece_at(s.figures, "Actor"))
    return s.do(s.stamp("Order", "Actor"), s.say(report), s.tell(hexes.pieces("Actor"), common.HEAL))


def _attempt(s: Controller, name: str, verb: str, count: int, threshold: str, terms: str, *at: str) -> Key:
    """Roll, stamp and report an action that nobody answers. Its hits are then in the property `name`."""
    need = f"{name}Need"
    report = text(
        f"<b>{{unit}} {verb} {{target}}</b> ({{terms}}): {{outcome}}.",
        unit=piece_at(s.figures, "Actor"),
        target=piece_at(s.figures, "Target"),
        terms=terms,
        outcome=outcome(need, name),
    )
    return s.do(
        s.let(need, threshold),
        s.roll(str(count), need),
        s.stamp("Order", "Actor", *at, "Target", result=dice(), rolls=of_side("Rolled")),
        s.let(name, hits(need)),
        s.say(report),
    )


def _confuse(s: Controller) -> Key:
    """W7.4, W7.5"""
    f, ours, theirs = s.figures, needs.WITS, value("Target", "INT")
    terms = text(f"{f.confuse_base} + INT {{ours}} - INT {{theirs}}", ours=ours, theirs=theirs)
    verb = f"pays {f.confuse_cost} gold to confuse"
    return s.do(
        s.pay(str(f.confuse_cost)),
        _attempt(s, "fooled", verb, 1, needs.confuse(f, "Target"), terms),
        s.when("fooled>0", s.tell(hexes.pieces("Target"), common.CONFUSE)),
    )


def _ignite(s: Controller) -> Key:
    """W8.1, W8.2"""
    f, wits = s.figures, needs.WITS
    stack, ball = f.hay["haystack"], f.hay["hayball"]
    ring = hexes.around(s, "flame", "Target", stack.flames, s.set("To", "flame"), s.light)
    line = s.repeat("rolling", 1, ball.flames, s.set("To", beyond("Actor", "Target", "rolling")), s.light)
    return s.do(
        _attempt(
            s,
            "lit",
            "tries to ignite the",
            1,
            needs.ignite(f),
            text(f"INT {{n}} + {f.ignite_base}", n=wits),
        ),
        s.when(
            "lit>0",
            s.let("stack", f"{_is(f, 'Target', 'haystack')}?1:0"),
            s.tell(hexes.pieces("Target"), common.REMOVE),
            s.say(quote("The hay goes up in flames.")),
            s.when("stack==1", ring),
            s.when("stack==0", line),
        ),
    )


def _shoot(s: Controller) -> Key:
    """W10.3. Every tower shoots alike, so any that reaches the target serves."""
    f, wits = s.figures, needs.WITS
    serves = f"{_is(f, 'tower', 'tower')}&&{distance('tower', 'Target')}<={f.tower.range}"
    terms = text(
        f"INT {{n}} + tower {f.tower.base}{{cover}}", n=wits, cover=combat.term("-", "forest", "leaves")
    )
    return s.do(
        hexes.around(s, "tower", "Actor", 1, s.when(serves, s.set("To", "tower"))),
        s.let("leaves", needs.forest_penalty(f, "Target")),
        _attempt(s, "arrows", "shoots from a tower at", f.tower.dice, needs.shoot(f, "Target"), terms, "To"),
        s.wound("Target", "arrows"),
    )
