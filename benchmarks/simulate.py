"""Simulating War of Kingdoms, beside the first release, which is taken from the repository's history.

Each side is a fresh process that calls `simulate` for the same seed, with no executor. Only that call is
timed, after one other game has had everything imported. It is CPU time: for each game the best of
several rounds, in which the two take turns.
"""

import io
import subprocess
import sys
import tempfile
import zipfile
from itertools import pairwise
from pathlib import Path

RELEASE = "1f50f7f"
ROUNDS, GAMES = 5, 20
SIMULATE = f"""
import time
from vkit.lab import simulate

simulate("war-of-kingdoms", 1, seed=0)
times = [time.process_time()]
simulate("war-of-kingdoms", {GAMES}, seed=1, progress=lambda _: times.append(time.process_time()))
print(*times, time.process_time())
"""


def seconds(folder):
    """The time of each game, and of the report. Python looks in the folder before the installed vkit."""
    times = subprocess.check_output([sys.executable, "-c", SIMULATE], cwd=folder).split()
    return [ended - began for began, ended in pairwise(map(float, times))]


def main():
    archive = ["git", "archive", "--format=zip", RELEASE, "vkit", "rules"]
    try:
        packed = subprocess.check_output(archive, cwd=Path(__file__).parent.parent, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        print(f"Skipped: it needs git, and a clone that holds commit {RELEASE}.")
        return
    with tempfile.TemporaryDirectory() as release, tempfile.TemporaryDirectory() as empty:
        zipfile.ZipFile(io.BytesIO(packed)).extractall(release)
        rounds = [(seconds(release), seconds(empty)) for _ in range(ROUNDS)]
    then, now = (GAMES / sum(map(min, *side)) for side in zip(*rounds, strict=True))
    print(f"The release: {then:.1f} games a CPU second")
    print(f"Now: {now:.1f} games a CPU second, {now / then:.2f}x (goal 2x)")


if __name__ == "__main__":
    main()
