"""Judging hex-and-counter games, beside python-chess, and how the cost grows with the map and the armies.

The records are the bot's games against itself, timed as in `judge.py`: each round reads the folder's files
again, but its figures are worked out once. Waterloo and Chickamauga need their maps and rosters, which are
not
ours: VKIT_SHARED names a folder that has them in `hex/waterloo` and `hex/chickamauga`.
"""

import csv
import os
import shutil
import tempfile
import tracemalloc
from pathlib import Path

from judge import judge, pgn, race, read_pgn, record, seconds

from vkit.base.files import data_path

ROUNDS = 7
GAMES = 3
LARGE = ("waterloo", "chickamauga")


def folders(scratch):
    yield from ("kassala", "hex-and-counter")
    for name in LARGE:
        if tables := list(Path(os.environ.get("VKIT_SHARED", scratch), "hex", name).glob("*.csv")):
            folder = shutil.copytree(data_path("rules", name), scratch / name)
            for path in tables:
                shutil.copyfile(path, folder / path.name)
            yield folder
        else:
            print(f"{name}: skipped, for want of its map and roster")


def speeds(scratch):
    corpora = {
        Path(game).name: (judge, [record(game, seed) for seed in range(GAMES)]) for game in folders(scratch)
    }
    corpora["python-chess"] = read_pgn, [pgn(seed) for seed in range(32)]
    rates, peer = race(corpora, ROUNDS)
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} lines a second, {rate / peer:.2f}x{' (goal 0.2x)' * (name in LARGE)}")


def front(folder, pairs):
    """A record in which pairs of units, each with 24 hexes to itself, close, fight and part in every turn."""
    shutil.copytree(data_path("rules", "waterloo"), folder)
    corners = [(6 * (n % 15) + 1, 4 * (n // 15) + 1) for n in range(pairs)]

    def at(corner, column, row=1):
        return f"{corner[0] + column:02}{corner[1] + row:02}"

    tables = {
        "terrain": [("hex", "terrain")]
        + [(at(c, x, y), "clear") for c in corners for x in range(6) for y in range(4)],
        "hexsides": [("from", "to", "feature")],
        "units": [("id", "side", "type", "attack", "defence", "move", "hex")],
    }
    for n, corner in enumerate(corners):
        tables["units"] += [(f"f{n}", "french", "infantry", 4, 4, 4, at(corner, 1))]
        tables["units"] += [(f"a{n}", "allied", "infantry", 4, 4, 4, at(corner, 4))]
    for name, rows in tables.items():
        with open(folder / f"{name}.csv", "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    turn = [f"french move f{n} {at(corner, 3)}" for n, corner in enumerate(corners)] + ["french end"]
    for n, corner in enumerate(corners):
        turn += [f"french attack f{n} vs a{n} roll 6", f"allied retreat f{n} {at(corner, 2)}"]
    return "\n".join([f"game: {folder}", *[*turn, "french end", "allied end", "allied end"] * 10])


def growth(scratch):
    """Each record has a folder of its own, so reading the folder is part of the cost."""
    costs = []
    for pairs in (30, 300):
        *timed, weighed = (front(scratch / f"front-{pairs}-{n}", pairs) for n in range(4))
        spent = min(seconds(judge, text) for text in timed)
        tracemalloc.start()
        judge(weighed)
        costs.append((spent, tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    (time_1, memory_1), (time_10, memory_10) = costs
    print(
        f"10x the hexes, units and lines: {time_10 / time_1:.1f}x the time, "
        f"{memory_10 / memory_1:.1f}x the memory"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        speeds(Path(name))
        growth(Path(name))
