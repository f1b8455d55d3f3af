"""W5, W6: the controller resolves an attack from the hex `Actor` on the hex `Target`."""

from __future__ import annotations

from collections.abc import Callable
from html import escape

from vkit.games.war_of_kingdoms.module import common, hexes, needs
from vkit.games.war_of_kingdoms.module.common import ENEMY, of_side, piece_at, sorts
from vkit.games.war_of_kingdoms.module.controller import Controller, dice, hits, outcome
from vkit.games.war_of_kingdoms.module.hexes import beyond, distance, value
from vkit.games.war_of_kingdoms.module.layout import OVER
from vkit.games.war_of_kingdoms.module.needs import special
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, Figures, Special
from vkit.table.script import lookup, text
from vkit.vassal.values import Key, quote


def has(figures: Figures, effect: Callable[[Special], bool]) -> str:
    return special(figures, lambda one: str(effect(one)).lower(), "false")


def _shape(figures: Figures) -> str:
    return special(figures, lambda one: quote(one.area or ""), '""')


def term(sign: str, name: str, number: str) -> str:
    """` + type 2`, or nothing for a modifier of 0."""
    return f'({number}!=0?" {sign} {name} "+{number}:"")'


def attack(s: Controller) -> Key:
    f = s.figures
    verb = special(f, lambda one: quote(f"uses {escape(common.title(one.name))} on"), '"attacks"')
    terms = text(
        "ATK {atk} + WAR {war}{edge}{cover}{bonus}",
        atk=value("Actor", "ATK"),
        war=value("Actor", "WAR"),
        edge=term("+", "type", "edge"),
        cover=term("-", "forest", "cover"),
        bonus=term("+", "special", "bonus"),
    )
    report = text(
        "<b>{unit} {verb} {target}</b>{paid} ({terms}): {outcome}.",
        unit=piece_at(f, "Actor"),
        verb=verb,
        target=piece_at(f, "Target"),
        paid='cost>0?" for "+cost+" gold":""',
        terms=terms,
        outcome=outcome("need", "scored"),
    )
    answer = text(
        "{unit} strikes back (WAR {war}{edge}): {outcome}.",
        unit=piece_at(f, "Target"),
        war=value("Target", "WAR"),
        edge=term("+", "type", "edgeBack"),
        outcome=outcome("needBack", "suffered", ENEMY),
    )
    strikes_back = (
        f"{distance('Actor', 'Target')}<={value('Target', 'Reach')}&&{value('Target', 'Confused')}<Turn"
    )
    rolls = text("{ours} {theirs}", ours=of_side("Rolled"), theirs=of_side("Rolled", ENEMY))
    each_hit = "true" if f.damage_per_hit else f"{value('Target', 'Troop')}==1||siege==1"
    return s.do(
        s.let("cost", special(f, lambda one: one.cost)),
        s.let("bonus", special(f, lambda one: one.bonus)),
        s.let("edge", needs.type_bonus(f, "Actor", "Target")),
        s.let("cover", needs.forest_penalty(f, "Target")),
        s.let("need", needs.attack(f, "Target")),
        s.let("pool", value("Actor", "Strength")),
        s.let("edgeBack", needs.type_bonus(f, "Target", "Actor")),
        s.let("needBack", needs.threshold(f, f"{value('Target', 'WAR')}+edgeBack")),
        s.let("poolBack", f"{strikes_back}?{value('Target', 'Strength')}:0"),  # W5.7
        s.let("siege", f"{value('Target', 'Sort')}=={sorts(f)[CAPITAL]}?1:0"),
        s.pay("cost"),
        s.roll("pool", "need"),
        s.roll("poolBack", "needBack", ENEMY),
        s.stamp("Order", "Actor", "Target", result=dice(), back=dice(ENEMY), rolls=rolls),
        s.let("scored", hits("need")),
        s.let("suffered", hits("needBack", ENEMY)),
        s.say(report),
        s.when("poolBack>0", s.say(answer)),
        s.wound("Target", f"({each_hit}?scored:Math.min(1,scored))"),  # W5.8, W5.9
        _area(s),
        s.wound("Actor", "suffered"),
        s.when(f"siege==1&&{value('Target', 'Solid')}==0", *win(s, "Active", "The Capital has fallen")),
        s.when(f'Order!="attack"&&Winner==0&&scored>0&&{value("Actor", "Solid")}>0', *_effects(s)),
    )


