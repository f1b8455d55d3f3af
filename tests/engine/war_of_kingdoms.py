"""Plays War of Kingdoms in the real engine, through the module's own drags, menus and buttons.

The driver keeps the library's state beside Vassal's, and reads the table with nothing but the harness.
To have Vassal record a game record: `python -m tests.engine.war_of_kingdoms RECORD.game LOG.vlog`.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve

import vkit
from vkit.core.position import Position
from vkit.games.war_of_kingdoms.bots import General
from vkit.games.war_of_kingdoms.module import layout, menus
from vkit.games.war_of_kingdoms.module.layout import MAP, NUMBERS, SEATS
from vkit.games.war_of_kingdoms.module.setups import EMPTY, READY
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.figures import ENEMY, SIDES
from vkit.vassal.engine import Engine
from vkit.vassal.engine import PieceInPlay as Piece

GAME = vkit.game("war-of-kingdoms")
PLAYERS = {"red": "Ann", "blue": "Bob"}
_SHOWN = ("Kind", "Side", "Strength", "Unit", "Confused", "Marched", "Acted", "LitBy", "CurrentZone")


def open_module(vassal: Callable[..., Engine], setup, folder: Path, **how) -> Engine:
    """Builds the module for a set-up's rules and map, and opens it. The players choose their factions."""
    module = folder / "war-of-kingdoms.vmod"
    vkit.build(GAME, setup.rules, map=setup.options["map"]).write(module)
    return vassal(module, **how)


def order_of(move) -> str:
    """What a move is, whatever its hexes: `move`, `attack`, `attack charge`, `build wall`."""
    return f"{move.action} {getattr(move, 'special', None) or getattr(move, 'kind', '')}".strip()


