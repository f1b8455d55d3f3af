"""`vkit replay`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit import _api
from vkit.base import files
from vkit.cli._endings import OutputFile
from vkit.cli._output import say
from vkit.cli._verdicts import headline, keep_going_option


@click.command("replay")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "-o",
    "--output",
    required=True,
    type=OutputFile(".html", ".htm", only=True),
    help="The HTML file to write.",
)
@click.option("--rules", metavar="NAME|FILE", help="Insist on this ruleset or rules file.")
@keep_going_option
@click.option(
    "--as", "side", metavar="SIDE", help="Show what this player could see, and not only an onlooker."
)
@click.option("--secrets", is_flag=True, help="Put secret cards in the page, for whoever opens it to see.")
def command(
    paths: tuple[str, ...], output: Path, rules: str | None, keep_going: bool, side: str | None, secrets: bool
) -> None:
    """Write a page that steps through a game.

    Give a .game record, or the Vassal logs of one game. The page is one file, and works offline. It is
    written for an illegal game too, and the exit status is then 1.
    """
    from vkit.lab.replay import replay_html

    verdict = _api.check(*paths, rules=rules, keep_going=keep_going, secrets=secrets)
    files.refuse_overwrite(output, verdict.files)
    files.write(output, replay_html(verdict, secrets=secrets, side=side))
    say(headline(verdict))
    say(f"Wrote {output}.")
    raise SystemExit(0 if verdict.legal else 1)
