"""`vkit play`."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from random import Random

import click

from vkit import _api, _inputs
from vkit.base.errors import InputError
from vkit.cli._games import GameCommand, find_bots_here, game_argument, rules_option
from vkit.cli._options import OutputFile
from vkit.cli._output import say
from vkit.cli._verdicts import finding_line
from vkit.core import registry, rulesets


@click.command("play", cls=GameCommand)
@game_argument
@click.option(
    "--bot",
    "bots",
    metavar="PLAYER[=BOT]",
    multiple=True,
    help="Let a bot play a seat: competent (the default), random, module:Class or file.py:Class. "
    'Repeat it for several. "PLAYER=person" takes a seat back.',
)
@rules_option
@click.option("--seed", type=int, help="It decides the dice and the bots' choices.  [default: random]")
@click.option("--own-dice", is_flag=True, help="Ask for shared rolls and draws, to play with real dice.")
@click.option(
    "-o",
    "--save",
    "output",
    metavar="FILE",
    type=OutputFile(".game"),
    help="The record to write.  [default: GAME.game, numbered if that exists]",
)
def command(
    name: str,
    bots: tuple[str, ...],
    rules: str | None,
    seed: int | None,
    own_dice: bool,
    output: Path | None,
    options: dict[str, str],
) -> None:
    """Play in the terminal, against people or bots.

    GAME is a game's name, or a record to go on from. The record is saved after every move. People play every
    seat that has no bot.
    """
    from vkit.cli._terminal import terminal
    from vkit.lab.playing import session
    from vkit.lab.playing.dialogue import Dialogue

    find_bots_here(bots)
    seed = Random().getrandbits(64) if seed is None else seed
    if (
        name not in registry.names()
        and not registry.is_folder(name)
        and (Path(name).suffix or Path(name).is_file())
    ):
        if rules or options or output:
            raise click.UsageError("a record has its own rules and options, and is saved where it is")
        output = Path(name)
        if output.is_dir() or _inputs.is_vassal(name):
            raise InputError("play goes on from a record; write one with vkit transcribe", output)
    else:
        game = registry.load(name)
        ruleset = rulesets.load(game, rules or game.rulesets[0])
        setup = game.setup(ruleset, **game.complete(ruleset, options, Random(f"options {seed}")))
        output = output or _free_name(game.name)
        if output.exists():
            raise InputError(f'the file exists; "vkit play {output}" goes on from it', output)
        session.create(output, game, setup, session.choose_bots(game, setup, bots))
    verdict = _api.check(output)
    say(*map(finding_line, verdict.findings))
    if not verdict.legal:
        raise SystemExit(1)
    Dialogue(session.Session(verdict, bots, seed), terminal(), own_dice).run()


def _free_name(game: str) -> Path:
    paths = (Path(f"{game}-{number}.game" if number > 1 else f"{game}.game") for number in count(1))
    return next(path for path in paths if not path.exists())
