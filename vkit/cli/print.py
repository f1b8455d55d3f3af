"""`vkit print`."""

from __future__ import annotations

from pathlib import Path
from random import Random

import click

from vkit import _api
from vkit.base import files
from vkit.cli._games import GameCommand, game_argument, rules_option
from vkit.cli._options import output_option
from vkit.cli._output import say
from vkit.core import registry, rulesets
from vkit.lab.printing import PAPERS, print_pdf


@click.command("print", cls=GameCommand)
@game_argument
@output_option(".pdf", required=True, help="The PDF file to write.")
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True
)
@rules_option
@click.option("--font", type=click.Path(path_type=Path), help="A TrueType font, for names in other scripts.")
def command(
    name: str, output: Path, paper: str, rules: str | None, font: Path | None, options: dict[str, str]
) -> None:
    """Write print-and-play components, at true size."""
    game = registry.load(name)
    ruleset = rulesets.load(game, rules or game.rulesets[0])
    try:
        position = _api.start(game, ruleset, **options)
    except rulesets.OptionError:  # what the user left open stays open, unless the game cannot do without it
        position = _api.start(game, ruleset, **game.complete(ruleset, options, Random(0)))
    files.write(output, print_pdf(position, paper=paper, font=font))
    say(f"Wrote {output}. Print it at 100%.")
