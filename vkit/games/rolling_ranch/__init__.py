"""Rolling Ranch, a roll-and-write game by Jordy Adan."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from attrs import evolve

from vkit.base.errors import InputError
from vkit.base.files import data_path
from vkit.base.tomlfile import Node
from vkit.core.chance import Chance, Outcome, Pool
from vkit.core.events import Event, Violation
from vkit.core.game import Game, Status
from vkit.core.rulesets import Option, OptionError, Ruleset, Setup, load
from vkit.core.words import Line, unquote
from vkit.games.rolling_ranch.notation import claims, givens, lines, reports
from vkit.games.rolling_ranch.notation.words import read_players
from vkit.games.rolling_ranch.rules import checks, effects, legal
from vkit.games.rolling_ranch.rules.figures import Figures, extend, read_figures
from vkit.games.rolling_ranch.rules.moves import Mission, Move, Roll
from vkit.games.rolling_ranch.rules.round import ROUND, finished
from vkit.games.rolling_ranch.rules.state import Match, State, start

if TYPE_CHECKING:
    from pathlib import Path
    from random import Random

    import networkx as nx

    from vkit.core.game import Bot
    from vkit.core.pictures import Art
    from vkit.core.statistics import Sample
    from vkit.core.steps import Step
    from vkit.table import Tabletop

__all__ = ["RollingRanch"]


class RollingRanch(Game[Match, State, Move]):
    """Everyone fills the same sheet with animals and buildings, from one shared roll a round."""

    name = "rolling-ranch"
    title = "Rolling Ranch"
    folder = data_path("rules", "rolling-ranch")
    rulesets = ("standard",)
    options = (
        Option("sheet", "A (the default), B, or a sheet of the rules file.", "A"),
        Option("players", "their names, or how many, from 1 to 20.", "p1 p2", required=True),
    )
    machine = ROUND
    turn_name = "round"

    def extend(self, base: dict[str, Any], changes: Node, folder: Path) -> dict[str, Any]:
        return extend(base, changes.value)

    def configure(self, rules: Node, options: Mapping[str, str]) -> Match:
        standard = rules.value is load(self, self.rulesets[0]).data
        figures = self._standard_figures() if standard else read_figures(rules)
        players, spellings = read_players(options["players"])
        if len(players) > len(figures.missions):  # R1.3
            cause = f"{len(players)} players need a mission each, and the rules have {len(figures.missions)}"
            raise OptionError("players", cause)
        try:
            sheet = figures.sheet(unquote(options["sheet"].strip()))
        except InputError as error:
            raise (error if error.file else OptionError("sheet", error.cause)) from None
        return Match(figures, sheet, players, spellings)

    @classmethod
    @cache
    def _standard_figures(cls) -> Figures:
        """Records with other players share these, for reading them takes as long as judging half a game."""
        return read_figures(load(cls(), cls.rulesets[0]).root())

    def vary(self, rules: Ruleset, options: Mapping[str, str], rng: Random) -> Mapping[str, str]:
        sheets = [name for name, _ in rules.root()["sheets"].items()]
        return {"sheet": rng.choice(sheets), **options} if sheets else options

    def players(self, setup: Setup[Match]) -> Sequence[str]:
        return setup.figures.players

    def start(self, setup: Setup[Match]) -> State:
        return start(setup.figures)

    def status(self, state: State) -> Status:
        return legal.status(state)

    def phase(self, state: State, player: str) -> str:
        return state.turn(player).phase

    def board(self, state: State) -> nx.Graph[int]:
        sheet, ranches = state.match.sheet, dict(zip(state.match.players, state.ranches, strict=True))
        printed = {key: {s.index: getattr(s, key) for s in sheet.spaces} for key in ("name", "pen", "number")}
        marks = {s.index: {player: r.marks[s.index] for player, r in ranches.items()} for s in sheet.spaces}
        return sheet.board.graph(**printed, marks=marks)

    def moves(self, state: State, player: str) -> Iterator[Move]:
        return legal.moves(state, player)

    def deals(self, state: State) -> Iterable[Move]:
        return [Mission(player) for player in state.match.players if state.ranch(player).mission is None]

    def chance(self, state: State, move: Move) -> Chance:
        rules = state.match.rules
        if isinstance(move, Roll):
            return Pool(tuple(rules.blue)), Pool(tuple(rules.yellow))
        if isinstance(move, Mission):
            dealt = {ranch.mission for ranch in state.ranches}
            return (Pool(tuple(card for card in rules.missions if card not in dealt), draw=True),)
        return ()

    check = staticmethod(checks.check)
    apply = staticmethod(effects.apply)
    advance = staticmethod(effects.advance)

    def force(self, state: State, move: Move, outcome: Outcome) -> tuple[State, Sequence[Event]]:
        return effects.force(state, move, outcome)

    def view(self, state: State, player: str | None) -> State:
        """R1.3: the others' missions are secret until the game is over."""
        if finished(state):
            return state
        ranches = zip(state.match.players, state.ranches, strict=True)
        return evolve(state, ranches=tuple(r if p == player else evolve(r, mission=None) for p, r in ranches))

    def actor(self, move: Move) -> str:
        return move.player

    def action(self, move: Move) -> str:
        return move.action

    def secret(self, move: Move) -> bool:
        return isinstance(move, Mission)

    def timeless(self, move: Move) -> bool:
        return isinstance(move, Mission)

    parse = staticmethod(lines.parse)

    def format(self, setup: Setup[Match], move: Move, outcome: Outcome | None = None) -> str:
        return lines.write(move, outcome)

    def given(self, setup: Setup[Match], lines: Sequence[Line]) -> State:
        return givens.read_position(setup.figures, lines)

    def describe(self, state: State) -> Sequence[str]:
        return givens.describe(state)

    def claim(self, state: State, words: list[str]) -> Violation | None:
        return claims.judge(state, words)

    def report(self, state: State) -> dict[str, Any]:
        return reports.report(state)

    def summary(self, state: State, explain: bool = False) -> str:
        return reports.summary(state, explain)

    def bots(self) -> Mapping[str, Callable[[], Bot]]:
        from vkit.games.rolling_ranch.bots import Rancher

        return {"competent": Rancher}

    def samples(self, setup: Setup[Match], start: State, history: Sequence[Step]) -> Iterable[Sample]:
        from vkit.games.rolling_ranch.statistics import samples

        return samples(history)

    def art(self) -> Art[State, Move]:
        from vkit.games.rolling_ranch.art.scenes import Pictures

        return Pictures()

    def tabletop(self) -> Tabletop:
        from vkit.games.rolling_ranch.module import RollingRanchTable

        return RollingRanchTable(self)
