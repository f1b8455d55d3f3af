"""Recorded logs, cut and joined as players' slips would have left them."""

import shutil
from pathlib import Path

from attrs import evolve

from vkit.vassal import logs

GAMES = Path(__file__).parents[1] / "games"
WAR_LOGS, RANCH_LOGS = GAMES / "war_of_kingdoms/table/logs", GAMES / "rolling_ranch/table/data"
WAR, RANCH = (sorted((folder / "email").iterdir()) for folder in (WAR_LOGS, RANCH_LOGS))


def cut(source, target, start=0, stop=None, *, change=None, more=()):
    """A log that was begun after `start` steps and ended after `stop`. `change` edits its table first."""
    log = logs.read_log(source)
    table = logs.Table(log.opening).play(log.steps[:start])
    if change:
        change(table)
    steps = [*(step.commands for step in log.steps[start:stop]), *more]
    logs.write_save(target, table.position(), log.metadata, steps)
    return target


def folder_of(folder, *sources):
    folder.mkdir(exist_ok=True)
    for source in sources:
        shutil.copy(source, folder)
    return folder


def step_of(source, name, word):
    """The number of the first step that sets a property to a text with this word."""
    return next(
        step.number
        for step in logs.read_log(source).steps
        for command in step.commands
        if isinstance(command, logs.SetProperty) and command.name == name and word in command.new
    )


def setting(scope="Module", **values):
    return lambda table: table.scopes[scope].update({name: str(value) for name, value in values.items()})


def replaced(source, target, old, new):
    """A log with some text changed in the properties that its steps set."""
    log = logs.read_log(source)

    def changed(command):
        return (
            evolve(command, new=command.new.replace(old, new))
            if isinstance(command, logs.SetProperty)
            else command
        )

    logs.write_save(target, log.opening.commands, log.metadata, [map(changed, s.commands) for s in log.steps])
    return target


def found(verdict):
    return [(finding.severity, finding.rule) for finding in verdict.findings]


def lines(verdict):
    return [verdict.game.format(verdict.setup, step.move, step.outcome or None) for step in verdict.history]
