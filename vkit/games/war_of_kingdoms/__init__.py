"""War of Kingdoms, a two-player hex wargame."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vkit.base.files import data_path
from vkit.base.lazy import exports
from vkit.base.tomlfile import Node
from vkit.core.chance import Outcome
from vkit.core.events import Event, Violation
from vkit.core.game import Game, Status
from vkit.core.rulesets import Option, OptionError, Ruleset, Setup
from vkit.core.words import Line
from vkit.games.war_of_kingdoms import report
from vkit.games.war_of_kingdoms.notation import claims, given, lines
from vkit.games.war_of_kingdoms.rules import checks, legal, play, ruleset, turn
from vkit.games.war_of_kingdoms.rules.figures import SIDES, Figures
from vkit.games.war_of_kingdoms.rules.moves import Move
from vkit.games.war_of_kingdoms.rules.state import State, empty

if TYPE_CHECKING:
    from random import Random

    import networkx as nx

    from vkit.core.game import Bot
    from vkit.core.pictures import Art
    from vkit.core.position import Position
    from vkit.core.statistics import Sample
    from vkit.core.steps import Step
    from vkit.games.war_of_kingdoms.rules.odds import Odds
    from vkit.table import Tabletop

__all__ = ["Odds", "WarOfKingdoms", "odds"]

if not TYPE_CHECKING:
    __getattr__, __dir__ = exports(__name__, {"vkit.games.war_of_kingdoms.rules.odds": "Odds"})


class WarOfKingdoms(Game[Figures, State, Move]):
    """The game, as the rest of vkit knows it."""

    name = "war-of-kingdoms"
    title = "War of Kingdoms"
    folder = data_path("rules", name)
    rulesets = ("prototype", "revised")
    options = (
        Option("map", 'duel, skirmish, "blank 12x10" or a map of the rules file.', "duel"),
        Option("red", "red's faction: wei, shu or wu."),
        Option("blue", "blue's faction."),
    )
    machine = turn.MACHINE

    def extend(self, base: dict[str, Any], changes: Node, folder: Path) -> dict[str, Any]:
        return ruleset.extend(base, changes, folder)

    def configure(self, rules: Node, options: Mapping[str, str]) -> Figures:
        return ruleset.read_figures(rules, options)

    def complete(self, rules: Ruleset, options: Mapping[str, str], rng: Random) -> Mapping[str, str]:
        figures: Figures = self.setup(rules, **options).figures
        for violation in checks.factions(figures):
            raise OptionError("blue", f"{violation.rule}: {violation.message}")
        if len(figures.map.hexes) < len(SIDES):
            raise OptionError("map", "W2.1: a game needs a hex for each Capital, and this map has one")
        free = [faction for faction in figures.factions if faction not in figures.sides.values()]
        unset = [side for side in SIDES if not figures.sides[side]]
        if len(free) < len(unset):
            raise OptionError("rules", "W2.1: a game needs two factions, and these rules have fewer")
        return {**options, **dict(zip(unset, rng.sample(free, len(unset)), strict=True))}

    def check_setup(self, setup: Setup[Figures]) -> Sequence[Violation]:
        return list(checks.factions(setup.figures))

    def players(self, setup: Setup[Figures]) -> Sequence[str]:
        return SIDES

    def start(self, setup: Setup[Figures]) -> State:
        return empty(setup.figures, self.machine.initial, setup.figures.start_gold)  # W2.5

    def status(self, state: State) -> Status:
        if state.winner:
            return Status(state.phase, (), state.turn, finished=True, winners=(state.winner,))
        return _under_way(state.phase, state.active, state.turn)

    def board(self, state: State) -> nx.Graph[str]:
        board = state.figures.map
        pieces = {at: state.pieces.get(at) for at in board.hexes}
        return board.graph(forest={at: at in state.forest for at in board.hexes}, piece=pieces)

    def moves(self, state: State, player: str) -> Iterator[Move]:
        return legal.moves(state, player)

    chance = staticmethod(legal.chance)
    check = staticmethod(checks.check)
    apply = staticmethod(play.apply)
    advance = staticmethod(play.advance)

    def force(self, state: State, move: Move, outcome: Outcome) -> tuple[State, Sequence[Event]]:
        from vkit.games.war_of_kingdoms.rules.forcing import force

        return force(state, move, outcome)

    def actor(self, move: Move) -> str:
        return move.side

    def action(self, move: Move) -> str:
        return move.action

    parse = staticmethod(lines.parse)

    def format(self, setup: Setup[Figures], move: Move, outcome: Outcome | None = None) -> str:
        return lines.write(move, outcome)

    def given(self, setup: Setup[Figures], lines: Sequence[Line]) -> State:
        return given.read(setup.figures, lines)

    def describe(self, state: State) -> Sequence[str]:
        return given.write(state)

    def claim(self, state: State, words: list[str]) -> Violation | None:
        return claims.judge(state, words)

    def report(self, state: State) -> dict[str, Any]:
        return {"position": report.position(state)}

    def summary(self, state: State, explain: bool = False) -> str:
        return report.summary(state, explain)

    def preview(self, state: State, move: Move) -> str:
        from vkit.games.war_of_kingdoms.rules.odds import preview

        return preview(state, move)

    def bots(self) -> Mapping[str, Callable[[], Bot]]:
        from vkit.games.war_of_kingdoms.bots import General

        return {"competent": General}

    def samples(self, setup: Setup[Figures], start: State, history: Sequence[Step]) -> Iterable[Sample]:
        from vkit.games.war_of_kingdoms.statistics import samples

        return samples(setup.rules, start, history)

    def art(self) -> Art[State, Move]:
        from vkit.games.war_of_kingdoms.art.scenes import Pictures

        return Pictures()

    def tabletop(self) -> Tabletop:
        from vkit.games.war_of_kingdoms.module import WarOfKingdomsTable

        return WarOfKingdomsTable(self)


@lru_cache(maxsize=8)  # it is asked for after every move, and seldom changes
def _under_way(phase: str, active: str, turn: int) -> Status:
    return Status(phase, (active,), turn)


def odds(position: Position, line: str) -> Odds:
    """The exact odds of an attack, shot, ignition or confusion, written as a line without its dice."""
    from vkit.games.war_of_kingdoms.rules.odds import odds

    return odds(position.state, position.parse(line)[0])
