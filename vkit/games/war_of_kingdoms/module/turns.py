"""W2, W3, W9.2: the controller ends a turn, begins the next, and draws."""

from __future__ import annotations

from vkit.games.war_of_kingdoms.module import combat, common, hexes
from vkit.games.war_of_kingdoms.module.common import count, for_side, may_play, of_side, seat, sorts
from vkit.games.war_of_kingdoms.module.controller import Controller
from vkit.games.war_of_kingdoms.module.layout import (
    ARMY,
    CITY,
    DECKS,
    MAP,
    NUMBERS,
    OVER,
    PLAY,
    Panel,
    reserve_zone,
)
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES
from vkit.table.script import any_of, first, is_text, lookup, text
from vkit.vassal import traits as t
from vkit.vassal.values import Key, expr, quote

_FACTION = 'GetString("Faction"+Active)'


def program(s: Controller, panels: dict[str, Panel]) -> None:
    """Teach the controller the end-turn button, which makes a draw that is due first, and resigning."""
    capitals = count(f"Sort=={sorts(s.figures)[CAPITAL]}")
    refusals = {
        f'Phase=="{OVER}"': quote("The game is over."),
        f"!{may_play('Active')}": text("Only {side} can end this turn.", side=seat("Active")),
        f'Phase=="{CITY}"&&{_FACTION}==""': quote("Choose a faction first: click your banner."),
        f'Phase=="{CITY}"&&{capitals}==0': quote(
            "Place your Capital first: press Pieces, and drag it to the map."
        ),
    }
    refusal = first({test: number for number, test in enumerate(refusals, 1)}, 0)
    # In set-up a side makes its own draw, so that it may choose its faction first.
    draw = s.do(*_draw(s, panels))
    end = [*_end(s), s.when(f'Phase=="{PLAY}"', draw)]
    s.on(
        common.END,
        s.let("refusal", refusal),
        s.let("drawFirst", "Due"),
        s.when("refusal>0", s.say(lookup("refusal", dict(enumerate(refusals.values(), 1)), '""'))),
        s.when("refusal==0", s.cancel, s.when("drawFirst==0", *end), s.when("drawFirst!=0", draw)),
    )
    for side, number in NUMBERS.items():
        stamp = s.stamp('"resign"', side=str(number))
        lose = combat.win(s, str(3 - number), f"{side.capitalize()} resigns")
        s.on(common.RESIGN[side], s.cancel, s.next_serial, stamp, *lose)


def _end(s: Controller) -> list[Key]:
    f = s.figures
    report = text(
        "<b>Turn {Turn}: {side}.</b> Income is {income} gold, which makes {gold}.",
        side=seat("Active"),
        gold=of_side("Gold"),
    )
    begin = s.when(
        f'Phase=="{PLAY}"',
        s.set("Turn", "Turn+1"),
        s.when("Turn==1", *(_discard(s, faction) for faction in f.factions)),
        s.let("income", count(f"Sort=={sorts(f)['village']}") + f"*{f.village_income}"),  # W3.2
        s.set(for_side("Gold"), f"{of_side('Gold')}+income"),
        s.tell(hexes.everywhere("LitBy", expr("Active")), common.REMOVE),  # W8.4
        s.say(report),
    )
    return [
        s.next_serial,
        s.stamp('"end"'),
        s.say(text("{side} ends its turn.", side=seat("Active"))),
        s.set("Active", common.ENEMY),
        s.when(f'Active==1&&Phase!="{PLAY}"', s.set("Phase", f'Phase=="{CITY}"?"{ARMY}":"{PLAY}"')),
        begin,
        s.when(f'Phase=="{ARMY}"', s.set("Due", min(f.start_units, 1))),
    ]


def _discard(s: Controller, faction: str) -> Key:
    """The cards of a faction that nobody plays leave the game, or every later log would carry them."""
    played = any_of(is_text(f"Faction{number}", faction) for number in NUMBERS.values())
    deck = t.Target(by_location=True, where="deck", deck=expr(quote(faction)))
    return s.when(f"!{played}", s.tell(deck, common.DISCARD, deck_count=-1))


def _draw(s: Controller, panels: dict[str, Panel]) -> list[Key]:
    """W2.5, W3.3: units picked at random go to the first free places of the reserve."""
    f, red = s.figures, panels[SIDES[0]]
    left = f'({_FACTION}==""?0:GetMapProperty({_FACTION}+"_numPieces","{DECKS}"))'
    barracks = count(f"Sort=={sorts(f)['barracks']}")
    lefts = lookup("Active", {NUMBERS[side]: panel.slot(0)[0] for side, panel in panels.items()})
    x = f"({lefts}+slot%{Panel.SLOTS_ACROSS}*{Panel.SLOT_WIDTH})"
    y = f"({red.slot(0)[1]}+slot/{Panel.SLOTS_ACROSS}*{Panel.SLOT_HEIGHT})"
    zone = lookup("Active", {number: quote(reserve_zone(side)) for side, number in NUMBERS.items()}, '""')
    taken = f'CountZone({zone},"{MAP}","Solid","{{CurrentX=="+{x}+"&&CurrentY=="+{y}+"}}")>0'
    picked = t.Target(
        by_location=True,
        where="deck",
        deck=expr(_FACTION),
        by_property=True,
        property="DeckPosition",
        value=expr("pick"),
    )
    one = [
        s.search("slot", f"slot<{min(red.slots, 400) - 1}&&{taken}"),
        s.set("ToX", x),
        s.set("ToY", y),
        s.let("pick", f"Random({left})"),
        s.tell(picked, common.DRAWN, deck_count=1),
    ]
    return [
        s.set("Due", 0),
        s.let("draws", f"Math.min({left},Turn==0?{f.start_units}:{barracks}*{f.barracks_draws})"),
        s.when(
            "draws>0",
            s.set("Drawn", '""'),
            s.repeat("drawing", 1, "draws", *one),
            s.set("ToX", 0),
            s.next_serial,
            s.stamp('"draw"', result='GetString("Drawn").trim()'),
        ),
    ]
