"""A game folder, as the rest of vkit knows it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vkit.base.errors import unknown
from vkit.base.files import StrPath, data_path, read_text
from vkit.base.tomlfile import Document, Node
from vkit.core import registry, rulebook, rulesets
from vkit.core.chance import Outcome
from vkit.core.game import Game, Status
from vkit.core.machine import Machine
from vkit.core.rulesets import Option, OptionError, Ruleset, Setup
from vkit.core.words import Line, fold
from vkit.games.hex_and_counter import report
from vkit.games.hex_and_counter.folder import FILES, Lines, read_files
from vkit.games.hex_and_counter.notation import given, lines
from vkit.games.hex_and_counter.reading import read_figures
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules.figures import OVER, Figures
from vkit.games.hex_and_counter.rules.state import Move, State

if TYPE_CHECKING:
    import networkx as nx

    from vkit.core.game import Bot
    from vkit.core.pictures import Art
    from vkit.core.statistics import Sample
    from vkit.core.steps import Step
    from vkit.games.hex_and_counter.module import HexTable
    from vkit.table.published import Inferred
    from vkit.vassal.logs.chain import Chain
    from vkit.vassal.state import Catalogue


FAMILY = "hex-and-counter"
FORMAT = 1

_document = lru_cache(maxsize=8)(Document)  # many records may name one folder


class HexAndCounter(Game[Figures, State, Move]):
    """The game in a folder or, with no argument, the starter. Rules that a log carried serve as a folder
    too.
    """

    family = FAMILY
    rulesets = ("standard",)
    options = (Option("scenario", "one of the scenarios in game.toml."),)
    countless = ("attack", "lose")
    turn_cap = 1000

    def __init__(self, source: StrPath | Ruleset | None = None) -> None:
        self.lines: Lines = {}
        self.homeless = isinstance(source, Ruleset)
        if isinstance(source, Ruleset):
            self.title = source.root()["title"].text()
            self.name = "-".join(re.findall(r"\w+", fold(self.title)))[:60] or FAMILY
            self.folder = data_path("rules", FAMILY, "nowhere")
            self.rules = Ruleset(f"{self.name}.toml", source.data, source.documents, source.path)
            return
        self.folder = data_path("rules", FAMILY) if source is None else Path(source)
        document = _document(read_text(path := self.folder / registry.GAME_FILE), path)
        root = document.root()
        if root.get("format", FORMAT).integer(1) > FORMAT:
            raise root["format"].error(f"this vkit reads game folders up to format {FORMAT}; upgrade it")
        self.name, self.title = self.folder.resolve().name, root["title"].text()
        files, self.lines = read_files(root, self.folder, usual=True)
        settings = {key: value for key, value in document.data.items() if key != "format"}
        self.rules = Ruleset(self.rulesets[0], {**settings, FILES: files}, (document,))

    def open(self, folder: Path) -> HexAndCounter | None:
        if not registry.is_folder(folder):
            return None
        return HexAndCounter(folder.parent if folder.name == registry.GAME_FILE else folder)

    def under(self, rules: Ruleset) -> HexAndCounter:
        if rules.data == self.rules.data or self.folder != data_path("rules", FAMILY):
            return self
        for name in registry.shipped():
            if (game := HexAndCounter(data_path("rules", name))).rules.data == rules.data:
                return game
        return HexAndCounter(rules)

    def header(self, beside: Path) -> str:
        if self.homeless:
            return FAMILY
        if self.folder == data_path("rules", self.name) and not registry.is_folder(beside / self.name):
            return self.name
        try:
            path = Path(os.path.relpath(self.folder.resolve(), beside.resolve())).as_posix()
        except ValueError:  # on another drive
            path = self.folder.resolve().as_posix()
        path = path if path.startswith((".", "/")) or ":" in path else f"./{path}"
        return f'"{path}"' if "#" in path else path

    def built_in(self, name: str) -> Ruleset:
        return self.rules

    def extend(self, base: dict[str, Any], changes: Node, folder: Path) -> dict[str, Any]:
        files = read_files(changes, folder, usual=False)[0]
        return rulesets.merge(rulesets.merge(base, changes.value), {FILES: files} if files else {})

    def configure(self, rules: Node, options: Mapping[str, str]) -> Figures:
        scenarios = {fold(name): name for name, _ in rules.get("scenarios", {}).items()}
        chosen = fold(options.get("scenario", ""))
        if chosen and chosen not in scenarios:
            raise OptionError(
                "scenario", unknown(f"scenario of {self.title}:", chosen, scenarios.values()).cause
            )
        own = rules.value.get(FILES) == self.rules.data.get(FILES)
        return read_figures(rules, scenarios.get(chosen, ""), self.lines if own else {})

    @cached_property
    def machine(self) -> Machine:  # type: ignore[override]
        return self.setup().figures.machine

    def rulebook(self) -> str:
        """The folder's `rulebook.md` and, for each number that it lacks, what the mechanics do."""
        path = self.folder / "rulebook.md"
        written = read_text(path) if path.is_file() else f"# {self.title}\n"
        if path.is_file() and not self.rules.data[FILES]:
            return written
        known, derived = rulebook.read(written).rules, dict[str, list[str]]()
        for options in ({}, *({"scenario": name} for name in self.rules.data.get("scenarios", ()))):
            for number, words in report.rules(self.setup(**options).figures).items():
                derived.setdefault(number, words)
        more = [
            f"- **{number}** {' '.join(words)}\n" for number, words in derived.items() if number not in known
        ]
        return written + ("\n## As the mechanics have them\n" if known and more else "\n") + "".join(more)

    def players(self, setup: Setup[Figures]) -> Sequence[str]:
        return tuple(setup.figures.sides)

    def start(self, setup: Setup[Figures]) -> State:
        return engine.start(setup.figures)

    def status(self, state: State) -> Status:
        if state.phase == OVER:
            return Status(OVER, (), state.turn, finished=True, winners=state.winners)
        return Status(state.phase, (state.owed[0].side if state.owed else state.side,), state.turn)

    moves = staticmethod(engine.moves)
    chance = staticmethod(engine.chance)
    check = staticmethod(engine.check)
    apply = staticmethod(engine.apply)
    advance = staticmethod(engine.advance)
    force = staticmethod(engine.force)
    describe = staticmethod(given.write)
    claim = staticmethod(given.claim)
    summary = staticmethod(report.summary)
    preview = staticmethod(report.preview)
    report = staticmethod(report.report)

    def actor(self, move: Move) -> str:
        return move.side

    def action(self, move: Move) -> str:
        return move.action

    def parse(self, setup: Setup[Figures], words: list[str]) -> tuple[Move, Outcome | None]:
        return lines.parse(setup.figures, words)

    def format(self, setup: Setup[Figures], move: Move, outcome: Outcome | None = None) -> str:
        return lines.write(move, outcome)

    def given(self, setup: Setup[Figures], lines: Sequence[Line]) -> State:
        return given.read(setup.figures, lines)

    def board(self, state: State) -> nx.Graph[str]:
        terrain = state.figures.terrain
        return state.figures.board.graph(terrain=terrain, units={at: state.at(at) for at in terrain})

    def bots(self) -> Mapping[str, Callable[[], Bot]]:
        from vkit.games.hex_and_counter.bots import Commander

        return {"competent": Commander}

    def samples(self, setup: Setup[Figures], start: State, history: Sequence[Step]) -> Iterable[Sample]:
        from vkit.games.hex_and_counter.statistics import samples

        return samples(start, history)

    def draft(self, folder: Path, module: Catalogue, map: str | None, setup: str | None) -> list[str]:
        """Write a new game folder from a module. Gives a sentence on each file."""
        from vkit.games.hex_and_counter.drafting.draft import draft

        return draft(folder, module, map, setup)

    def terrain_page(self, folder: Path, module: Catalogue | None) -> str:
        """The page on which a folder's terrain is painted."""
        from vkit.games.hex_and_counter.drafting.editor import terrain_page

        return terrain_page(folder, module)

    def infer(self, rules: Ruleset, catalogue: Catalogue, chain: Chain) -> Inferred:
        """Work the moves out from the logs of the module that `[module]` describes."""
        from vkit.games.hex_and_counter.published.inferring import infer

        return infer(self, rules, catalogue, chain)

    def art(self) -> Art[State, Move]:
        from vkit.games.hex_and_counter.art.scenes import Pictures

        return Pictures(None if self.homeless else self.folder)

    def tabletop(self) -> HexTable:
        from vkit.games.hex_and_counter.module import HexTable

        return HexTable(self, None if self.homeless else self.folder)
