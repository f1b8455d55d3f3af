"""What stands round the map: the status line, the end-turn button, and each side's banner, gold and dice."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.games.war_of_kingdoms.art import counters as art
from vkit.games.war_of_kingdoms.art.style import HIGHLIGHT, INK, LIVERIES, PAPER
from vkit.games.war_of_kingdoms.module import common, counters, layout, orders, pictures, turns, warnings
from vkit.games.war_of_kingdoms.module.common import CONTROLLER, may_play, seat
from vkit.games.war_of_kingdoms.module.controller import Controller, Slots
from vkit.games.war_of_kingdoms.module.layout import ARMY, CITY, NUMBERS, OVER, PANEL, PLAY, SEATS, STRIP
from vkit.games.war_of_kingdoms.rules.figures import D10, SIDES, Figures
from vkit.table.parts import Assets, PieceAt, fixed, gates, label, layer, marks
from vkit.table.script import Script, lookup, text
from vkit.vassal import traits as t
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import expr, literal, named, quote


def displays(assets: Assets, f: Figures, slots: Slots) -> Iterator[PieceAt]:
    width, _ = pictures.size(f)
    panels = pictures.panels(f)
    yield _controller(assets, f, slots, panels), (4, 4)
    yield _piece("Move checker", "", *warnings.move_checker(f)), (4, 4)
    yield _status(assets, f, width - PANEL - 12), ((width - PANEL) // 2, STRIP // 2)
    yield _end_button(assets), (width - PANEL // 2, STRIP // 2)
    for side, panel in panels.items():
        yield _banner(assets, f, side), panel.banner
        yield _purse(assets, side), panel.gold
        yield _tray(assets, side), panel.tray
        for index in range(panel.dice):
            yield _die(assets, side, index), panel.die(index)


def _piece(name: str, image: str, *traits: t.Trait, menu: bool = False) -> Piece:
    """A piece that stays put. A click on one with a menu opens it."""
    opener = [t.ActionButton(opens_menu=True, whole_shape=True)] if menu else []
    return Piece([t.BasicPiece(name=name, image=image), marks(Level="ground"), *traits, fixed(menu), *opener])


def _controller(assets: Assets, f: Figures, slots: Slots, panels: dict[str, layout.Panel]) -> Piece:
    s = Controller(f, slots)
    orders.program(s, counters.aim_mark(assets, cancels=False), counters.aim_mark(assets, cancels=True))
    turns.program(s, panels)
    return _piece(layout.CONTROLLER_MARK, "", marks(**{layout.CONTROLLER_MARK: 1}), *s.traits())


def _status(assets: Assets, f: Figures, width: int) -> Piece:
    plates = [
        assets.image(f"status-{side}", pictures.plate(width, STRIP - 16, LIVERIES[side].rim))
        for side in SIDES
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
    undecided = f'Phase=="{CITY}"&&{common.of_side("Faction")}==""?"Click your banner to choose a faction."'
    hint = lookup("Phase", {phase: quote(words) for phase, words in hints.items()}, usual)
    seated = "||".join(may_play(str(number)) for number in NUMBERS.values())
    watching = f'Winner==0&&!({seated})?"You are watching. To play, press Retire and choose a side."'
    return _piece(
        "Status",
        plates[0],
        layer("(Winner>0?Winner:Active)-1", ["", *plates[1:]], name="Colour"),
        label(expr(lookup("Phase", headlines, turn)), 32, PAPER, (0, -16)),
        label(expr(f'{watching}:Order!=""?{aiming}:Due!=0?{drawing}:{undecided}:{hint}'), 20, PAPER, (0, 22)),
        *_turn_corrections(),
        menu=True,
    )


def _turn_corrections() -> list[t.Trait]:
    """For what Undo no longer reaches. Gold, draws and fires are corrected by themselves."""
    s = Script("status")
    back = [s.set("Active", common.ENEMY), s.set("Turn", "Turn-1")]
    said = s.say(text("{PlayerSide} gives the turn back to {side} by hand.", side=seat("Active")))
    s.offer("Correct by hand: give the turn back", *back, said, when=f'Phase=="{PLAY}"&&Turn>1')
    reopen = [s.set("Winner", 0), s.set("Phase", quote(PLAY))]
    said = s.say(text("{PlayerSide} reopens the game by hand."))
    s.offer("Correct by hand: reopen the game", *reopen, said, when="Winner>0&&Turn>0")
    return s.traits()


def _end_button(assets: Assets) -> Piece:
    s = Script("button")
    press = s.tell(CONTROLLER, common.END)
    image = assets.image("button", pictures.plate(*pictures.BUTTON, HIGHLIGHT))
    caption = label(expr('Due!=0?"Draw":"End turn"'), 30, INK)
    return _piece("End turn", image, caption, *s.traits(), t.ActionButton(send=press, whole_shape=True))


def _banner(assets: Assets, f: Figures, side: str) -> Piece:
    """Its menu chooses a faction, until the side has drawn (W2.1), and resigns (W9.2)."""
    s, number, livery = Script("banner"), NUMBERS[side], LIVERIES[side]
    ours, theirs = f'GetString("Faction{number}")', f'GetString("Faction{3 - number}")'
    free = f'(Phase=="{CITY}"||Phase=="{ARMY}"&&(Active<{number}||Active=={number}&&Due!=0))'
    resign = s.offer("Resign", s.tell(CONTROLLER, common.RESIGN[side]))
    needs = {resign: f'Phase!="{OVER}"'}
    chosen = s.say(text(f"{SEATS[side]} plays {{faction}}.", faction=ours))
    for faction in reversed(list(f.factions)):
        key = s.offer(f"Play {common.title(faction)}", s.set(f"Faction{number}", quote(faction)), chosen)
        needs[key] = f"{free}&&{theirs}!={quote(faction)}"
    names = {faction: quote(common.title(faction)) for faction in f.factions}
    caption = text(f"{SEATS[side]}: {{faction}}", faction=lookup(ours, names, '"no faction"'))
    limits = [
        gate for key, need in needs.items() for gate in gates({f"{need}&&{may_play(str(number))}": [key]})
    ]
    image = assets.image(f"banner-{side}", pictures.plate(PANEL - 32, 60, livery.rim))
    return _piece(
        f"{SEATS[side]} banner", image, label(expr(caption), 28, PAPER), *s.traits(), *limits, menu=True
    )


def _purse(assets: Assets, side: str) -> Piece:
    gold = f"Gold{NUMBERS[side]}"
    changes = [
        t.Change(menu_text="Correct by hand: +1", key=named("more"), action="add", value="1"),
        t.Change(menu_text="Correct by hand: -1", key=named("less"), action="add", value="-1"),
        t.Change(menu_text="Correct by hand: set", key=named("set"), action="prompt", value="How much gold?"),
    ]
    report = text(f"{{PlayerSide}} sets {SEATS[side]}'s gold to {{{gold}}} by hand.")
    return _piece(
        f"{SEATS[side]} gold",
        assets.image("purse", pictures.purse()),
        label(f"${gold}$ gold", 30, INK, (20, 0)),
        t.SetGlobalProperty(name=gold, numeric=True, minimum=0, maximum=999_999_999, changes=changes),
        t.Report(keys=[change.key for change in changes if change.key], message=expr(report)),
        menu=True,
    )


def _tray(assets: Assets, side: str) -> Piece:
    """Says what the side's dice needed. Its menu is for players who agree on dice from elsewhere."""
    s, number, asked, forget = Script("tray"), NUMBERS[side], named("ask"), named("forget")
    dice, keep = f"Dice{number}", f"Keep{number}"
    digits = 'GetString("Typed").replace("10","0").replaceAll("[^0-9]","")'
    tidy = s.set(dice, f'{digits}.replace(""," ").trim().replace("0","10")')
    told = s.say(
        text(f"{{PlayerSide}} leaves {SEATS[side]}'s next roll as {{dice}}.", dice=f'GetString("{dice}")')
    )
    kept = [s.set(keep, 1), told]
    s.offer("Roll afresh next time", s.set(keep, 0), when=f"{keep}!=0")
    s.offer("Keep these dice for the next roll", *kept, when=f'{dice}!=""')
    typed = s.when(f"{digits}.length()>0", tidy, s.set(f"Rolled{number}", 0), *kept)  # not after Cancel
    s.offer("Set the next roll by hand", asked, typed, forget)
    ask = t.Change(key=asked, action="prompt", value=literal("The dice, with spaces between them:"))
    caption = f'{keep}!=0?"Kept for the next roll":{dice}==""?"Dice":"Hits on "+Need{number}+" or less"'
    return _piece(
        f"{SEATS[side]} dice",
        assets.image("tray", pictures.plate(PANEL - 32, 36, PAPER)),
        label(expr(caption), 22, LIVERIES[side].rim),
        t.DynamicProperty(name="Typed", changes=[ask, t.Change(key=forget, value="")]),
        *s.traits(),
        menu=True,
    )


def _die(assets: Assets, side: str, index: int) -> Piece:
    number = NUMBERS[side]
    faces = [
        assets.image(f"d10-{face}-{'hit' if hit else 'miss'}", art.d10(face, hit))
        for hit in (False, True)
        for face in D10
    ]
    digits = f'(GetString("Dice{number}").replace("10","0").replace(" ","")+"{"-" * (index + 1)}")'
    face = f'("1234567890".indexOf({digits}.substring({index},{index + 1}))+1)'
    shown = f"{face}+({face}>0&&{face}<=Need{number}?{len(D10)}:0)"
    return _piece(f"{SEATS[side]} die {index + 1}", "", layer(shown, ["", *faces], name="Face"))
