"""`vkit rules`."""

from __future__ import annotations

from pathlib import Path
from random import Random

import click

from vkit.base import files
from vkit.cli._games import game_argument, rules_option
from vkit.cli._options import output_option
from vkit.cli._output import emit, json_option, say
from vkit.core import registry, rulebook, rulesets


@click.command("rules")
@game_argument
@click.argument("rule", required=False)
@click.option("--diagram", is_flag=True, help="Draw the turn's state machine: as text, or as SVG with -o.")
@click.option("--figures", is_flag=True, help="Print every figure of a ruleset, as a rules file.")
@rules_option
@output_option(".svg", ".toml", ".txt", help="Write to this file.")
@json_option
def command(
    name: str,
    rule: str | None,
    diagram: bool,
    figures: bool,
    rules: str | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Print a game's rulebook, or one rule or section of it."""
    game = registry.load(name)
    if bool(rule) + diagram + figures > 1 or (as_json and (diagram or output)):
        raise click.UsageError(
            "give one of RULE, --diagram and --figures; --json goes without --diagram and -o"
        )
    if rules and not figures:
        raise click.UsageError("--rules goes with --figures; the rulebook covers every ruleset")
    if diagram:
        from vkit.lab import diagram as draw

        text = (
            draw.svg(game.machine) if output and output.suffix.lower() == ".svg" else draw.text(game.machine)
        )
    elif figures:
        ruleset = rulesets.load(game, rules or game.rulesets[0])
        game.setup(ruleset, **game.vary(ruleset, {}, Random(0)))  # which checks every figure
        if as_json:
            return emit({"game": game.name, "figures": ruleset.data})
        text = ruleset.to_toml()
    else:
        book = rulebook.load(game)
        markdown = book.find(rule) if rule else book.markdown
        if as_json:
            found = {number: book.quote(number) for number, words in book.rules.items() if words in markdown}
            return emit({"game": game.name, "rules": found})
        text = rulebook.plain(markdown).removeprefix("- ")
    if output:
        files.write(output, text)
    return say(f"Wrote {output}." if output else text.rstrip())
