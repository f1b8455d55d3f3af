"""`vkit replay`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit import _api, _inputs
from vkit.base import files
from vkit.cli._options import insist_option, modules_option, output_option, paths_argument
from vkit.cli._output import say
from vkit.cli._verdicts import game_option, headline, keep_going_option
from vkit.vassal.opening import open_catalogue, warn_of_other_module


@click.command("replay")
@paths_argument("FILE...")
@output_option(".html", ".htm", required=True, help="The HTML file to write.")
@modules_option("Draw the logs with this module, whoever made it.")
@insist_option
@game_option
@keep_going_option
@click.option("--as", "side", metavar="SIDE", help="Show what this side could see, and not an onlooker.")
@click.option("--secrets", is_flag=True, help="Put hidden things in the page, for whoever opens it to see.")
def command(
    paths: tuple[str, ...],
    output: Path,
    modules: tuple[str, ...],
    rules: str | None,
    game: str | None,
    keep_going: bool,
    side: str | None,
    secrets: bool,
) -> None:
    """Write a page that steps through a game.

    Give a .game record, or the Vassal logs of one game, or their folder. The page is one file, and works
    offline. It is written for an illegal game too, and the exit status is then 1.

    With --module, the logs may be of any game, and are judged only with --game, --rules or --keep-going.
    The page then holds the module's art, which may not be yours to publish.
    """
    from vkit.lab.replay import replay_html, replay_logs_html

    found = _inputs.expand(paths, records=not modules)
    verdict = None
    if game or not modules or rules or keep_going:
        recorded_by = modules if game else ()
        verdict = _api.check(
            *found, rules=rules, keep_going=keep_going, secrets=secrets, game=game, module=recorded_by
        )
    if verdict and not modules:
        page = replay_html(verdict, secrets=secrets, side=side)
    else:
        from vkit.base.workers import pool

        catalogue = open_catalogue(modules)
        for file in found:
            warn_of_other_module(catalogue, file)
        with pool(1) as worker:
            page = replay_logs_html(
                *found, module=catalogue, verdict=verdict, secrets=secrets, side=side, executor=worker
            )
    files.write(output, page)
    if verdict:
        say(headline(verdict))
    say(f"Wrote {output}." + " It holds the module's art, which may not be yours to publish." * bool(modules))
    raise SystemExit(1 if verdict and not verdict.legal else 0)
