"""What stands round the map: the status line, the end-turn button, and each side's banner, gold and dice."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.games.war_of_kingdoms import art
from vkit.games.war_of_kingdoms.art.style import HIGHLIGHT, INK, LIVERIES, PAPER
from vkit.games.war_of_kingdoms.module import counters, orders, pictures, turns, words
from vkit.games.war_of_kingdoms.module.kit import Kit, fixed, label, layer, marks
from vkit.games.war_of_kingdoms.module.layout import (
    ARMY,
    CITY,
    NUMBERS,
    OVER,
    PANEL,
    PLAY,
    SEATS,
    STRIP,
    Panel,
)
from vkit.games.war_of_kingdoms.module.steward import Steward, Stock
from vkit.games.war_of_kingdoms.module.words import STEWARD, may_play, seat
from vkit.games.war_of_kingdoms.rules.figures import D10, SIDES
from vkit.table.script import Script, lookup, text
from vkit.vassal import traits as t
from vkit.vassal.pieces import Piece
from vkit.vassal.values import expr, literal, named, quote

Placed = tuple[Piece, tuple[int, int]]


def furniture(kit: Kit, stock: Stock) -> Iterator[Placed]:
    width, _ = pictures.size(kit.figures)
    panels = pictures.panels(kit.figures)
    yield _steward(kit, stock, panels), (4, 4)
    yield _status(kit, width - PANEL - 12), ((width - PANEL) // 2, STRIP // 2)
    yield _end_button(kit), (width - PANEL // 2, STRIP // 2)
    for side, panel in panels.items():
        yield _banner(kit, side), panel.banner
        yield _purse(kit, side), panel.gold
        yield _tray(kit, side), panel.tray
        for index in range(panel.dice):
            yield _die(kit, side, index), panel.die(index)


def _piece(name: str, image: str, *traits: t.Trait, menu: bool = False) -> Piece:
    """A piece that stays put. A click on one with a menu opens it."""
    opener = [t.ActionButton(opens_menu=True, whole_shape=True)] if menu else []
    return Piece([t.BasicPiece(name=name, image=image), marks(Level="ground"), *traits, fixed(menu), *opener])


def _steward(kit: Kit, stock: Stock, panels: dict[str, Panel]) -> Piece:
    s = Steward(kit.figures, stock)
    orders.program(s, counters.aim_mark(kit, cancels=False), counters.aim_mark(kit, cancels=True))
    turns.program(s, panels)
    return _piece("Steward", "", marks(Steward=1), *s.traits())


def _status(kit: Kit, width: int) -> Piece:
    f = kit.figures
    plates = [
        kit.image(f"status-{side}", pictures.plate(width, STRIP - 16, LIVERIES[side].rim)) for side in SIDES
    ]
    headlines = {
        CITY: text("Set-up: {side} lays out its city", side=seat("Active")),
        ARMY: text("Set-up: {side} musters its army", side=seat("Active")),
        OVER: text("{side} wins", side=seat("Winner")),
    }
    turn = text("Turn {Turn}: {side} to play", side=seat("Active"))
    least, most = f.location_distance
    hints = {
        CITY: f"From Pieces, drag in your Capital, then up to {f.max_locations} Locations"
        f" {least} to {most} hexes from it.",
        ARMY: "Drag units from your reserve to hexes beside your Capital, then end the turn.",
        OVER: "The game is over.",
    }
    usual = quote("Deploy first. Then drag units to move them, and right-click one to give it an order.")
    aiming = quote("Click a marked hex, or the unit itself to take the order back.")
    drawing = '"Press Draw."+(Turn==0?" Until then you may click your banner for another faction.":"")'
    undecided = f'Phase=="{CITY}"&&{words.of_side("Faction")}==""?"Click your banner to choose a faction."'
    hint = lookup("Phase", {phase: quote(words) for phase, words in hints.items()}, usual)
    seated = "||".join(may_play(str(number)) for number in NUMBERS.values())
    watching = f'Winner==0&&!({seated})?"You are watching. To play, press Retire and choose a side."'
    return _piece(
        "Status",
        plates[0],
        layer("Colour", "(Winner>0?Winner:Active)-1", ["", *plates[1:]]),
        label(lookup("Phase", headlines, turn), 32, PAPER, y=-16),
        label(f'{watching}:Order!=""?{aiming}:Due!=0?{drawing}:{undecided}:{hint}', 20, PAPER, y=22),
        *_turn_corrections(),
        menu=True,
    )


def _turn_corrections() -> list[t.Trait]:
    """For what Undo no longer reaches. Gold, draws and fires are corrected by themselves."""
    s = Script("status")
    back = [s.set("Active", words.ENEMY), s.set("Turn", "Turn-1")]
    said = s.say(text("{PlayerSide} gives the turn back to {side} by hand.", side=seat("Active")))
    s.add(
        t.Trigger,
        menu_text="Correct by hand: give the turn back",
        condition=expr(f'Phase=="{PLAY}"&&Turn>1'),
        actions=[*back, said],
    )
    said = s.say(text("{PlayerSide} reopens the game by hand."))
    s.add(
        t.Trigger,
        menu_text="Correct by hand: reopen the game",
        condition=expr("Winner>0&&Turn>0"),
        actions=[s.set("Winner", 0), s.set("Phase", quote(PLAY)), said],
    )
    return s.traits()


def _end_button(kit: Kit) -> Piece:
    s = Script("button")
    press = s.tell(STEWARD, words.END)
    image = kit.image("button", pictures.plate(*pictures.BUTTON, HIGHLIGHT))
    caption = label('Due!=0?"Draw":"End turn"', 30, INK)
    return _piece("End turn", image, caption, *s.traits(), t.ActionButton(send=press, whole_shape=True))


def _banner(kit: Kit, side: str) -> Piece:
    """Its menu chooses a faction, until the side has drawn (W2.1), and resigns (W9.2)."""
    s, number, livery = Script("banner"), NUMBERS[side], LIVERIES[side]
    ours, theirs = f'GetString("Faction{number}")', f'GetString("Faction{3 - number}")'
    free = f'(Phase=="{CITY}"||Phase=="{ARMY}"&&(Active<{number}||Active=={number}&&Due!=0))'
    resign = s.add(t.Trigger, menu_text="Resign", actions=[s.tell(STEWARD, words.RESIGN[side])])
    needs = {resign: f'Phase!="{OVER}"'}
    chosen = s.say(text(f"{SEATS[side]} plays {{faction}}.", faction=ours))
    for faction in reversed(list(kit.figures.factions)):
        choose = [s.set(f"Faction{number}", quote(faction)), chosen]
        key = s.add(t.Trigger, menu_text=f"Play {words.title(faction)}", actions=choose)
        needs[key] = f"{free}&&{theirs}!={quote(faction)}"
    names = {faction: quote(words.title(faction)) for faction in kit.figures.factions}
    caption = text(f"{SEATS[side]}: {{faction}}", faction=lookup(ours, names, '"no faction"'))
    limits = [
        t.RestrictCommands(condition=expr(f"!({need}&&{may_play(str(number))})"), keys=[key])
        for key, need in needs.items()
    ]
    image = kit.image(f"banner-{side}", pictures.plate(PANEL - 32, 60, livery.rim))
    return _piece(f"{SEATS[side]} banner", image, label(caption, 28, PAPER), *s.traits(), *limits, menu=True)


def _purse(kit: Kit, side: str) -> Piece:
    gold = f"Gold{NUMBERS[side]}"
    changes = [
        t.Change(menu_text="Correct by hand: +1", key=named("more"), action="add", value="1"),
        t.Change(menu_text="Correct by hand: -1", key=named("less"), action="add", value="-1"),
        t.Change(menu_text="Correct by hand: set", key=named("set"), action="prompt", value="How much gold?"),
    ]
    report = text(f"{{PlayerSide}} sets {SEATS[side]}'s gold to {{{gold}}} by hand.")
    return _piece(
        f"{SEATS[side]} gold",
        kit.image("purse", pictures.purse()),
        label(text(f"{{{gold}}} gold"), 30, INK, x=20),
        t.SetGlobalProperty(name=gold, numeric=True, minimum=0, maximum=999_999_999, changes=changes),
        t.Report(keys=[change.key for change in changes if change.key], message=expr(report)),
        menu=True,
    )


def _tray(kit: Kit, side: str) -> Piece:
    """Says what the side's dice needed. Its menu is for players who agree on dice from elsewhere."""
    s, number, asked, forget = Script("tray"), NUMBERS[side], named("ask"), named("forget")
    dice, keep = f"Dice{number}", f"Keep{number}"
    digits = 'GetString("Typed").replace("10","0").replaceAll("[^0-9]","")'
    tidy = s.set(dice, f'{digits}.replace(""," ").trim().replace("0","10")')
    told = s.say(
        text(f"{{PlayerSide}} leaves {SEATS[side]}'s next roll as {{dice}}.", dice=f'GetString("{dice}")')
    )
    kept = [s.set(keep, 1), told]
    s.add(
        t.Trigger, menu_text="Roll afresh next time", condition=expr(f"{keep}!=0"), actions=[s.set(keep, 0)]
    )
    s.add(
        t.Trigger, menu_text="Keep these dice for the next roll", condition=expr(f'{dice}!=""'), actions=kept
    )
    typed = s.when(f"{digits}.length()>0", tidy, s.set(f"Rolled{number}", 0), *kept)  # not after Cancel
    s.add(t.Trigger, menu_text="Set the next roll by hand", actions=[asked, typed, forget])
    ask = t.Change(key=asked, action="prompt", value=literal("The dice, with spaces between them:"))
    caption = f'{keep}!=0?"Kept for the next roll":{dice}==""?"Dice":"Hits on "+Need{number}+" or less"'
    return _piece(
        f"{SEATS[side]} dice",
        kit.image("tray", pictures.plate(PANEL - 32, 36, PAPER)),
        label(caption, 22, LIVERIES[side].rim),
        t.DynamicProperty(name="Typed", changes=[ask, t.Change(key=forget, value="")]),
        *s.traits(),
        menu=True,
    )


def _die(kit: Kit, side: str, index: int) -> Piece:
    number = NUMBERS[side]
    faces = [
        kit.image(f"d10-{face}-{'hit' if hit else 'miss'}", art.d10(face, hit))
        for hit in (False, True)
        for face in D10
    ]
    digits = f'(GetString("Dice{number}").replace("10","0").replace(" ","")+"{"-" * (index + 1)}")'
    face = f'("1234567890".indexOf({digits}.substring({index},{index + 1}))+1)'
    shown = f"{face}+({face}>0&&{face}<=Need{number}?{len(D10)}:0)"
    return _piece(f"{SEATS[side]} die {index + 1}", "", layer("Face", shown, ["", *faces]))
