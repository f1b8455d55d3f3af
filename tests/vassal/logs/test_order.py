"""The order of a game's logs comes from what they hold, whatever their names and dates."""

from random import Random

import attrs
import pytest

from tests.vassal.logs.sample import ANN, BOB, ROSTER, add, move, roll
from vkit.vassal.logs import Chat, Join, Log, Metadata, PlayerId, Step, read_log
from vkit.vassal.logs.chain import chain_logs, split_games

CAT = PlayerId("pw-cat-secret")


def log(name, places, *steps, saved=None, roster=ROSTER):
    opening = Step(name, 0, (*roster, *(add(id, x=x) for id, x in places.items())))
    numbered = (Step(name, number, tuple(step)) for number, step in enumerate(steps, 1))
    return Log(name, Metadata(saved=saved), opening, tuple(numbered))


def names(logs):
    return [one.file for one in logs]


def turns(rng, count, *, recurring):
    """Each turn's opening position and steps. In a recurring game, some turns put the last two back."""
    places, game = {str(id): 50 for id in range(40)}, []
    while len(game) < count:
        wanted = {id: rng.randrange(10**6) for id in rng.sample(sorted(places), 4)}
        if recurring and 1 < len(game) < count - 1 and len(game) % 4 == 2:
            wanted = {id: x for id, x in game[-2][0].items() if places[id] != x}
        player = (ANN, BOB)[len(game) % 2]
        steps = [[move(id, places[id], x, player)] for id, x in wanted.items()]
        game.append((places, [*steps, roll("d1000", [len(game)]), [Chat(f"<ann> - {len(game)}")]]))
        places = {**places, **wanted}
    return game


def sent(rng, game, dates, replays):
    """The turns as logs with random names. Some were recorded while up to two others were replayed."""
    for number in range(len(game)):
        first = max(0, number - rng.choice(replays))
        steps = [step for _, own in game[first : number + 1] for step in own]
        saved = {"none": None, "true": number + 1, "wrong": 1 + number + 100 * (number % 2)}[dates]
        yield log(f"{rng.random()}.vlog", game[first][0], *steps, saved=saved)


def played(chain):
    return [list(step.commands) for run in chain.runs for step in run.history.steps]


@pytest.mark.parametrize("dates", ["none", "true", "wrong"])
@pytest.mark.parametrize("seed", range(20))
def test_shuffled_logs_with_replays_copies_and_recurring_positions_give_each_step_once(seed, dates):
    rng = Random(seed)
    game = turns(rng, rng.randrange(2, 14), recurring=True)
    logs = list(sent(rng, game, dates, [0, 0, 1, 2] if seed % 2 else [0]))
    copies = [attrs.evolve(one, file=f"{one.file} (1)") for one in rng.choices(logs, k=seed % 3)]
    chain = chain_logs(rng.sample(logs + copies, len(logs + copies)))
    assert (len(chain.runs), chain.forks) == (1, ())
    assert played(chain) == [step for _, steps in game for step in steps]
    assert [name for name in names(chain.logs) if name not in names(copies)] == names(logs)
    assert sorted(names(chain.copies)) == sorted(names(copies))


@pytest.mark.parametrize("dates", ["none", "true", "wrong"])
@pytest.mark.parametrize("seed", range(20))
def test_missing_logs_leave_the_rest_in_order_with_a_break_for_each_gap(seed, dates):
    rng = Random(seed)
    logs = list(sent(rng, turns(rng, 12, recurring=False), dates, [0]))
    missing = rng.sample(range(0, 12, 3), rng.randrange(1, 4))
    kept = [one for number, one in enumerate(logs) if number not in missing]
    chain = chain_logs(rng.sample(kept, len(kept)))
    assert names(chain.logs) == names(kept)
    assert names(run.log for run in chain.runs[1:]) == [logs[n + 1].file for n in sorted(missing) if n]


def test_a_real_game_in_which_a_position_recurs(shared):
    logs = [read_log(path) for path in sorted((shared / "hex/kassala/logs/02").iterdir())]
    renamed = [
        attrs.evolve(one, file=str(99 - number), metadata=Metadata()) for number, one in enumerate(logs)
    ]
    chain = chain_logs(reversed(renamed))
    assert (names(chain.logs), len(chain.runs)) == (names(renamed), 1)


