"""Game folders, bindings, rulings, locks and records, damaged at random, raise only vkit's own errors."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import vkit
from tests.games.test_fuzz import ODD_WORDS, RUNS
from vkit.vassal import source

SAMPLES = Path(__file__).parent / "promises" / "samples" / "2"
PUBLISHED = Path(__file__).parents[1] / "examples" / "published"
WORD = re.compile(r'"[^"\n]*"|[\w.+-]+')
ODD = [*ODD_WORDS, "1.5", "nan", "true", "[]", "[[]]", "{}", "[{}]", "null", '"\\u0000"', '"\\ud800"', "0000"]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def damaged(text, rng, start):
    """Replace a word or a quoted text, or else drop or repeat its line. The text before `start` is kept."""
    words = list(WORD.finditer(text, text.index(start)))
    begin, end = rng.choice(words).span()
    if rng.random() < 0.2:
        begin, end = text.rfind("\n", 0, begin) + 1, text.index("\n", end) + 1
        return text[:begin] + text[begin:end] * rng.choice((0, 2)) + text[end:]
    return text[:begin] + rng.choice(ODD if rng.random() < 0.4 else [word[0] for word in words]) + text[end:]


def fuzz(path, read, rounds, start=""):
    rng, text, results = Random(0), path.read_text("utf-8"), Counter()
    for _ in range(rounds * RUNS):
        path.write_text(damaged(text, rng, start), "utf-8")
        try:
            read()
        except vkit.InputError as error:
            assert error.file, error
            results["refused"] += 1
        else:
            results["read"] += 1
    assert results.keys() == {"read", "refused"}


def judge(path, **how):
    verdict = vkit.check(path, keep_going=True, **how)
    json.dumps(verdict.to_json(explain=True))
    assert verdict.game.summary(verdict.state, explain=True)


@pytest.fixture
def samples(tmp_path):
    for name in ("games", "records", "folders/locked"):
        shutil.copytree(SAMPLES / name, tmp_path / name)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "record", "rounds"),
    [
        ("games/ottery/game.toml", "hex-ruled", 25),
        ("games/ottery/terrain.csv", "hex-ruled", 12),
        ("games/ottery/hexsides.csv", "hex-ruled", 12),
        ("games/ottery/units.csv", "hex-ruled", 12),
        ("records/rulings.toml", "hex-ruled", 15),
        ("records/hex-ruled.game", "hex-ruled", 20),
        ("records/hex-whole.game", "hex-whole", 15),
        ("records/war-settled.game", "war-settled", 40),
        ("records/ranch-incidents.game", "ranch-incidents", 60),
    ],
)
def test_a_record_and_what_it_needs(samples, name, record, rounds):
    fuzz(samples / name, lambda: judge(samples / "records" / f"{record}.game"), rounds)


def test_a_lock(samples):
    folder = samples / "folders" / "locked"
    fuzz(folder / "pieces.lock", lambda: source.read(folder).package.write(samples / "a.vmod"), 8, "{")


def test_a_binding(tmp_path):
    game = shutil.copytree(PUBLISHED / "game", tmp_path / "game")
    with (game / "game.toml").open("a", encoding="utf-8") as file:
        file.write("whole_turns = true\nboxes = []\neliminated = { Step_Level = 3 }\n")
    log, module = PUBLISHED / "logs" / "001.vlog", PUBLISHED / "plain.vmod"
    fuzz(game / "game.toml", lambda: judge(log, game=game, module=module), 20, "[module]")
