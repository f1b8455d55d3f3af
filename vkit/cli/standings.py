"""`vkit standings`."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from vkit.base import files
from vkit.base.errors import InputError
from vkit.base.tables import table
from vkit.base.wording import counted
from vkit.cli._batch import Batch
from vkit.cli._options import insist_option, jobs_option, output_option, paths_argument
from vkit.cli._output import csv_option, emit, json_option, print_csv, say, tell
from vkit.cli._verdicts import game_option, module_option
from vkit.core.verdict import Verdict
from vkit.lab.standings.page import page
from vkit.lab.standings.results import COLUMNS, Result, Standings, standings, transcripts


@click.command("standings")
@paths_argument("FOLDER...")
@output_option(".html", ".htm", help="Also write a page, with each game's replay in a folder beside it.")
@insist_option
@click.option("--strict", is_flag=True, help="Count a game with a warning or an unsure finding as disputed.")
@jobs_option
@json_option
@csv_option
@game_option
@module_option
def command(
    paths: tuple[str, ...],
    output: Path | None,
    rules: str | None,
    strict: bool,
    jobs: int | None,
    as_json: bool,
    as_csv: bool,
    **published: Any,
) -> None:
    """Judge a folder of games, and count each player's results.

    The exit status is 1 if a game is disputed, and 2 if one cannot be read. The rest are still counted.
    """
    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")
    replays = output and output.with_name(f"{output.stem}-games")
    batch = Batch.of(paths, jobs, by_folder=bool(published["game"]))
    judged = list(batch.judge(partial(_result, strict=strict, replays=replays), rules=rules, **published))
    unread = [str(one) for one in judged if isinstance(one, InputError)]
    results = [one for one in judged if isinstance(one, Result)]
    twice = transcripts(results)
    repeats = [
        f"{record.files[0]}: not counted: it is the game of {logs.files[0]}" for record, logs in twice.items()
    ]
    tell(*repeats)
    ladders = standings(result for result in results if result not in twice)
    if as_csv:
        rows = ([ladder.game, *row] for ladder in ladders for row in _rows(ladder))
        print_csv([["game", "player", *COLUMNS], *rows])
    elif as_json:
        for ladder in ladders:
            emit(ladder.to_json())
    elif ladders:
        say("\n\n".join("\n".join(_text(ladder)) for ladder in ladders))
    if output:
        files.write(output, page(ladders, [*unread, *repeats, *batch.warnings]))
        count = counted(len(results), "replay")
        (tell if as_json or as_csv else say)(f"Wrote {output}, and {count} in {replays}.")
    raise SystemExit(2 if unread else int(any(result.why for result in results)))


def _result(verdict: Verdict, strict: bool, replays: Path | None) -> Result:
    result = Result.of(verdict, strict)
    if replays is None:
        return result
    from vkit.lab.replay import replay_html

    # The name must stay the same as logs are added, for players keep links to it.
    about = "\n".join([*result.people, verdict.files[0]]).encode(errors="replace")
    people = re.sub(r"\W+", "-", " ".join(result.people).lower())[:40]
    name = f"{people}-{hashlib.sha256(about).hexdigest()[:10]}.html"
    files.write(replays / name, replay_html(verdict))
    return evolve(result, replay=f"{replays.name}/{name}")


def _rows(ladder: Standings) -> list[Sequence[object]]:
    return [[name, *counts.values()] for name, counts in ladder.rows.items()]


def _text(ladder: Standings) -> Iterator[str]:
    yield f"{ladder.title}: {counted(len(ladder.results), 'game')}"
    if ladder.rows:
        headings = [heading.capitalize() for heading in ("player", *COLUMNS)]
        yield table([headings, *_rows(ladder)], right=range(1, len(headings)))
    for result in ladder.results:
        if result.why:
            yield f"Disputed: {result.why}"
        if result.state in ("partial", "solo"):
            why = "it begins in mid-game" if result.state == "partial" else "one person played it"
            yield f"Not among those played, since {why}: {result.files[0]}"