FIRST = log("first", {"1": 50, "2": 50}, [move("1", 50, 60)], saved=1)
AFTER = {"1": 60, "2": 50}
EARLY = log("early", AFTER, [move("2", 50, 70, BOB)], saved=2)
LATE = log("late", AFTER, [move("2", 50, 80, BOB)], saved=3)


def answer(name, x, **options):
    return log(name, {"1": 60, "2": x}, [move("1", 60, 90)], saved=4, **options)


@pytest.mark.parametrize(
    ("answers", "followed", "aside", "answered"),
    [
        ([], "late", ["early"], (False, False)),
        ([answer("a", 70)], "early", ["late"], (True, False)),
        ([answer("a", 80)], "late", ["early"], (True, False)),
        ([answer("a", 70), answer("b", 80)], "late", ["early", "a"], (True, True)),
        ([log("save", {"1": 60, "2": 80}), answer("a", 70)], "early", ["late", "save"], (True, False)),
        ([log("begun late", {"1": 65, "2": 70}, [move("1", 65, 9)])], "early", ["late"], (True, False)),
    ],
)
def test_the_version_of_a_turn_that_was_answered_is_followed(answers, followed, aside, answered):
    chain = chain_logs([*answers, LATE, EARLY, FIRST])
    (fork,) = chain.forks
    assert (fork.followed.log.file, names(chain.aside), fork.simultaneous) == (followed, aside, False)
    assert (fork.followed.answered, fork.both_answered) == answered
    assert not {step.file for run in chain.runs for step in run.steps} & set(aside)
    assert fork.aside.run.start().pieces["1"].x == 60


def test_a_version_with_a_forgotten_move_is_no_answer_to_the_first():
    end = [move("2", 50, 70, BOB)]
    again = log("again", AFTER, [move("1", 60, 65, BOB)], end, saved=3)
    assert names(chain_logs([FIRST, EARLY, again]).aside) == ["early"]


def test_replies_by_two_players_at_once_are_told_from_versions():
    (fork,) = chain_logs([FIRST, EARLY, log("ann", AFTER, [move("1", 60, 5)], saved=3)]).forks
    assert fork.simultaneous


def test_a_save_is_a_link_of_the_chain():
    on_the_way, sent_instead = log("kept.vsav", AFTER, saved=9), log("sent.vsav", {"1": 60, "2": 70}, saved=3)
    chain = chain_logs([answer("a", 70), sent_instead, on_the_way, FIRST])
    assert names(chain.logs) == ["first", "kept.vsav", "sent.vsav", "a"]
    assert names(run.log for run in chain.runs) == ["first", "sent.vsav"]


def test_one_opening_answered_by_two_people_is_two_games_but_a_substitute_makes_none():
    opening = log("first", {"1": 50, "2": 50}, [move("1", 50, 60)], roster=ROSTER[:1])
    with_cat = (ROSTER[0], Join(CAT, "cat", "Blue"))
    cat = log("cat", AFTER, [move("2", 50, 80, CAT)], roster=with_cat)
    after_a_gap = answer("to cat", 85, roster=with_cat)
    games = split_games([opening, EARLY, cat, after_a_gap, answer("to bob", 70)])
    assert list(map(names, games)) == [["first", "early", "to bob"], ["first", "cat", "to cat"]]
    assert len(split_games([opening, EARLY, answer("substitute", 70, roster=with_cat)])) == 1


@pytest.mark.parametrize("seed", range(100))
def test_any_tangle_of_logs_loses_none_and_plays_no_step_twice(seed):
    """With three places and two pieces, positions recur and logs fork, overlap and break by chance."""
    rng, logs = Random(seed), []
    for number in range(rng.randrange(2, 12)):
        start = {id: rng.randrange(3) for id in "12"}
        places, steps = dict(start), []
        for _ in range(rng.randrange(5)):
            id, x = rng.choice("12"), rng.randrange(3)
            steps.append(rng.choice([[move(id, places[id], x, rng.choice((ANN, BOB)))]] * 4 + [[Chat("hm")]]))
            places[id] = x if not isinstance(steps[-1][0], Chat) else places[id]
        logs.append(log(str(number), start, *steps, saved=rng.choice([None, rng.randrange(1, 9)])))
    chain = chain_logs(logs)
    assert sorted(names((*chain.logs, *chain.aside))) == sorted(names(logs))
    steps = [(step.file, step.number) for run in chain.runs for step in run.steps]
    assert len(steps) == len(set(steps))
    assert chain_logs(rng.sample(logs, len(logs))) == chain
