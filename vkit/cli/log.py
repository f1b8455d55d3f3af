"""`vkit log`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import click

from vkit import _inputs
from vkit.base.errors import InputError, warn
from vkit.base.files import file_named
from vkit.cli._options import modules_option, paths_argument
from vkit.cli._output import complain, csv_option, emit, json_option, print_csv
from vkit.vassal.opening import open_catalogue, warn_of_other_module

if TYPE_CHECKING:
    from vkit.vassal.logs import Log
    from vkit.vassal.logs.story import Story
    from vkit.vassal.state import Catalogue

_SPAN = re.compile(r"(?:(.+):)?([0-9]{1,9})?(-)?([0-9]{1,9})?")
_FOR_THE_AUDIT = ("roll", "undo", "repeat", "play")
_NO_END = 10**9


class _Span(NamedTuple):
    log: str | None
    steps: range


def _spans(ctx: click.Context, param: click.Parameter, texts: Sequence[str]) -> list[_Span]:
    spans = []
    for text in texts:
        found = _SPAN.fullmatch(text.strip())
        log, first, dash, last = found.groups() if found else (None, None, None, None)
        steps = range(int(first or 0), int(last or (_NO_END if dash else first or 0)) + 1)
        if not (first or last) or not steps or (last and not dash) or (dash and param.name == "at"):
            example = "12" if param.name == "at" else "12, 12-20 or 12-"
            raise click.BadParameter(
                f"expected a step, such as {example}, perhaps after a log's name and a colon"
            )
        spans.append(_Span(log, steps))
    return spans


@click.command("log")
@paths_argument("FILE...")
@modules_option("The module or its folder, for locations, dice and private windows.")
@click.option("--piece", "pieces", metavar="TEXT", multiple=True, help="Only pieces with this in their name.")
@click.option(
    "--player", "players", metavar="NAME", multiple=True, help="Only this player's or side's steps."
)
@click.option("--steps", metavar="[LOG:]N-M", multiple=True, callback=_spans, help="Only these steps.")
@click.option("--at", metavar="[LOG:]N", multiple=True, callback=_spans, help="The position after this step.")
@click.option("--dice", is_flag=True, help="Count each player's rolls, and test them for fairness.")
@click.option("--raw", is_flag=True, help="Tell a game that vkit can judge like any other, not as moves.")
@click.option("--secrets", is_flag=True, help="Also show masked pieces, deck order and private notes.")
@json_option
@csv_option
def command(
    paths: tuple[str, ...],
    modules: tuple[str, ...],
    pieces: tuple[str, ...],
    players: tuple[str, ...],
    steps: list[_Span],
    at: list[_Span],
    dice: bool,
    raw: bool,
    secrets: bool,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Tell what happened in any Vassal log, or what stands where in a save.

    Give files or folders. Several logs of one game are told in the order of play, and a step that is in two
    of them once. Each filter may be repeated.
    """
    from vkit.cli import _logs  # here, so that `vkit --help` stays quick
    from vkit.vassal.logs import audit_dice, filters
    from vkit.vassal.logs.story import stopped

    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")
    if (at and (steps or players or dice)) or (dice and pieces):
        raise click.UsageError("--at goes without --steps, --player and --dice, and --dice without --piece")
    catalogue = open_catalogue(modules) if modules else None
    unread: list[str] = []
    stories = _stories(_inputs.expand(paths, records=False), catalogue, secrets, unread)
    chosen = [(_named(stories, span.log), span.steps) for span in (*at, *steps) if stories]
    if at:
        last = next((story for story in reversed(stories) if story.last), None)
        stories = [
            stopped(story, span[0], catalogue, secrets) for one, span in chosen if (story := one or last)
        ]
    elif not raw:
        stories = list(_as_moves(stories, secrets, brief=not (dice or as_json or as_csv)))
    ids: set[str] = set()
    for index, story in enumerate(stories):
        events = filters.of_players(story.events, players) if players else story.events
        if pieces:
            events = filters.of_pieces(events, pieces, ids)
        if steps:
            events = filters.of_steps(
                events, [span for one, span in chosen if not one or one.file == story.file]
            )
        stories[index] = story._replace(events=events)
    events = (event for story in stories for event in story.events)
    if dice:
        counted = [event for event in events if event.kind in _FOR_THE_AUDIT]
        tallies = audit_dice(counted)
        if as_json:
            emit({"files": [story.file for story in stories], "dice": [one.to_json() for one in tallies]})
        elif as_csv:
            print_csv(_logs.tally_rows(tallies))
        elif stories:
            _logs.print_tallies(tallies, of_moves=any(event.kind == "play" for event in counted))
    elif as_csv:
        print_csv(_logs.event_rows(events))
    elif as_json:
        for story in stories:
            emit(_logs.story_json(story))
    elif pieces or players or steps:
        _logs.print_matches(stories)
    elif at:
        for story, span in zip(stories, at, strict=False):
            _logs.print_story(story, f"After step {span.steps[0]}:")
    else:
        for story in stories:
            _logs.print_story(story)
    if unread:
        click.get_current_context().exit(2)


def _stories(
    files: Sequence[str], catalogue: Catalogue | None, secrets: bool, unread: list[str]
) -> list[Story]:
    """One file is streamed. Of several, one that cannot be read is reported and the rest go on."""
    from vkit.vassal.logs import read_log
    from vkit.vassal.logs.story import stories_of, story_of

    def read(files: Sequence[str]) -> Iterator[Log]:
        for file in files:
            try:
                yield read_log(file)
            except InputError as error:
                complain(error)
                unread.append(file)

    if len(files) == 1:
        stories = [story_of(files[0], catalogue, secrets)]
    else:
        stories = list(stories_of([*read(files)], catalogue, secrets, _inputs.key_of, _inputs.saves_before))
    if catalogue:
        for story in stories:
            warn_of_other_module(catalogue, story.file, story.metadata)
    return stories


def _named(stories: Sequence[Story], name: str | None) -> Story | None:
    if name is None:
        return None
    file = file_named(name, [story.file for story in stories])
    return next(story for story in stories if story.file == file)


def _as_moves(stories: Sequence[Story], secrets: bool, brief: bool) -> Iterator[Story]:
    """The stories, with those of a game that can be judged told as its moves."""
    for files, group in groupby(stories, lambda story: story.game):
        game = list(group)
        if _inputs.game_key(files[0]) != files[0]:
            from vkit import _api
            from vkit.lab.telling import Teller

            try:
                teller = Teller(_api.check(*files, keep_going=True, secrets=secrets))
                game = [story._replace(events=teller.retold(story, brief=brief)) for story in game]
            except InputError as error:
                warn(f"it cannot be told as moves: {error.cause}", error.file)
        yield from game
