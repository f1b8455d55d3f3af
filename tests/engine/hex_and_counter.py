"""Plays a hex game in the real engine, through the module's own drags, menus and buttons.

The driver keeps the library's state beside Vassal's, and reads the table with nothing but the harness.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import islice
from math import floor
from pathlib import Path
from random import Random

import vkit
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.module import layout
from vkit.games.hex_and_counter.module.scenario import Scenario
from vkit.games.hex_and_counter.notation import given
from vkit.games.hex_and_counter.rules import engine as rules
from vkit.vassal.engine import Engine
from vkit.vassal.engine import PieceInPlay as Piece

PEOPLE = ("Ann", "Bob")
CHOOSE = "Choose for the attack, or not"


def open_module(vassal: Callable[..., Engine], game, folder: Path, **how) -> Engine:
    vkit.build(game).write(module := folder / "hex.vmod")
    return vassal(module, **how)


class Driver:
    """Ann plays the first side and Bob the second. `state` is where the library says that the game stands."""

    def __init__(self, engine: Engine, game, **options: str) -> None:
        self.engine, self.game = engine, game
        self.setup = game.setup(**options)
        self.f, self.state = self.setup.figures, game.start(self.setup)
        self.scenario = Scenario(self.setup, game.folder)
        self.people = dict(zip(self.f.sides, PEOPLE, strict=True))
        self.played: list[tuple] = []
        self.events: list = []
        self.seated = None

    def begin(self, log: Path | None = None) -> "Driver":
        name = self.setup.options.get("scenario", "Standard game")
        self.engine.new_game(PEOPLE[0], next(iter(self.f.sides)).capitalize(), setup=name)
        return self.join(log)

    def resume(self, state, save: Path, log: Path | None = None, after=None) -> "Driver":
        vkit.save(vkit.Position(self.game, self.setup, state), save, after=after)
        self.engine.load(save, PEOPLE[0], next(iter(self.f.sides)).capitalize())
        self.state = state
        return self.join(log)

    def join(self, log: Path | None) -> "Driver":
        *_, self.seated = self.f.sides
        self.engine.sit(PEOPLE[1], self.seated.capitalize())
        self.pieces = {one["Unit"] or one.name: one for one in self.engine.pieces("Unit")}
        self.engine.chat()
        if log:
            self.engine.begin_log(log)
        return self

    def receive(self, side: str, log: Path) -> None:
        """A player opens a log that came by email, and steps to its end."""
        self.engine.load(log, self.people[side], side.capitalize())
        self.engine.step()
        self.seated = side

    def sit(self, side: str) -> None:
        if side != self.seated:
            self.engine.sit(self.people[side])
            self.seated = side

    # The mouse

    def drag(self, unit: str, *hexes: str) -> None:
        for at in hexes:
            x, y = self.scenario.hex(at)
            self.engine.drag(self.pieces[unit], x + 7, y - 9)

    def click(self, name: str, *answers: str) -> None:
        piece: Piece = self.pieces[name]
        self.engine.click(piece.x, piece.y, answers=answers)

    def menu(self, name: str, item: str) -> None:
        self.engine.choose(self.pieces[name], item)

    def choose(self, *units: str) -> None:
        first, *others = (self.pieces[unit] for unit in units)
        self.engine.key(first, "ctrl A", also=others)

    def shown(self, name: str) -> str:
        return self.engine.properties(name)[name]

    def parse(self, line: str):
        return self.game.parse(self.setup, line.split())

    # Playing

    def weigh(self, move) -> None:
        """Chooses an attack, and holds the table's odds against the library's."""
        self.choose(*move.units, *move.targets)
        state = list(rules.stages(self.state))[-1].state
        odds = rules.accept(state, move._replace(column="")).plan
        words, names = self.shown("Odds"), self.f.the(Table).names
        attack, defence = (floor(n * 100 + Fraction(1, 2)) / 100 for n in odds.totals)
        assert words.startswith(f"{attack:g} against {defence:g}"), (move, words)
        for name, due in (("shift", odds.shift), ("roll", odds.modifier)):
            assert (f", {name} {due:+}" in words) if due else (f", {name} " not in words), (move, words)
        assert words.endswith(f": column {odds.column}."), (move, words)
        for _ in range(names.index(odds.column) - names.index(move.column) if move.column else 0):
            self.menu("Attack", "Lower the odds by a column")

    def play(self, move, dice=()) -> None:
        """Plays a legal move with whatever Vassal rolls, and does what the module leaves to players."""
        self.sit(move.side)
        outcome = ()
        if move.action in ("attack", "end"):
            self.carry_out(list(rules.stages(self.state))[-1].state)
        if move.action == "attack":
            self.weigh(move)
            if dice:
                self.engine.rig(dice)
            self.click("Attack")
            chosen, (move, outcome) = move, self.parse(self.shown("Stamp").split("|")[3])
            assert ({*move.units}, {*move.targets}) == (
                {*chosen.units},
                {*chosen.targets},
            )  # in Vassal's order
        elif move.action == "end":
            self.click("End phase")
        elif move.hexes:
            self.drag(move.units[0], *move.hexes)
            if move.action == "exit":
                self.menu(move.units[0], "Exit the map")
        elif move.action == "lose":
            for unit in move.units:
                offered = self.engine.menu(self.pieces[unit])
                self.menu(
                    unit,
                    "Lose a step"
                    if "Lose a step" in offered and self.state.owed[0].kind == "reduce"
                    else "Eliminate",
                )
        assert not self.game.check(self.state, move, outcome)
        self.state, events = self.game.apply(self.state, move, outcome)
        self.played.append((move, outcome))
        self.events += events
        for event in events:
            if hasattr(event, "column"):
                assert self.shown("Stamp").endswith(f"|{event.result}")
        if move.action not in ("move", "enter", "pass"):
            self.carry_out(self.state)
        if move.action == "end" and not self.game.status(self.state).finished:
            table = self.engine.properties("Clock", "Turn", "Unsupplied")
            assert (int(table["Clock"]), int(table["Turn"])) == (layout.clock(self.state), self.state.turn)
            assert set(table["Unsupplied"].split(",")) - {""} == self.state.marked("unsupplied")
        assert not [line for line in self.engine.chat() if " But " in line], move

    def follow(self, lines: str) -> None:
        for move, outcome in map(self.parse, lines.split(";")):
            self.play(move, outcome[0] if outcome else ())

    def carry_out(self, state) -> None:
        """Takes off, turns over and retreats the units for which the rules left no choice."""
        for piece in self.engine.pieces("Unit", "Lost", "CurrentZone", Worth_count=1):
            unit, at = piece["Unit"], piece["CurrentZone"] or piece.location
            if unit in state.units:
                assert at in self.f.terrain, f"the table has {unit} {at}"
                for _ in range(state.lost.get(unit, 0) - int(piece["Lost"])):
                    self.menu(unit, "Lose a step")
                self.drag(unit, *[state.units[unit]] * (at != state.units[unit]))
            elif unit in state.eliminated and at != layout.ELIMINATED:
                self.menu(unit, "Eliminate")
            else:
                assert given.place(state, unit) in (at, layout.ABSENT)

    def play_on(self, seed: int, bots, moves: int = 100_000) -> None:
        rng = Random(seed)
        for _ in range(moves):
            if (status := self.game.status(self.state)).finished:
                return
            side = status.actors[0]
            offered = islice(self.game.moves(self.state, side), 20) if self.state.owed else ()
            advances = [move for move in offered if move.action == "advance"]
            bold = advances and rng.random() < 0.5  # the bot seldom takes the risk
            self.play(rng.choice(advances) if bold else bots[side].choose(self.game, self.state, side, rng))
