"""The mission cards. Taking one is how a player joins the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from vkit.games.rolling_ranch.art import pieces as art
from vkit.games.rolling_ranch.module import common, names, pictures
from vkit.games.rolling_ranch.module.geometry import Geometry
from vkit.games.rolling_ranch.module.names import Order
from vkit.games.rolling_ranch.module.orders import Orders
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.parts import Assets, gates, layer, marks
from vkit.table.script import Script, first, is_text, lookup
from vkit.vassal import traits as t
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Key, expr, named

_TOO_LATE = '"Players join before the second roll. This game has gone further."'
_OPEN = "Round<2"


def _may_join(seat: str) -> str:
    """A player who is expected, or has put a card back, may take one at any time."""
    joined, serial, expected = (
        f'GetZoneProperty("{name}","Seat "+{seat})' for name in ("Joined", "Serial", "Expected")
    )
    return f"{joined}==0&&({_OPEN}||{serial}+{expected}>0)"


def take(script: Script) -> Key:
    """Deal a card to the seat that the script's piece is on."""
    deck = t.Target(by_location=True, where="deck", map=names.MAP, deck=names.DECK)
    deal = script.add(
        t.GlobalKeyCommand,
        target=deck,
        send=common.DEAL,
        deck_count="1",
        parameters={"Holder": "$Seat$"},
        suppress_reports=False,
    )
    return script.do(script.alert(f"!({_may_join('Seat')})", _TOO_LATE), script.when(_may_join("Seat"), deal))


def _handling(plan: Geometry, sides: Sequence[str]) -> list[t.Trait]:
    """These traits lie outside the mask, so that they work for everybody."""
    script, orders = Script("card"), Orders()
    choose, release, show, hide, back = map(
        named, ("choose holder", "release", "show", "hide", "to the deck")
    )
    x, y = (lookup("Holder", {seat: plan.on(seat, plan.card)[n] for seat in plan.seats}) for n in (0, 1))
    hot_seat = is_text("PlayerSide", names.HOT_SEAT)
    taker = first({f'{hot_seat}&&Seat!=""': "Seat"}, f"Math.max(0,{common.actor(sides)})")
    script.define("Taker", taker)
    named_after_player = f'Named==0&&!{hot_seat}&&PlayerName!=""'
    name = 'GetString("PlayerName").replace("$","").replace("\\\\","")'
    script.on(
        common.LANDED,
        script.when(f"Holder==0&&Taker>0&&{_may_join('Taker')}", choose),
        script.when("Holder==0", back),
        script.when("Holder>0", common.DEAL),
        script.when(
            "Holder>0&&Joined==0",
            script.when(named_after_player, script.set("Name", name), script.set("Listed", f'", "+{name}')),
            orders.add(Order("join")),
        ),
        when='DeckName==""',
    )
    script.on(
        common.REVEAL,
        show,
        script.set("Mission", "Card"),
        orders.add(Order("reveal")),
        when="Holder>0&&Shown==0",
    )
    own_reveal = script.offer("Reveal", common.REVEAL)
    script.offer("Put back", orders.add(Order("leave")), hide, release, back)
    return [
        t.DynamicProperty(
            name="Holder",
            value="0",
            changes=[t.Change(key=choose, value=expr("Taker")), t.Change(key=release, value="0")],
        ),
        t.DynamicProperty(
            name="Shown", value="0", changes=[t.Change(key=show, value="1"), t.Change(key=hide, value="0")]
        ),
        t.SendToLocation(key=common.DEAL, map=names.MAP, board=names.BOARD, x=expr(x), y=expr(y)),
        t.ReturnToDeck(menu_text="", key=back, deck=names.DECK),
        *orders.traits(),
        *script.traits(),
        t.SubMenu(menu_text=common.BY_HAND, entries=["Put back"]),
        *gates({f"Shown==0&&{common.MINE}": [own_reveal]}),
        t.DoesNotStack(ignore_grid=True, stacks=True, band_select="never"),
    ]


def cards(assets: Assets, match: Match, plan: Geometry, sides: Sequence[str]) -> Iterator[Piece]:
    mask = t.Mask(
        key=None,
        menu_text="",
        image=assets.image("mission-back", art.mission_back()),
        display="image",
        others_image=assets.image("secret", pictures.secret()),
        masked_name="A mission",
        access="side",
    )
    shared = assets.prototype("Mission", [mask, *_handling(plan, sides)])
    for number in match.rules.missions:
        face = assets.image(f"mission-{number}", art.mission(match.rules, number))
        facts = marks(Role="mission", Card=number)
        yield Piece(
            [t.BasicPiece(name=f"Mission {number}", image=face), facts, shared, layer("Shown", ["", face])]
        )
