"""Damaged records and rules files give a verdict or an error with a place, and never a crash."""

import copy
import json
import os
from functools import cache
from random import Random

import pytest
import tomli_w

import vkit
from vkit.core import recording, records
from vkit.core.bots import RandomBot, playout

RUNS = int(os.environ.get("VKIT_FUZZ", "1"))  # more for a longer search
OPTIONS = {
    "war-of-kingdoms": {"map": "skirmish", "red": "wei", "blue": "wu"},
    "rolling-ranch": {"players": 'ann "Bo b"', "sheet": "B"},
}
CLAIMS = {
    "war-of-kingdoms": ["claim C3 strength 2", "claim red gold 3", "claim C4 red bows", "claim winner red"],
    "rolling-ranch": [
        "claim ann score 3",
        "claim ann a4 pig",
        "claim ann boxes barn1 wood",
        "given ann bred pig a",
    ],
}
ODD_WORDS = [
    "",
    "0",
    "-1",
    "11",
    "9" * 5000,
    "²",
    "٣",
    '"',
    '""',
    ":",
    "#",
    "\0",
    "\x1b[2J",
    "İ",
    "ß",
    "a0",
    "zz99",
]
ODD_VALUES = [
    0,
    1,
    -1,
    20,
    10**30,
    1.5,
    float("nan"),
    True,
    False,
    "",
    "x",
    "\0",
    "²",
    [],
    [[]],
    [""],
    {},
    {"": {}},
]
each_game = pytest.mark.parametrize("name", OPTIONS)


def random_play(first, seed, turns):
    bots = dict.fromkeys(first.game.players(first.setup), RandomBot())
    return list(playout(first.game, first.state, bots, seed, turns))


@cache
def specimens(name):
    """The lines of a record from the start, and of some that begin with a given position."""
    first = vkit.start(name, vkit.game(name).rulesets[-1], **OPTIONS[name])
    game, steps = first.game, random_play(first, 1, 14)
    lines = [game.format(first.setup, step.move, step.outcome) for step in steps]
    cuts = range(0, len(steps), len(steps) // 5)
    bodies = [lines[:60], *([*game.describe(steps[n].state), *lines[n + 1 : n + 25]] for n in cuts)]
    return [recording.text(game, first.setup, body).split("\n") for body in bodies]


def damaged(lines, extras, rng):
    lines, words = list(lines), " ".join([*lines, *extras]).split()
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(lines))
        line = lines[at].split(" ") if rng.random() < 0.8 else rng.choice([*extras, *lines[:5]]).split(" ")
        spot, new = rng.randrange(len(line)), rng.choice(ODD_WORDS if rng.random() < 0.3 else words)
        line[spot : spot + rng.choice((0, 1, 1, 9))] = [new][: rng.randint(0, 3)]
        lines[at : at + rng.randint(0, 2)] = [" ".join(line)]
    return "\n".join(lines)


@each_game
def test_damaged_records(name):
    rng, results = Random(0), set()
    for _ in range(1200 * RUNS):
        text = damaged(rng.choice(specimens(name)), CLAIMS[name], rng)
        try:
            verdict = records.judge(text, "a.game", keep_going=rng.random() < 0.5)
        except vkit.InputError as error:
            assert error.file == "a.game" and 1 <= error.line <= text.count("\n") + 1, text
            results.add("unreadable")
            continue
        json.dumps(verdict.to_json(explain=True))
        assert verdict.game.summary(verdict.state, explain=True)
        assert next(verdict.position.moves(), verdict.finished or not verdict.legal), text
        results.add(verdict.legal)
    assert results == {True, False, "unreadable"}


def damage(data, rng):
    """Replace, remove or rename one value, at any depth."""
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if data[key] and isinstance(data[key], dict | list) and rng.random() < 0.85:
        damage(data[key], rng)
    elif (kind := rng.random()) < 0.15:
        del data[key]
    elif kind < 0.25 and isinstance(data, dict):
        data[rng.choice(ODD_WORDS)] = data.pop(key)
    else:
        data[key] = copy.deepcopy(rng.choice(ODD_VALUES[:4] if kind < 0.6 else ODD_VALUES))


@each_game
def test_damaged_rules_files(name, tmp_path):
    """Rules that are accepted can be played, by the random bot and by the game's own."""
    rng, path, accepted = Random(0), tmp_path / "rules.toml", 0
    for number in range(100 * RUNS):
        data = copy.deepcopy(vkit.start(name).setup.rules.data)
        damage(data, rng)
        path.write_text(tomli_w.dumps({"extends": False, **data}), "utf-8")
        try:
            first = vkit.start(name, path, **OPTIONS[name])
        except vkit.InputError as error:
            assert error.file == str(path) or isinstance(error, vkit.core.OptionError), error
            continue
        players = first.game.players(first.setup)
        bots = dict(zip(players, (first.game.bots()["competent"](), RandomBot()), strict=True))
        assert list(playout(first.game, first.state, bots, number, 3))
        accepted += 1
    assert 5 < accepted < 95 * RUNS
