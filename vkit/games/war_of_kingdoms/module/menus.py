"""A unit's menu: only the orders that it can carry out and pay for now, and only for its owner."""

from __future__ import annotations

from collections import defaultdict

from vkit.games.war_of_kingdoms.art.aid import effects
from vkit.games.war_of_kingdoms.module import hexes, words
from vkit.games.war_of_kingdoms.module.layout import PLAY
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.table.script import Script
from vkit.vassal import traits as t
from vkit.vassal.values import Key, ctrl, expr, named, quote

CORRECTIONS = {name: named(f"correct {name.lower()}") for name in ("Acted", "Confused")}
_GOLD = words.of_side("Gold", "Side")
_STROKES = {"attack": ctrl("A"), "replenish": ctrl("R")}


def entries(f: Figures, kind: str) -> dict[str, tuple[str, str]]:
    """Each order of a type of unit, with its menu entry and what it needs."""
    listed = {"attack": ("Attack", "")}
    for name, special in f.specials.items():
        if special.type == kind:
            usable = f"ATK>={special.cost}&&{_GOLD}>={special.cost}"  # W6.2, W6.3
            entry = f"{words.title(name)} ({special.cost} gold): {effects(special)}"
            listed[f"attack {name}"] = entry.removesuffix(": "), usable
    listed["replenish"] = "Replenish", f"Strength<{f.unit_strength}"
    listed["confuse"] = f"Confuse ({f.confuse_cost} gold)", f"{_GOLD}>={f.confuse_cost}"
    listed["ignite"] = "Ignite", f'CountRange(1,{max(hay.range for hay in f.hay.values())},"Hay")>0'
    if "tower" in f.prices:
        listed["shoot"] = "Shoot from the tower", 'CountRange(1,1,"Tower")>0'
    for structure, price in f.prices.items():
        affordable = f"{_GOLD}>=Math.max({f.min_price},{price}-INT)"
        listed[f"build {structure}"] = f"{words.title(structure)} ({price} gold less INT)", affordable
    return listed


def orders(f: Figures, s: Script, kind: str) -> list[t.Trait]:
    """The menu's traits, after those of the unit's script."""
    listed = entries(f, kind)
    keys = {order: _STROKES.get(order) or named(f"order {order}") for order in listed}
    s.add(
        t.Trigger,
        watch=list(keys.values()),
        actions=[s.set("Actor", hexes.HERE), s.tell(words.STEWARD, words.AIM)],
    )
    needs: dict[str, list[Key]] = defaultdict(list)
    for order, (_, need) in listed.items():
        if need:
            needs[need].append(keys[order])
    ready = f'Phase=="{PLAY}"&&Due==0&&Side==Active&&{words.may_play("Side")}&&{words.ON_FIELD}'
    needs[f"{ready}&&Acted!=Turn&&Confused<Turn"] = list(keys.values())
    changes = [
        t.Change(menu_text=entry, key=keys[order], value=expr(quote(order)))
        for order, (entry, _) in listed.items()
    ]
    return [
        t.SetGlobalProperty(name="Order", changes=changes),
        *s.traits(),
        *(t.RestrictCommands(condition=expr(f"!({need})"), keys=blocked) for need, blocked in needs.items()),
        t.SubMenu(
            menu_text="Build",
            entries=[entry for order, (entry, _) in listed.items() if order.startswith("build ")],
        ),
    ]