class Driver:
    """Ann plays red and Bob blue. `state` is where the library says that the game stands."""

    def __init__(self, engine: Engine, setup) -> None:
        self.engine = engine
        self.setup = setup
        self.state = GAME.start(setup)
        self.lines: list[str] = []
        self.events: list = []
        self.chat: list[str] = []
        self.seated: str | None = None

    # Beginning

    def begin(self, log: Path | None = None) -> "Driver":
        """Starts on the empty table, where both players choose their factions."""
        self.engine.new_game(PLAYERS["red"], SEATS["red"], setup=EMPTY)
        self._join(log)
        for side in SIDES:
            self.sit(side)
            self.choose_faction(side)
        return self

    def begin_ready(self, log: Path) -> "Driver":
        """Starts from the set-up that is ready to play. The referee says how its cities stand."""
        self.engine.new_game(PLAYERS["red"], SEATS["red"], setup=READY)
        self.engine.save(save := log.with_suffix(".vsav"))
        verdict = vkit.check(save)
        self.setup, self.state = verdict.setup, verdict.state
        self.lines = [GAME.format(self.setup, step.move) for step in verdict.history]
        return self._join(log)

    def resume(self, state, log: Path | None = None) -> "Driver":
        """Starts from a position, which vkit writes as a save."""
        with TemporaryDirectory() as folder:
            vkit.save(Position(GAME, self.setup, state), save := Path(folder, "position.vsav"))
            self.engine.load(save, PLAYERS["red"], SEATS["red"])
        self.state = state
        self._join(log)
        self.agree()
        return self

    def receive(self, side: str, log: Path) -> None:
        """A player opens a log that came by email, and is at its first step."""
        self.engine.load(log, PLAYERS[side], SEATS[side])
        self.seated = side

    def _join(self, log: Path | None) -> "Driver":
        self.engine.sit(PLAYERS["blue"], SEATS["blue"])
        self.seated = "blue"
        self.engine.chat()
        if log:
            self.engine.begin_log(log)
        return self

    def sit(self, side: str) -> None:
        if side != self.seated:
            self.engine.sit(PLAYERS[side])
            self.seated = side

    # The mouse

    def point(self, at: str) -> tuple[int, int]:
        return layout.point(self.setup.figures.map, at)

    def at(self, at: str) -> Piece:
        return self.engine.pieces(LocationName=at, Solid=1)[0]

    def named(self, name: str) -> Piece:
        return self.engine.pieces(BasicName=name)[0]

    def unit(self, id: str) -> Piece:
        return self.engine.pieces(Unit=id)[0]

    def choose(self, name: str, item: str | None = None, answers=()) -> list[str]:
        """Clicks a piece beside the map, and chooses from the menu that opens. Gives that menu."""
        piece = self.named(name)
        return self.engine.click(piece.x, piece.y, item=item, answers=answers)

    def choose_faction(self, side: str) -> None:
        if faction := self.setup.figures.sides[side]:
            self.choose(f"{SEATS[side]} banner", f"Play {faction.capitalize()}")

    def drag(self, piece: Piece | str, *targets: str) -> None:
        """Drags a piece, or the one in a hex, to each of some hexes in turn."""
        piece = self.at(piece) if isinstance(piece, str) else piece
        for target in targets:
            self.engine.drag(piece, *self.point(target))

    def press_end(self) -> None:
        self.choose("End turn")

    def order(self, move) -> None:
        """Chooses an order from its unit's menu."""
        unit = self.engine.pieces("Kind", LocationName=move.origin, Solid=1)[0]
        entry, _ = menus.entries(self.setup.figures, unit["Kind"])[order_of(move)]
        self.engine.choose(unit, f"Build > {entry}" if move.action == "build" else entry)

    def marked(self) -> dict[str, int]:
        """The hexes that are marked as targets, each with the threshold or price that it shows."""
        return {one.location: int(one["Needs"]) for one in self.engine.pieces("Needs", BasicName="Target")}

    def parse(self, line: str):
        return GAME.parse(self.setup, line.lower().split())

    def perform(self, move, offered: Callable[[], None] = lambda: None) -> None:
        """Does at the table what a move says, legal or not. `offered` looks at the marked targets."""
        if isinstance(move, m.Draw) and self.engine.properties("Due")["Due"] == "0":
            return  # ending the last turn has drawn
        self.sit(move.side)
        match move:
            case m.PlaceStructure():
                self.engine.place(f"{SEATS[move.side]} {move.kind}", *self.point(move.target))
            case m.Deploy():
                self.drag(self.unit(move.unit), move.target)
            case m.March():
                self.drag(move.origin, move.target)
            case m.End() | m.Draw():
                self.press_end()
            case m.Resign():
                self.choose(f"{SEATS[move.side]} banner", "Resign")
            case m.Order():
                self.order(move)
                if isinstance(move, m.Aimed):
                    offered()
                    self.engine.click(*self.point(move.target))

    # Playing

    def play(self, move) -> None:
        """Plays a legal move with whatever Vassal rolls or draws, and holds the table against the library."""
        marks: dict[str, int] = {}
        self.perform(move, lambda: marks.update(self.marked()))
        if isinstance(move, m.Shoot):  # every tower shoots alike, so the module chooses one
            move = evolve(move, tower=self.engine.properties("Stamp")["Stamp"].split("|")[4].split()[1])
        before, outcome = self.state, self._outcome(move)
        assert not GAME.check(before, move, outcome), GAME.check(before, move, outcome)
        self.state, events = GAME.apply(before, move, outcome)
        self.lines.append(GAME.format(self.setup, move, outcome))
        self.events += events
        self.chat = self.engine.chat()
        assert not [line for line in self.chat if " But " in line], self.lines[-1]
        if isinstance(move, m.Aimed) and not isinstance(move, m.March):
            assert marks.keys() == _targets(before, move), self.lines[-1]
            assert marks[move.target] == _needed(events), self.lines[-1]
        if isinstance(move, m.End) and self.state.turn and self.state.draws_due():
            self.play(m.Draw(self.state.active))
        else:
            self.agree()

    def follow(self, steps: Iterable[tuple] | str, rigged: bool = True) -> None:
        """Plays moves with their outcomes, or lines of a record. Vassal rolls and draws what they give.

        Unless `rigged`, it rolls what it likes, and the moves which that makes illegal are left out.
        """
        steps = [self.parse(line) for line in steps.split(";")] if isinstance(steps, str) else list(steps)
        for (move, outcome), (after, drawn) in zip(steps, [*steps[1:], (None, None)], strict=True):
            if (isinstance(move, m.Draw) or not rigged) and GAME.check(self.state, move):
                continue
            if rigged and isinstance(move, m.End) and isinstance(after, m.Draw) and drawn:
                self._rig_draw(after.side, drawn[0])
            elif rigged and isinstance(move, m.Draw) and outcome:
                self._rig_draw(move.side, outcome[0])
            elif rigged and outcome:
                self.engine.rig([die for pool in outcome for die in pool])
            self.play(move)

    def _rig_draw(self, side: str, units) -> None:
        deck = self.engine.pieces("Unit", "DeckPosition", DeckName=self.setup.figures.sides[side])
        order = [piece["Unit"] for piece in sorted(deck, key=lambda piece: int(piece["DeckPosition"]))]
        picks = []
        for unit in units:
            picks += [order.index(unit) + 1] if len(order) > 1 else []
            order.remove(unit)
        self.engine.rig(picks)

    def bot_moves(self, seed: int, turns: int) -> Iterator:
        """The competent bot's moves for both sides, up to a turn. Play each before taking the next."""
        rng, bots = Random(seed), {side: General() for side in SIDES}
        while not self.state.winner and self.state.turn <= turns:
            yield bots[self.state.active].choose(GAME, self.state, self.state.active, rng)

    # Looking

    def agree(self) -> None:
        """Asserts that the table shows the library's position: each piece, strength, mark, fire and purse."""
        shown, due = self._shown(), self._due()
        apart = {key: (shown.get(key), due.get(key)) for key in shown | due if shown.get(key) != due.get(key)}
        assert not apart, f"after {self.lines[-3:]}, the table and the library differ: {apart}"

    def _outcome(self, move):
        if isinstance(move, m.Draw):
            reserve = self.engine.pieces("Unit", CurrentZone=layout.reserve_zone(move.side))
            drawn = self.engine.properties("Drawn")["Drawn"].split()
            assert {piece["Unit"] for piece in reserve} - set(self.state.reserve[move.side]) == set(drawn)
            return (tuple(drawn),)
        trays = [f"Dice{NUMBERS[side]}" for side in (move.side, ENEMY[move.side])]
        trays = trays[: len(GAME.chance(self.state, move))]
        dice = self.engine.properties(*trays) if trays else {}
        return tuple(tuple(map(int, dice[tray].split())) for tray in trays)

    def _shown(self) -> dict:
        table = self.engine.properties("Gold1", "Gold2", "Turn", "Active", "Winner")
        turn = int(table["Turn"])
        shown = {name: int(value) for name, value in table.items()}
        for piece in self.engine.pieces(*_SHOWN, CurrentMap=MAP):
            if piece["LitBy"]:
                shown[piece.location, "fire"] = int(piece["LitBy"])
            elif piece["Kind"] and piece["CurrentZone"] != layout.FIELD:
                shown[piece["Unit"]] = piece["CurrentZone"]
            elif piece["Kind"]:
                assert piece.location not in shown
                marks = [int(piece[mark] or -1) >= turn for mark in ("Confused", "Marched", "Acted")]
                shown[piece.location] = (int(piece["Side"]), piece["Kind"], int(piece["Strength"]), *marks)
        return shown

    def _due(self) -> dict:
        state = self.state
        due = {"Turn": state.turn, "Active": NUMBERS[state.active], "Winner": NUMBERS.get(state.winner, 0)}
        due |= {f"Gold{number}": state.gold[side] for side, number in NUMBERS.items()}
        due |= {(at, "fire"): NUMBERS[side] for at, side in state.fires.items()}
        due |= {unit: layout.reserve_zone(side) for side in SIDES for unit in state.reserve[side]}
        for at, piece in state.pieces.items():
            marks = piece.confused, at in state.moved, at in state.acted
            due[at] = (NUMBERS.get(piece.side, 0), piece.kind, piece.strength, *marks)
        return due


