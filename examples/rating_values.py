"""What a point of each rating is worth in War of Kingdoms: `python rating_values.py [GAMES [JOBS]]`.

Two copies of the Wei roster fight each other, in either seat. Every unit of one has a point more of a rating.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import vkit
from vkit.lab import simulate

GAME = "war-of-kingdoms"
RATINGS = ("ATK", "WAR", "INT", "CHA")


def rules_file(raised):
    """The text of a rules file whose only factions are `usual` and `better`."""
    roster = vkit.start(GAME).setup.rules.data["factions"]["wei"]
    lines = ['remove = ["factions.wei", "factions.shu", "factions.wu"]']
    for faction, rating in (("usual", None), ("better", raised)):
        lines.append(f"[factions.{faction}]")
        for number, unit in enumerate(roster.values(), 1):
            kind, ratings = unit.split()
            values = (int(n) + (name == rating) for name, n in zip(RATINGS, ratings.split("/"), strict=True))
            lines.append(f'{faction}-{number} = "{kind} {"/".join(map(str, values))}"')
    return "\n".join(lines)


def main(games=500, jobs=None):
    with TemporaryDirectory() as folder, ProcessPoolExecutor(jobs) as executor:
        for rating in RATINGS:
            rules = Path(folder, f"{rating}.toml")
            rules.write_text(rules_file(rating), encoding="utf-8")
            results = simulate(GAME, games, rules=rules, executor=executor).results
            wins = results.tables["Wins by faction"]["better"]["wins"]
            share = f"{wins.value:.1%} [{wins.low:.1%}, {wins.high:.1%}]"
            print(f"+1 {rating} wins {share} of {results.finished} finished games", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
