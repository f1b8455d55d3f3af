"""`vkit simulate`."""

from __future__ import annotations

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vkit.base import files
from vkit.base.wording import counted
from vkit.cli._games import GameCommand, find_bots_here, game_argument, rules_option
from vkit.cli._options import OutputFile, jobs_option
from vkit.cli._output import emit, json_option, say, tell

if TYPE_CHECKING:
    from concurrent.futures import Executor


@click.command("simulate", cls=GameCommand)
@game_argument
@click.option("-n", "--games", type=click.IntRange(1), default=100, show_default=True, help="Games to play.")
@click.option("--seed", type=int, default=0, show_default=True, help="It decides every roll and choice.")
@rules_option
@click.option("--against", metavar="NAME|FILE", help="Compare with this ruleset, on the same seeds.")
@click.option(
    "--bot",
    "bots",
    metavar="[PLAYER=]BOT",
    multiple=True,
    help="competent (the default), random, module:Class or file.py:Class. Repeat it for several, "
    "which change seats from game to game unless they are given one.",
)
@click.option("--turns", type=click.IntRange(1), help="Report a game as unfinished after so many turns.")
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster of this scheduler.")
@click.option("--save", metavar="FOLDER", type=click.Path(file_okay=False), help="Keep every game's record.")
@click.option(
    "-o",
    "--html",
    metavar="FILE",
    type=OutputFile(".html", ".htm"),
    help="Write a page with charts.",
)
@json_option
def command(
    name: str,
    games: int,
    jobs: int | None,
    scheduler: str | None,
    html: Path | None,
    as_json: bool,
    options: dict[str, Any],
    **how: Any,
) -> None:
    """Play bots against each other, and report on balance.

    The same seed gives the same report, however many workers play. Options that are left open, such as a
    faction or a sheet, are drawn anew for each game.
    """

    from vkit.lab.simulation.run import simulate

    if jobs and scheduler:
        raise click.UsageError("give --jobs or --scheduler, not both")
    find_bots_here(how["bots"])
    hidden = not sys.stderr.isatty()
    bar = click.progressbar(length=games, label="Playing", hidden=hidden, show_pos=True, file=sys.stderr)
    with _workers(jobs, scheduler, games) as executor, bar:
        report = simulate(name, games, executor=executor, progress=lambda _: bar.update(1), **how, **options)
    if how["save"]:
        tell(f"Wrote {counted(len(files.written()), 'file')} in {how['save']}.")
    try:
        if html:
            files.write(html, report.html())
            tell(f"Wrote {html}.")
    finally:
        emit(report.to_json()) if as_json else say(report.text())


def _workers(jobs: int | None, scheduler: str | None, games: int) -> AbstractContextManager[Executor | None]:
    from vkit.base.workers import pool
    from vkit.lab.simulation.cluster import connect

    if scheduler:
        return connect(scheduler)
    return nullcontext() if min(jobs or os.cpu_count() or 1, games) == 1 else pool(jobs)
