"""Two logs that go on from one position: versions of a turn, or replies made at the same time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from attrs import evolve

from vkit.base.files import cited
from vkit.core.entries import Entry, Incident, Note
from vkit.core.events import IllegalMove, Violation
from vkit.core.game import TABLE
from vkit.core.steps import Place
from vkit.table.gaps import listed
from vkit.table.reading import Readers, Seen
from vkit.vassal.logs import Join, Step
from vkit.vassal.logs.chain import Chain, Fork, Run


def resolve(chain: Chain, readers: Readers) -> tuple[list[Run], dict[str, list[Entry]]]:
    """The runs with simultaneous replies joined in, and what to say of each fork, by the log followed."""
    runs, said = list(chain.runs), defaultdict[str, list[Entry]](list)
    joined: dict[str, list[Run]] = {}
    for fork in reversed(chain.forks):
        followed, aside = fork.followed.run, fork.aside.run
        here, others = aside.log.file, joined.setdefault(followed.log.file, [followed])
        last = not fork.followed.answered and any(step.file == followed.log.file for step in runs[-1].steps)
        replies = last and not fork.aside.answered and _simultaneous([*others, aside], readers)
        if replies and not _clash([*others, aside], readers):
            others.append(aside)
            runs[-1] = _spliced(runs[-1], followed, aside, after=bool(_dice(_shown(aside, readers))))
            text = f"{here} and {cited(followed.log.file, here)} answer the same position, and were joined."
            advice = " Neither table has both: play on from the position that `vkit save` writes."
            said[followed.log.file].append(Note(text + advice, Place(followed.log.file, None, 0)))
        else:
            said[followed.log.file].append(_set_aside(fork, readers, clash=replies))
    return runs, said


def _simultaneous(versions: Sequence[Run], readers: Readers) -> bool:
    """Whether each is by other players, who all had the right to move."""
    game = readers.game
    try:
        state = readers.make(versions[0].start(), True).position()
    except IllegalMove:
        return False
    free = {*game.status(state).actors, *map(game.actor, game.deals(state))}
    actors = [{game.actor(play.move) for play in readers.plays(run)} - {TABLE} for run in versions]
    everybody = set().union(*actors)
    return all(actors) and everybody <= free and len(everybody) == sum(map(len, actors))


def _clash(versions: Sequence[Run], readers: Readers) -> bool:
    """Whether several of them roll, or draw the same card."""
    outcomes = [play.outcome for run in versions for play in readers.plays(run) if play.outcome]
    rolling = [run for run in versions if _dice(_shown(run, readers))]
    return len(rolling) > 1 or len(set(outcomes)) < len(outcomes)


def _spliced(run: Run, followed: Run, aside: Run, after: bool) -> Run:
    """A reply that rolls comes last, since a roll ends what the others answer."""
    seated = tuple(command for command in aside.log.opening.commands if isinstance(command, Join))
    first = next(index for index, step in enumerate(run.steps) if step.file == followed.log.file)
    at = len(run.steps) if after else first
    return evolve(
        run, steps=(*run.steps[:at], Step(aside.log.file, 0, seated), *aside.steps, *run.steps[at:])
    )


def _shown(run: Run, readers: Readers) -> list[Seen]:
    reader = readers.reader(run.start())
    return [seen for step in run.steps if (seen := reader.seen(reader.table.apply(step)))]


def _dice(shown: list[Seen]) -> list[Seen]:
    return [seen for seen in shown if seen.dice]


def _set_aside(fork: Fork, readers: Readers, clash: bool) -> Incident:
    """Whoever saw dice and then sent other ones had a second chance, and that is for a referee to allow."""
    here, kept = fork.aside.log.file, cited(fork.followed.log.file, fork.aside.log.file)
    name = cited(here, here)
    first, second = (_shown(version.run, readers) for version in (fork.aside, fork.followed))
    moves = [readers.line(play) for play in readers.plays(fork.aside.run)]
    message = f"{name} was set aside, and the game is judged along {kept}, another version of this turn"
    message += ", which was answered." if fork.followed.answered else "; neither has been answered."
    message += f" {name} holds {listed([f'`{move}`' for move in moves])}." if moves else ""
    results = [[f"{seen.subject} gave {seen.result}" for seen in shown] for shown in (first, second)]
    if first or second:
        for log, told in zip((name, kept), results, strict=True):
            message += f" In {log} {listed(told) or 'nothing was rolled or drawn'}."
    if fork.both_answered:
        cause = "Both were answered"
    elif clash:
        cause = "Both replies roll or take the same card, so they cannot be joined"
    else:
        cause = "Their dice differ" if _dice(first) != _dice(second)[: len(_dice(first))] else ""
    message += f" {cause}: a ruling must say that {kept} stands." if cause else ""
    logs = [fork.followed.log.file, *(log.file for log in fork.aside.later if log.steps)]
    figures = {"first": results[0], "second": results[1], "moves": moves, "logs": logs}
    return Incident(
        Violation("chain", message, figures), Place(here, None, 0), "error" if cause else "warning"
    )
