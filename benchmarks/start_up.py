"""How long vkit takes to start, beside python-chess and beside the libraries that it stands on.

Each figure is the median wall time of fresh processes, which take turns.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 21
VKIT = shutil.which("vkit", path=Path(sys.executable).parent)
GAMES = ("war-of-kingdoms", "rolling-ranch")


def python(code):
    return [sys.executable, "-c", code]


def milliseconds(commands, folder):
    times = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: statistics.median(found) for name, found in times.items()}


def main():
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES:
            simulate = [VKIT, "simulate", game, "--games", "1", "--seed", "1", "--save", game]
            subprocess.run(simulate, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        commands = {
            "vkit": python("import vkit"),
            "chess": python("import chess"),
            "floor": python("import click, attrs, lxml.etree"),
            **{game: [VKIT, "check", next(Path(folder, game).glob("*.game"))] for game in GAMES},
        }
        took = milliseconds(commands, folder)
    print(
        f"import vkit {took['vkit']:.0f} ms, import chess {took['chess']:.0f} ms:"
        f" {took['vkit'] / took['chess']:.2f}x the time (goal: within 1.5x)"
    )
    print(f"Python with click, attrs and lxml.etree imported: {took['floor']:.0f} ms")
    for game in GAMES:
        ratio = took[game] / took["floor"]
        print(f"vkit check, a whole game of {game}: {took[game]:.0f} ms, {ratio:.2f}x (goal: within 5x)")


if __name__ == "__main__":
    main()
