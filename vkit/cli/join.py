"""`vkit join`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit import _inputs
from vkit.base.errors import SeveralGamesError, warn
from vkit.base.files import cited
from vkit.base.wording import counted
from vkit.cli._options import output_option, paths_argument
from vkit.cli._output import say


@click.command("join")
@paths_argument("LOG-OR-FOLDER...")
@output_option(".vlog", required=True, help="The log to write.")
def command(paths: tuple[str, ...], output: Path) -> None:
    """Write the logs of a game as one log, which Vassal replays.

    They may be of any module, and in any order. Like them, the joined log holds the players' passwords.
    """
    from vkit.vassal.logs import read_log
    from vkit.vassal.logs.chain import chain_logs
    from vkit.vassal.logs.joining import write_joined
    from vkit.vassal.logs.story import games_in

    logs = [read_log(file) for file in _inputs.expand(paths, records=False)]
    games = list(games_in(logs, _inputs.key_of))
    if len(games) > 1:
        raise SeveralGamesError([tuple(log.file for log in game) for game in games])
    chain = chain_logs(games[0], _inputs.saves_before)
    steps = write_joined(chain, output)
    for run in chain.runs:
        if run.after:
            cause = f"this does not go on from where {cited(run.after.file, run.log.file)} ends"
            warn(f"{cause}, so one step makes {counted(len(run.differences), 'change')}", run.log.file)
    for fork in chain.forks:
        for log in (fork.aside.log, *fork.aside.later):
            warn(f"left out: the game goes on with {cited(fork.followed.log.file, log.file)}", log.file)
    say(f"Wrote {output}: {counted(steps, 'step')} from {counted(len(chain.logs), 'file')}.")