def win(s: Controller, side: str, cause: str) -> list[Key]:
    """W9"""
    news = s.say(text(f"<b>{cause}. {{winner}} wins.</b>", winner=common.seat("Winner")))
    return [s.set("Winner", side), s.set("Phase", quote(OVER)), news]


def _area(s: Controller) -> Key:
    """W6.4: the same dice strike the other enemy units in the area."""
    f = s.figures
    beside = {at: f"{distance('near', at)}==1" for at in ("Actor", "Target")}
    shapes = {
        "line": f"near=={beyond('Actor', 'Target')}",
        "arc": f"{beside['Actor']}&&{beside['Target']}",
        "ring": "true",
        "blast": "true",
    }
    enemy = f"{value('near', 'Troop')}==1&&{value('near', 'Side')}=={ENEMY}"
    report = text(
        "It also strikes {unit}: {outcome}.",
        unit=piece_at(f, "near"),
        outcome=outcome("needNear", "nearHits"),
    )
    strike = s.when(
        f"near!=Target&&{enemy}&&{lookup(_shape(f), shapes, 'false')}",
        s.let("needNear", needs.attack(f, "near")),
        s.let("nearHits", hits("needNear")),
        s.say(report),
        s.wound("near", "nearHits"),
    )
    centre = s.let("centre", f'{_shape(f)}=="ring"?Actor:Target')
    return s.when(f'{_shape(f)}!=""', centre, hexes.around(s, "near", "centre", 1, strike))


def _shift(s: Controller, unit: str) -> Key:
    """W6.5, W8.5: the unit at `Actor` or `Target` steps to `To`, if that is open. The name follows it."""
    return s.when(
        f"{hexes.on_board(s.figures.map, 'To')}&&{value('To', 'Solid')}==0&&{value(unit, 'Solid')}>0",
        s.set("ToX", hexes.x_of("To")),
        s.set("ToY", hexes.y_of("To")),
        s.say(text("{unit} ends up at {to}.", unit=piece_at(s.figures, unit), to=hexes.name("To"))),
        s.tell(hexes.pieces(unit), common.GO),
        s.set("ToX", 0),
        s.set(unit, "To"),
        s.when(f"{value('To', 'Burning')}>0", s.burn),
    )


def _effects(s: Controller) -> list[Key]:
    """W6.5, in the rule's order."""
    f = s.figures
    shift_actor, shift_target = _shift(s, "Actor"), _shift(s, "Target")
    behind_target = s.set("To", beyond("Actor", "Target"))
    target_is_unit = f"{value('Target', 'Troop')}==1"
    push = special(f, lambda one: min(one.push, f.map.columns + f.map.rows))
    return [
        s.let("struck", "Target"),
        s.when(target_is_unit, s.repeat("pushed", 1, push, behind_target, shift_target)),
        s.let("movable", f"{target_is_unit}?1:0"),
        s.when(has(f, lambda one: one.follow), s.set("To", "struck"), shift_actor),
        s.when(
            f"{has(f, lambda one: one.pull)}&&movable==1",
            s.let("stood", "Actor"),
            s.set("To", beyond("Target", "Actor")),
            shift_actor,
            s.when("Actor!=stood", s.set("To", "stood"), shift_target),
        ),
        s.when(has(f, lambda one: one.passes), behind_target, shift_actor),
        s.when(
            has(f, lambda one: one.fire),
            s.set("To", "Target"),
            s.say(text("{at} catches fire.", at=hexes.name("To"))),
            s.light,
        ),
    ]
