"""Plays War of Kingdoms in the real engine, through the module's own drags, menus and buttons.

The driver keeps the library's state beside Vassal's, and reads the table with nothing but the harness.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import vkit
from tests.engine.harness import Engine, Piece
from vkit.core.bots import RandomBot
from vkit.games.war_of_kingdoms.bots import General
from vkit.games.war_of_kingdoms.module import layout, menus
from vkit.games.war_of_kingdoms.module.layout import MAP, NUMBERS, SEATS
from vkit.games.war_of_kingdoms.module.setups import EMPTY, READY
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.figures import ENEMY, SIDES

GAME = vkit.game("war-of-kingdoms")
PLAYERS = {"red": "Ann", "blue": "Bob"}
_SHOWN = ("Kind", "Side", "Strength", "Unit", "Confused", "Marched", "Acted", "LitBy", "CurrentZone")


class Driver:
    """Ann plays red and Bob blue. `state` is where the library says that the game stands."""

    def __init__(self, engine: Engine, setup) -> None:
        self.engine = engine
        self.setup = setup
        self.state = GAME.start(setup)
        self.lines: list[str] = []
        self._seated = None

    # Beginning

    def begin(self, log: Path | None = None) -> "Driver":
        """Starts on the empty table, where both players choose their factions."""
        self.engine.new_game(PLAYERS["red"], SEATS["red"], setup=EMPTY)
        self._join(log)
        for side in SIDES:
            self.sit(side)
            self.choose(f"{SEATS[side]} banner", f"Play {self.setup.figures.sides[side].capitalize()}")
        return self

    def begin_ready(self, state, log: Path | None = None) -> "Driver":
        self.engine.new_game(PLAYERS["red"], SEATS["red"], setup=READY)
        self.state = state
        return self._join(log)

    def resume(self, save: Path, state, log: Path | None = None) -> "Driver":
        self.engine.load(save, PLAYERS["red"], SEATS["red"])
        self.state = state
        return self._join(log)

    def _join(self, log: Path | None) -> "Driver":
        self.engine.sit(PLAYERS["blue"], SEATS["blue"])
        self._seated = "blue"
        if log:
            self.engine.begin_log(log)
        return self

    def sit(self, side: str) -> None:
        if side != self._seated:
            self.engine.sit(PLAYERS[side])
            self._seated = side

    # The mouse

    def point(self, at: str) -> tuple[int, int]:
        return layout.point(self.setup.figures.map, at)

    def at(self, at: str) -> Piece:
        return self.engine.pieces(LocationName=at, Solid=1)[0]

    def named(self, name: str) -> Piece:
        return self.engine.pieces(BasicName=name)[0]

    def choose(self, name: str, item: str, answers=()) -> None:
        """Clicks a piece of the table's furniture, and chooses from the menu that opens."""
        piece = self.named(name)
        self.engine.click(piece.x, piece.y, item=item, answers=answers)

    def drag(self, origin: str, target: str) -> None:
        self.engine.drag(self.at(origin), *self.point(target))

    def press_end(self) -> None:
        button = self.named("End turn")
        self.engine.click(button.x, button.y)

    def order(self, move) -> None:
        """Chooses an order from its unit's menu."""
        detail = getattr(move, "special", None) or getattr(move, "kind", "")
        entries = menus.entries(self.setup.figures, self.state.pieces[move.origin].kind)
        entry, _ = entries[f"{move.action} {detail}".strip()]
        self.engine.choose(self.at(move.origin), f"Build > {entry}" if move.action == "build" else entry)

    def marked(self) -> set[str]:
        return {piece.location for piece in self.engine.pieces(BasicName="Target")}

    def perform(self, move) -> None:
        """Does at the table what a move says."""
        self.sit(move.side)
        match move:
            case m.Place():
                self.engine.place(f"{SEATS[move.side]} {move.kind}", *self.point(move.target))
            case m.Deploy():
                self.engine.drag(self.engine.pieces(Unit=move.unit)[0], *self.point(move.target))
            case m.March():
                self.drag(move.origin, move.target)
            case m.End():
                self.press_end()
            case m.Draw() if self.engine.properties("Due")["Due"] == "1":  # else ending the turn has drawn
                self.press_end()
            case m.Resign():
                self.choose(f"{SEATS[move.side]} banner", "Resign")
            case m.Order():
                self.order(move)
                if isinstance(move, m.Aimed):
                    assert self.marked() == self._targets(move)
                    self.engine.click(*self.point(move.target))

    def _targets(self, move) -> set[str]:
        """The hexes at which the rules let this order be aimed."""

        def order(one):
            return type(one), getattr(one, "origin", 0), getattr(one, "special", 0), getattr(one, "kind", 0)

        return {legal.target for legal in GAME.moves(self.state, move.side) if order(legal) == order(move)}

    # Playing

    def play(self, move) -> None:
        """Plays a legal move with whatever Vassal rolls or draws, and checks the table against the library."""
        self.perform(move)
        outcome = self._outcome(move)
        assert not GAME.check(self.state, move, outcome), GAME.check(self.state, move, outcome)
        self.state, _ = GAME.apply(self.state, move, outcome)
        self.lines.append(GAME.format(self.setup, move, outcome))
        if isinstance(move, m.End) and self.state.draws_due():
            self.play(m.Draw(self.state.active))
        else:
            shown, due = self.shown(), self.due()
            assert shown == due, (
                self.lines[-1],
                {k: (shown.get(k), due.get(k)) for k in shown | due if shown.get(k) != due.get(k)},
            )

    def follow(self, text: str) -> None:
        """Plays lines of a record. Vassal is made to roll and draw what they give, and rolls what they leave out."""
        lines = [line.partition("#")[0].split() for line in text.lower().splitlines()]
        moves = [GAME.parse(self.setup, words) for words in lines if words and words[0] in SIDES]
        for (move, outcome), (after, drawn) in zip(moves, [*moves[1:], (None, None)], strict=True):
            if isinstance(move, m.Draw) and not self.state.draws_due():
                continue
            if isinstance(move, m.End) and isinstance(after, m.Draw) and drawn:
                self._rig_draw(after.side, drawn[0])
            elif isinstance(move, m.Draw) and outcome:
                self._rig_draw(move.side, outcome[0])
            elif outcome:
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

    def bot_moves(self, seed: int, turns: int, whims: float = 0.0) -> Iterator:
        """The competent bot's moves and, by a chance of `whims`, a random order instead. Play each in turn."""
        rng, bots = Random(seed), {side: General() for side in SIDES}
        while not self.state.winner and self.state.turn <= turns:
            side = self.state.active
            move = bots[side].choose(GAME, self.state, side, rng)
            if self.state.turn and isinstance(move, m.Order | m.End) and rng.random() < whims:
                whim = RandomBot().choose(GAME, self.state, side, rng)
                move = whim if isinstance(whim, m.Order) and not isinstance(whim, m.March) else move
            yield move

    # Looking

    def _outcome(self, move):
        if isinstance(move, m.Draw):
            reserve = self.engine.pieces("Unit", CurrentZone=layout.reserve_zone(move.side))
            return (
                tuple(
                    piece["Unit"] for piece in reserve if piece["Unit"] not in self.state.reserve[move.side]
                ),
            )
        trays = [f"Dice{NUMBERS[side]}" for side in (move.side, ENEMY[move.side])]
        trays = trays[: len(GAME.chance(self.state, move))]
        dice = self.engine.properties(*trays) if trays else {}
        return tuple(tuple(map(int, dice[tray].split())) for tray in trays)

    def shown(self) -> dict:
        """What Vassal's table shows."""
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

    def due(self) -> dict:
        """What it should show."""
        state = self.state
        due = {"Turn": state.turn, "Active": NUMBERS[state.active], "Winner": NUMBERS.get(state.winner, 0)}
        due |= {f"Gold{number}": state.gold[side] for side, number in NUMBERS.items()}
        due |= {(at, "fire"): NUMBERS[side] for at, side in state.fires.items()}
        due |= {unit: layout.reserve_zone(side) for side in SIDES for unit in state.reserve[side]}
        for at, piece in state.pieces.items():
            marks = piece.confused, at in state.moved, at in state.acted
            due[at] = (NUMBERS.get(piece.side, 0), piece.kind, piece.strength, *marks)
        return due
