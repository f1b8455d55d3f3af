"""`vkit log`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from vkit.base.errors import InputError
from vkit.cli._output import complain, csv_option, emit, json_option, print_csv, tell

if TYPE_CHECKING:
    from vkit.vassal.logs.story import Story


@click.command("log")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--module",
    "modules",
    multiple=True,
    type=click.Path(readable=False),
    help="The module, for locations, dice and private windows. Repeat it for each extension.",
)
@click.option("--dice", is_flag=True, help="Count each player's rolls, and test them for fairness.")
@click.option("--secrets", is_flag=True, help="Also show masked pieces, deck order and private notes.")
@json_option
@csv_option
def command(
    paths: tuple[str, ...], modules: tuple[str, ...], dice: bool, secrets: bool, as_json: bool, as_csv: bool
) -> None:
    """Tell what happened in any Vassal log, or what stands where in a save.

    Several logs of one game are told in the order of play, and a step that is in two of them once.
    """
    from vkit.cli import _logs  # here, so that `vkit --help` stays quick
    from vkit.vassal.logs import audit_dice

    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")
    unread: list[str] = []
    stories = _stories(paths, modules, secrets, unread)
    events = (event for story in stories for event in story.events)
    if dice:
        tallies = audit_dice(events)
        if as_json:
            emit({"files": [story.file for story in stories], "dice": [one.to_json() for one in tallies]})
        elif as_csv:
            print_csv(_logs.tally_rows(tallies))
        elif stories:
            _logs.print_tallies(tallies)
    elif as_csv:
        print_csv(_logs.event_rows(events))
    else:
        for story in stories:
            if as_json:
                emit(_logs.story_json(story))
            else:
                _logs.print_story(story)
    if unread:
        click.get_current_context().exit(2)


def _stories(paths: Sequence[str], modules: Sequence[str], secrets: bool, unread: list[str]) -> list[Story]:
    """One file is streamed. Of several, one that cannot be read is reported and the rest go on."""
    from vkit.vassal import state
    from vkit.vassal.logs import read_log
    from vkit.vassal.logs.story import stories_of, story_of

    catalogue = state.Catalogue.read(*modules) if modules else None
    if len(paths) == 1:
        stories = [story_of(paths[0], catalogue, secrets)]
    else:
        read = []
        for path in paths:
            try:
                read.append(read_log(path))
            except InputError as error:
                complain(error)
                unread.append(path)
        stories = list(stories_of(read, catalogue, secrets))
    for story in stories:
        made = story.metadata.module, story.metadata.module_version
        module = catalogue and catalogue.module
        if module and module.name and made[0] and made != (module.name, module.version):
            given = f"{module.name} {module.version}"
            tell(f"{story.file}: warning: made with {' '.join(made)}, but the module is {given}")
    return stories
