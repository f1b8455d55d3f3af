"""Three published games against their recorded games, which another engine judged."""

import csv
import json

import pytest

import vkit


def rows(shared, name, file, folder):
    """Each row of a table, with the position just before its line."""
    verdicts = {}
    with open(shared / "hex" / name / file, encoding="utf-8") as opened:
        for row in csv.DictReader(opened, delimiter="\t"):
            if row["game"] not in verdicts:
                verdicts[row["game"]] = vkit.check(folder / "games" / row["game"])
            yield row, verdicts[row["game"]].at(int(row["line"]) - 1)


@pytest.mark.parametrize("name", ["waterloo", "chickamauga", "kassala"])
def test_recorded_games_end_as_recorded(published, name):
    games = published(name) / "games"
    for file, expected in json.loads((games / "results.json").read_text("utf-8")).items():
        found = vkit.check(games / file).to_json()
        assert found["findings"] == [], file
        for position in (found["position"], expected["position"]):
            position.update(eliminated=sorted(position["eliminated"]), exited=sorted(position["exited"]))
        totals = {side: {"total": score["total"]} for side, score in found.get("scores", {}).items()}
        assert {key: {**found, "scores": totals}[key] for key in expected} == expected, file


@pytest.mark.parametrize("name", ["waterloo", "chickamauga"])
def test_near_misses_are_told_from_legal_lines(shared, published, name):
    tried = list(rows(shared, name, "near-misses.tsv", published(name)))
    wrong = [
        (row, why)
        for row, before in tried
        if bool(why := before.why(row["text"])) == (row["legal"] == "true")
    ]
    assert tried
    assert not wrong


@pytest.mark.parametrize("name", ["waterloo", "chickamauga"])
def test_units_reach_the_recorded_hexes(shared, published, name):
    tried = list(rows(shared, name, "reach.tsv", published(name)))
    assert tried
    for row, before in tried:
        moves = (move for move in before.legal_moves if move[1:3] == ("move", (row["unit"],)))
        empty = [move.hexes[0] for move in moves if not before.state.at(move.hexes[0])]
        assert empty == row["hexes"].split(), row
