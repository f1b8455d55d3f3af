"""Judging the logs of a module with no automation: a turn of Waterloo, and a battle made to be hard.

The games are the bot's, written as logs with people's habits by the tests' own player. Times are CPU time.
Waterloo needs its map and roster: VKIT_SHARED names a folder that has them in `hex/waterloo`.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

import vkit
from tests.games.hex_and_counter import habits

GAMES = 5


def judged(top, figures, gestures, name):
    module = habits.plain_module(figures)
    module.write(top / "plain.vmod")
    habits.record(figures, module, gestures, top / name)
    start = time.process_time()
    verdict = vkit.check(top / name, game=top / "game", module=top / "plain.vmod", keep_going=True)
    return verdict, time.process_time() - start


def waterloo(top):
    source = Path(os.environ.get("VKIT_SHARED", top), "hex", "waterloo")
    if not source.exists():
        print("Waterloo: skipped, for want of its map and roster")
        return
    position, times = habits.bound(top / "game", "waterloo", source), []
    for seed in range(1, GAMES + 1):
        gestures, end, _ = habits.script(position, seed)
        verdict, seconds = judged(top, position.setup.figures, gestures, str(seed))
        assert verdict.legal and verdict.finished
        times.append(seconds / end.turn)
    print(f"A game turn of Waterloo: {statistics.mean(times):.2f} s, {max(times):.2f} s in the slowest game")


def melee(top):
    figures, gestures = habits.melee(top / "game")
    verdict, seconds = judged(top, figures, gestures, "logs")
    print(f"The crafted battle: {', '.join(one.severity for one in verdict.findings)} after {seconds:.1f} s")


if __name__ == "__main__":
    for benchmark in (waterloo, melee):
        with tempfile.TemporaryDirectory() as scratch:
            benchmark(Path(scratch))
