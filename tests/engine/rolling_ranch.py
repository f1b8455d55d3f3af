"""Rolling Ranch at the real engine's table: people who click, drag and choose from menus."""

import os
import shutil
from pathlib import Path
from random import Random

import vkit
from vkit.core.game import TABLE
from vkit.games.rolling_ranch.module import common, names
from vkit.games.rolling_ranch.module.advice import Stage
from vkit.games.rolling_ranch.rules import scoring
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, RESOURCES
from vkit.games.rolling_ranch.rules.moves import Breed, Build, Collect, Pass, Rescue
from vkit.games.rolling_ranch.rules.round import owes
from vkit.vassal.engine import Engine

SCORES = {"pens": "Pens", "warehouses": "Warehouses", "greenhouses": "Greenhouses", "total": "Score"}


class Ranch:
    """The table of a game that is open in the engine. Each player is a person of their own."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.pieces = {piece.name: piece for piece in engine.pieces("Player", "Seat")}
        self.seats = {one["Player"]: one["Seat"] for one in self.pieces.values() if one["Player"]}
        self.at_the_mouse = None

    def sit(self, player):
        if player != self.at_the_mouse:
            self.engine.sit(player.title(), names.side(player))
            self.at_the_mouse = player
        return self

    def piece(self, owner, name):
        return self.pieces[f"Seat {self.seats[owner]} {name}"]

    def shown(self, owner, *properties):
        return list(self.engine.properties(*properties, piece=self.piece(owner, "Button")).values())

    def name(self, owner):
        return self.shown(owner, "Name")[0]

    def card(self, owner):
        [card] = self.engine.pieces("Card", "Shown", "Obscured", Holder=self.seats[owner])
        return card

    def click(self, owner, name="Button", *answers):
        piece = self.piece(owner, name)
        self.engine.click(piece.x, piece.y, answers=answers)

    def choose(self, owner, name, item, *answers):
        self.engine.choose(self.piece(owner, name), item, answers=answers)

    def drop(self, owner, mark, space, off=(9, -7)):
        """Drags a mark from the palette, and lets go of it beside the middle of a space."""
        piece = self.piece(owner, space)
        self.engine.place(mark, piece.x + off[0], piece.y + off[1])

    def join(self, *players):
        for player in players:
            self.sit(player).click(player)

    def roll(self, *numbers):
        """Rolls. The standard dice can be made to show given numbers."""
        if numbers:
            self.engine.rig(numbers)
        self.engine.press("Roll")
        return list(self.engine.properties("Blue", "Yellow").values())

    def done(self, player):
        """Gives up what is left of a collection or a bonus, if anything is."""
        if self.shown(player, "Stage") == [str(Stage.MORE)]:
            self.sit(player).click(player)


class Game:
    """Seeded players at the table, with the library's position beside it. They agree after every move."""

    def __init__(self, ranch: Ranch, position, seed: int, bot=None) -> None:
        self.ranch, self.position, self.rng, self.bot = ranch, position, Random(seed), bot
        self.match = position.setup.figures
        self.lines = []
        self.covered = set()
        self._postponed = {}  # crosses that a player makes after drawing the building that is complete

    @classmethod
    def begin(cls, engine, log, seed, *, bot=None, **options):
        position = vkit.start("rolling-ranch", **options)
        first = position.setup.figures.players[0]
        engine.seed(seed)
        engine.new_game(first.title(), names.side(first))
        engine.begin_log(log)
        game = cls(Ranch(engine), position, seed, bot)
        game.join()
        return game

    def join(self):
        for player in self.match.players:
            self.ranch.join(player)
            self.note(f"{player} mission {self.ranch.card(player)['Card']}")

    def note(self, line):
        self.position = self.position.play(line)
        self.lines.append(line)

    def play(self, rounds=999):
        """Plays to the end of the game, or of a round."""
        resting = set()
        while True:
            status = self.position.status
            if actors := [player for player in status.actors if player not in (TABLE, *resting)]:
                player = self.rng.choice(actors)
                move = self._choose(player, player in status.optional)
                if move is None:
                    resting.add(player)
                else:
                    self._make(move)
                    self._compare(player)
                continue
            for player in self.match.players:
                self.ranch.done(player)
            if status.finished or status.turn >= rounds:
                return
            resting.clear()
            self.note("roll {} {}".format(*self.ranch.roll()))
            self._compare(self.rng.choice(self.match.players))

    def _choose(self, player, optional):
        """Without a bot, a player who likes barns and warehouses, and tries every bonus."""
        game, state, rng = self.position.game, self.position.state, self.rng
        if self.bot:
            return self.bot.choose(game, game.view(state, player), player, rng)
        if optional and rng.random() < 0.2:
            return None
        kinds = {}
        for move in game.moves(state, player):
            kinds.setdefault((type(move), getattr(move, "using", None)), []).append(move)
        [(kind, using)] = rng.choices(list(kinds), [4 if using else 1 for _, using in kinds])
        moves = kinds[kind, using]
        if kind is Collect:
            return max(rng.choices(moves, k=12), key=_worth)
        return rng.choice(moves)

    def _make(self, move):
        ranch, player, before = self.ranch.sit(move.player), move.player, self.position.state
        self.note(self.position.game.format(self.position.setup, move))
        using = getattr(move, "using", None)
        bonus = before.ranch(player).buildings[using].bonus if using in BARNS else using
        detail = getattr(move, "building", None), getattr(move, "bonus", bonus)
        self.covered.add(" ".join(filter(None, (type(move).__name__.lower(), *detail))))
        if isinstance(move, Pass):
            ranch.click(player)
        elif isinstance(move, Collect):
            self._collect(move)
        else:
            self._draw(move)
        if not self.position.state.turn(player).undrawn:
            for cross in self._postponed.pop(player, ()):
                self.covered.add("a cross after a building")
                self._cross(*cross)

    def _collect(self, move):
        undrawn = self.position.state.turn(move.player).undrawn
        postpone = undrawn and self.rng.random() < 0.6
        for name, *counts in move.boxes:
            for resource in (kind for kind, n in zip(RESOURCES, counts, strict=True) for _ in range(n)):
                cross = move.player, name, resource, move.using
                if postpone and name not in undrawn:
                    self._postponed.setdefault(move.player, []).append(cross)
                else:
                    self._cross(*cross)

    def _cross(self, player, building, resource, using):
        """A click spends a barn's bonus first."""
        boxes = f"{building} {resource}"
        if using or self.ranch.shown(player, f"Bonus{resource.title()}") == ["0"]:
            self.ranch.click(player, boxes)
        else:
            self.ranch.choose(player, boxes, "Cross a box with the dice")

    def _draw(self, move):
        ranch, player = self.ranch, move.player
        ids = [id for id in names.space_ids(self.match.sheet) if id.partition("_")[0] == move.space]
        marks = ranch.shown(player, *map(names.mark, ids))
        space = self.rng.choice([id for id, mark in zip(ids, marks, strict=True) if mark == "0"])
        title = names.title(move.building, move.bonus) if isinstance(move, Build) else f"a {move.animal}"
        choice = f"{type(move).__name__} {title}"
        if isinstance(move, Breed):
            ranch.done(player)
        if isinstance(move, Rescue) and move.using:
            ranch.choose(player, space, "Choose what to draw...", f"{choice} with {names.title(move.using)}")
        elif self.rng.random() < 0.25:
            self.covered.add("a drag")
            ranch.drop(player, title.removeprefix("a ").capitalize(), space)
        else:
            ranch.click(player, space, choice)

    def _compare(self, player):
        """Every sheet's score, who is waited for, and the spaces that are lit for one player."""
        state, sheet = self.position.state, self.match.sheet
        lights = [f"Hint_{number}" for number in sheet.numbered] + [f"Young_{pen}" for pen in sheet.pens]
        asked = ("Player", "Stage", "Mission", "Goals", *SCORES.values(), *lights)
        seats = {one["Player"]: one for one in self.ranch.engine.pieces(*asked, Role="sheet")}
        for index, name in enumerate(self.match.players):
            seat, due = seats[name], scoring.score(self.match, state.ranches[index]).by_category()
            secret = due["mission"] if seat["Mission"] == "0" else 0
            shown = {category: int(seat[key]) for category, key in SCORES.items()}
            shown |= {"mission": int(seat["Goals"]) + secret, "total": shown["total"] + secret}
            assert shown == due, (name, self.lines)
            if int(seat["Stage"]) != Stage.MORE:
                assert (int(seat["Stage"]) > Stage.READY) == owes(state, index), (name, self.lines)
        if int(seats[player]["Stage"]) not in (Stage.MORE, Stage.BUILD):
            assert self._lit(seats[player]) == self._may_draw(player), (player, self.lines)

    def _lit(self, seat):
        marks = self.position.state.ranch(seat["Player"]).marks
        return {
            (space.name, animal)
            for space, mark in zip(self.match.sheet.spaces, marks, strict=True)
            for animal in ANIMALS
            if not mark
            and (int(seat[f"Hint_{space.number}"]) | int(seat[f"Young_{space.pen}"])) & common.BIT[animal]
        }

    def _may_draw(self, player):
        moves = self.position.game.moves(self.position.state, player)
        return {
            (m.space, m.animal)
            for m in moves
            if isinstance(m, Breed) or (isinstance(m, Rescue) and not m.using)
        }


def _worth(move):
    return sum((wood + nail) * (1 if "green" in name else 2) for name, wood, nail in move.boxes)


def same_as_kept(recorded: Path, kept: Path) -> None:
    """A new recording must tell the same as the one in the repository. VKIT_RECORD=1 replaces that."""
    if os.environ.get("VKIT_RECORD"):
        kept.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(recorded, kept)
    assert vkit.transcribe(recorded, secrets=True) == vkit.transcribe(kept, secrets=True)
