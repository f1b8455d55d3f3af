"""Running a simulation."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.core import recording, registry, rulesets
from vkit.core.game import AnyGame, Game, option_texts
from vkit.lab import seating
from vkit.lab.seating import BotSource
from vkit.lab.simulation.estimates import Ratio
from vkit.lab.simulation.report import Report
from vkit.lab.simulation.results import Totals
from vkit.lab.simulation.trials import Experiment, PlayedGame, play_batch

_LARGEST_BATCH = 10  # games a task: enough to hide the cost of sending one
_TASKS_AHEAD = 1024  # enough to keep a cluster busy


def simulate(
    game: str | AnyGame,
    /,
    games: int = 100,
    seed: int = 0,
    *,
    rules: StrPath | None = None,
    against: StrPath | None = None,
    bots: BotSource | Sequence[BotSource] | Mapping[str, BotSource] = (),
    turns: int | None = None,
    executor: Executor | None = None,
    save: StrPath | None = None,
    progress: Callable[[int], object] | None = None,
    **options: str | int,
) -> Report:
    """Play bots against each other. The same seed gives the same report with any executor, or with none.

    `bots` maps players to bots, or lists bots that take turns in the seats; the default is the game's best.
    `against` is a second ruleset, which plays the same seeds. A game is unfinished after `turns` turns.
    `save` is a folder for the records. `progress` is called with the number of games done so far.
    """
    chosen = game if isinstance(game, Game) else registry.load(game)
    turns = chosen.turn_cap if turns is None else turns
    if games < 1 or turns < 1:
        raise InputError("a simulation needs at least one game and one turn")
    sources = (rules or chosen.rulesets[0], *([] if against is None else [against]))
    loaded = tuple(rulesets.load(chosen, source) for source in sources)
    agreed = option_texts(options)
    experiment = Experiment(chosen, loaded, agreed, {}, (), seed, turns, keep_lines=save is not None)
    experiment = experiment.with_bots(_listed(bots))
    tally = Totals([ruleset.name for ruleset in loaded])
    with closing(_batches(experiment, games, executor)) as batches:
        for number, played in enumerate((played for batch in batches for played in batch), 1):
            tally.add(played)
            if save is not None:
                _save(experiment, played, Path(save), f"{number:0{len(str(games))}}")
            if progress is not None:
                progress(number)
    names = tuple(dict.fromkeys(map(seating.label, (*experiment.seated.values(), *experiment.rotating))))
    compared = (tally.results(1), tally.tables(Ratio.difference)) if against is not None else (None, None)
    return Report(
        chosen.name,
        chosen.title,
        games,
        seed,
        turns,
        names,
        agreed,
        tally.results(0),
        *compared,
        turn_name=chosen.turn_name,
    )


def _listed(bots: Any) -> Iterable[BotSource | tuple[str, BotSource]]:
    if isinstance(bots, Mapping):
        return bots.items()
    return bots if isinstance(bots, list | tuple) else [bots]


def _batches(
    experiment: Experiment, games: int, executor: Executor | None
) -> Generator[list[list[PlayedGame]], None, None]:
    """The games in the order of their numbers. Tasks that have not begun are dropped when this is closed."""
    size = 1 if executor is None else max(1, min(_LARGEST_BATCH, games // 200))
    batches = (range(first, min(first + size, games + 1)) for first in range(1, games + 1, size))
    if executor is None:
        yield from (play_batch(experiment, numbers) for numbers in batches)
        return
    tasks: Iterator[Future[list[list[PlayedGame]]]] = (
        executor.submit(play_batch, experiment, b) for b in batches
    )
    waiting = deque(islice(tasks, _TASKS_AHEAD))
    try:
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(islice(tasks, 1))
    finally:
        for task in waiting:
            task.cancel()


def _save(experiment: Experiment, games: Sequence[PlayedGame], folder: Path, number: str) -> None:
    endings = ("",) if len(games) == 1 else ("-a", "-b")
    for rules, played, ending in zip(experiment.rulesets, games, endings, strict=True):
        setup = experiment.game.setup(rules, **played.options)
        seats = ", ".join(f"{player} by {bot}" for player, bot in played.bots.items())
        if len(bots := set(played.bots.values())) == 1:
            seats = f"bots: {bots.pop()}"
        title = {"title": f"Game {int(number)} of seed {experiment.seed} ({seats})"}
        recording.write(folder / f"game-{number}{ending}.game", experiment.game, setup, played.lines, title)
