"""`vkit log`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import click

from vkit.base.errors import InputError
from vkit.cli._logs import event_rows, print_csv, print_story, print_tallies, story_json, tally_rows
from vkit.cli._output import complain, emit, json_option, tell
from vkit.vassal import logs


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
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, in UTF-8.")
def command(
    paths: tuple[str, ...], modules: tuple[str, ...], dice: bool, secrets: bool, as_json: bool, as_csv: bool
) -> None:
    """Tell what happened in any Vassal log, or what stands where in a save.

    Several logs of one game are told in the order of play, and a step that is in two of them once.
    """
    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")
    guide = logs.Guide(*modules) if modules else None
    unread: list[str] = []
    stories = _stories(paths, guide, secrets, unread)
    if dice:
        tallies = logs.audit_dice(event for _, _, events in stories for event in events)
        if as_json:
            emit(
                {
                    "files": [path for path in paths if path not in unread],
                    "dice": [t.to_json() for t in tallies],
                }
            )
        elif as_csv:
            print_csv(tally_rows(tallies))
        else:
            print_tallies(tallies)
    elif as_csv:
        print_csv(event_rows(event for _, _, events in stories for event in events))
    else:
        for story in stories:
            emit(story_json(*story)) if as_json else print_story(*story)
    if unread:
        click.get_current_context().exit(2)


def _stories(
    paths: tuple[str, ...], guide: logs.Guide | None, secrets: bool, unread: list[str]
) -> Iterator[tuple[str, logs.Metadata, Iterable[logs.Event]]]:
    """One file is streamed. Of several, one that cannot be read is reported and the rest go on."""
    if len(paths) == 1:
        metadata = logs.read_metadata(paths[0])
        _compare_versions(paths[0], metadata, guide)
        yield paths[0], metadata, logs.tell(paths[0], guide, secrets=secrets)
        return
    read = []
    for path in paths:
        try:
            read.append(logs.read_log(path))
        except InputError as error:
            complain(error)
            unread.append(path)
    for log, events in logs.tell_all(read, guide, secrets=secrets):
        _compare_versions(log.file, log.metadata, guide)
        yield log.file, log.metadata, events


def _compare_versions(file: str, metadata: logs.Metadata, guide: logs.Guide | None) -> None:
    made = metadata.module, metadata.module_version
    if guide and guide.name and metadata.module and made != (guide.name, guide.version):
        tell(f"{file}: warning: made with {' '.join(made)}, but the module is {guide.name} {guide.version}")