def _targets(state, move) -> set[str]:
    """The hexes at which the rules let this order be aimed."""
    alike = (one for one in GAME.moves(state, move.side) if order_of(one) == order_of(move))
    return {one.target for one in alike if one.origin == move.origin}


def _needed(events) -> int:
    """An order's threshold or, if it rolls nothing, its price."""
    thresholds = [event.threshold for event in events if hasattr(event, "threshold")]
    return thresholds[0] if thresholds else next(event.price for event in events if hasattr(event, "price"))


def play_record(vassal: Callable[..., Engine], record: Path, log: Path, rigged: bool = True) -> Driver:
    """Has Vassal record a `.game` file, up to and with its first illegal move, if the table allows that."""
    verdict = vkit.check(record)
    driver = Driver(open_module(vassal, verdict.setup, log.parent), verdict.setup)
    if verdict.start == driver.state:
        driver.begin(log)
    else:
        driver.resume(verdict.start, log)
    driver.follow([(step.move, step.outcome) for step in verdict.history], rigged)
    for refused in [finding.move for finding in verdict.findings if finding.move and rigged][:1]:
        driver.perform(refused)
    driver.engine.end_log()
    return driver


if __name__ == "__main__":
    play_record(Engine, Path(sys.argv[1]), Path(sys.argv[2]).resolve()).engine.close()
