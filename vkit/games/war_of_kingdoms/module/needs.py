"""What the unit in the hex `Actor` needs for its order: a threshold or a price, as BeanShell."""

from __future__ import annotations

from collections.abc import Callable

from vkit.games.war_of_kingdoms.module import hexes
from vkit.games.war_of_kingdoms.module.common import sorts
from vkit.games.war_of_kingdoms.module.hexes import value
from vkit.games.war_of_kingdoms.rules.figures import Figures, Special
from vkit.table.script import lookup

WITS = value("Actor", "INT")


def special(f: Figures, figure: Callable[[Special], object], otherwise: object = 0) -> str:
    """A figure of the special attack that was ordered."""
    return lookup("Order", {f"attack {name}": figure(one) for name, one in f.specials.items()}, otherwise)


def threshold(f: Figures, total: str) -> str:
    """W5.4"""
    return f"Math.max({f.threshold.min},Math.min({f.threshold.max},{total}))"


def type_bonus(f: Figures, unit: str, other: str) -> str:
    """W5.5"""
    sort = sorts(f)
    pairs = " ".join(f"{sort[name]}>{sort[kind]}" for name, one in f.types.items() for kind in one.beats)
    pair = f'" "+{value(unit, "Sort")}+">"+{value(other, "Sort")}+" "'
    return f'(" {pairs} ".contains({pair})?{f.type_bonus}:0)'


def forest_penalty(f: Figures, at: str) -> str:
    """W5.6"""
    return f"({hexes.forest(f.map, at)}?{f.forest_penalty}:0)"


def attack(f: Figures, at: str) -> str:
    """W5.4, W6.4"""
    might = f"{value('Actor', 'ATK')}+{value('Actor', 'WAR')}+{special(f, lambda one: one.bonus)}"
    return threshold(f, f"{might}+{type_bonus(f, 'Actor', at)}-{forest_penalty(f, at)}")


def price(f: Figures) -> str:
    """W7.2"""
    listed = lookup("Order", {f"build {kind}": price for kind, price in f.prices.items()})
    return f"Math.max({f.min_price},{listed}-{WITS})"


def confuse(f: Figures, at: str) -> str:
    """W7.4"""
    return threshold(f, f"{f.confuse_base}+{WITS}-{value(at, 'INT')}")


def ignite(f: Figures) -> str:
    """W8.1"""
    return threshold(f, f"{f.ignite_base}+{WITS}")


def shoot(f: Figures, at: str) -> str:
    """W10.3"""
    return threshold(f, f"{f.tower.base}+{WITS}-{forest_penalty(f, at)}")
