"""Parsing and judging whole games, beside python-chess reading and validating PGN.

The records are the competent bots' games, and the chess games are seeded random legal play. Every time is CPU
time: the best of several rounds, in which all three take turns. The figures and the map of a ruleset are read
once, as python-chess builds its tables once; nothing of a game is kept for the next game or round.

In process, each game is a text in memory. Through the command, a fresh `vkit check --jobs 1` reads a folder
of copies of those records, 200,000 lines of play in all, and prints each verdict. A fresh Python reads as
many plies from one PGN file, and prints each result. The goal is for the whole processes, with start-up
counted on both sides. The second ratio takes off the time of the same processes on a single game.
"""

import io
import math
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from itertools import cycle
from pathlib import Path
from random import Random

import chess
import chess.pgn

import vkit
from vkit.core import recording, records
from vkit.core.bots import playout

ROUNDS, COMMAND_ROUNDS = 15, 5
GAMES = 8
LINES = 200_000
WAR, RANCH = "war-of-kingdoms", "rolling-ranch"
PEER = "python-chess"
READ_PGN = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as file:
    while game := chess.pgn.read_game(file):
        assert not game.errors
        print(game.headers["Result"])
"""


def record(name, seed, **options):
    """A game of the best bot against itself, and how many lines of play it has."""
    game = vkit.game(name)
    setup = game.setup(**game.complete(game.setup(**options).rules, options, Random(seed)))
    make = next(iter(game.bots().values()))
    steps = playout(game, game.start(setup), {player: make() for player in game.players(setup)}, seed, 100)
    lines = [game.format(setup, step.move, step.outcome) for step in steps]
    return recording.text(game, setup, lines), len(lines)


def pgn(seed):
    rng, board = Random(seed), chess.Board()
    while board.ply() < 80 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return str(chess.pgn.Game.from_board(board)), board.ply()


def judge(text):
    assert records.judge(text).legal


def read_pgn(text):
    assert not chess.pgn.read_game(io.StringIO(text)).errors


def seconds(work, text):
    began = time.process_time()
    work(text)
    return time.process_time() - began


def race(corpora, rounds):
    """Lines a second for each corpus of ours, and python-chess's rate, which is printed."""
    best = {name: [math.inf] * len(games) for name, (_, games) in corpora.items()}
    for _ in range(rounds):
        for name, (work, games) in corpora.items():
            best[name] = [
                min(old, seconds(work, text)) for old, (text, _) in zip(best[name], games, strict=True)
            ]
    rates = {
        name: sum(length for _, length in games) / sum(best[name]) for name, (_, games) in corpora.items()
    }
    peer = rates.pop(PEER)
    print(f"python-chess {chess.__version__}: {peer:,.0f} plies a second")
    return rates, peer


def process_seconds(command):
    """The CPU time of a fresh process, in user code and in the system."""
    began = os.times()
    subprocess.run(command, stdout=subprocess.PIPE, check=True)
    ended = os.times()
    return ended.children_user + ended.children_system - began.children_user - began.children_system


def job(name, games, lines, path):
    """Write games until they have so many lines. Gives the command that reads them, and their lines."""
    texts, total = [], 0
    for text, length in cycle(games):
        texts.append(text)
        if (total := total + length) >= lines:
            break
    if name == PEER:
        path.write_text("\n\n".join(texts), encoding="utf-8")
        return [sys.executable, "-c", READ_PGN, path], total
    path.mkdir()
    for number, text in enumerate(texts):
        (path / f"{number}.game").write_text(text, encoding="utf-8")
    return [sys.executable, "-m", "vkit", "check", "--jobs", "1", path], total


def commands(corpora):
    with tempfile.TemporaryDirectory() as folder:
        jobs = {
            (name, size): job(name, games, size, Path(folder, f"{name}-{size}"))
            for name, (_, games) in corpora.items()
            for size in (1, LINES)
        }
        rounds = [{key: process_seconds(jobs[key][0]) for key in jobs} for _ in range(COMMAND_ROUNDS)]
    best = {key: min(times[key] for times in rounds) for key in jobs}
    whole = {name: jobs[name, LINES][1] / best[name, LINES] for name in corpora}
    started = {
        name: (jobs[name, LINES][1] - jobs[name, 1][1]) / (best[name, LINES] - best[name, 1])
        for name in corpora
    }
    print(f"python-chess, a whole process: {whole[PEER]:,.0f} plies a second")
    for name in (WAR, RANCH):
        print(
            f"{name}, through the command: {whole[name]:,.0f} lines a second,"
            f" {whole[name] / whole[PEER]:.2f}x (goal 2x, aiming at 3x);"
            f" without start-up {started[name] / started[PEER]:.2f}x"
        )


def speeds():
    corpora = {
        PEER: (read_pgn, [pgn(seed) for seed in range(8 * GAMES)]),
        WAR: (judge, [record(WAR, seed) for seed in range(GAMES)]),
        RANCH: (judge, [record(RANCH, seed, players="ann bob cy dee") for seed in range(4 * GAMES)]),
    }
    rates, peer = race(corpora, ROUNDS)
    for name, rate in rates.items():
        print(f"{name}, in process: {rate:,.0f} lines a second, {rate / peer:.2f}x")
    if os.name == "nt":
        print("The command is not timed: Windows does not give the CPU time of a child process.")
    else:
        commands(corpora)


def patrol(turns, columns=18, rows=12):
    """A record in which ten units a side march to and fro."""
    lines = [f"game: {WAR}", f"map: blank {columns}x{rows}"]
    lanes = {"red": "AD", "blue": "KH"}
    lines += (f"given {lanes[side][0]}{row} {side} spears 3/2/1/2" for side in lanes for row in range(1, 11))
    for turn in range(turns):
        for side, lane in lanes.items():
            lines += (f"{side} move {lane[turn % 2]}{row} {lane[1 - turn % 2]}{row}" for row in range(1, 11))
            lines.append(f"{side} end")
    return "\n".join(lines)


def cost(texts):
    """The time and the peak memory of judging a text. Each is on another map, so none is prepared."""
    *timed, weighed = texts
    spent = min(seconds(judge, text) for text in timed)
    tracemalloc.start()
    judge(weighed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return spent, peak


def growth():
    sizes = {
        "record": [[patrol(turns, 18, 12 + n) for n in range(4)] for turns in (30, 300)],
        "map": [[patrol(30, columns, rows + n) for n in range(4)] for columns, rows in ((19, 12), (57, 43))],
    }
    for name, (usual, tenfold) in sizes.items():
        (time_1, memory_1), (time_10, memory_10) = cost(usual), cost(tenfold)
        print(f"10x the {name}: {time_10 / time_1:.1f}x the time, {memory_10 / memory_1:.1f}x the memory")


def main():
    speeds()
    growth()


if __name__ == "__main__":
    main()
