"""The whole game in `examples/`, which Vassal recorded."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

import vkit as api
from vkit.vassal.logs import Chat, audit_dice, read_log, tell

LOG = Path(__file__).resolve().parents[4] / "examples/rolling-ranch/three-players.vlog"

PENS = dict(zip("abcdefghi", (2, 3, 4, 4, 6, 5, 4, 4, 4), strict=True))
"""The number of spaces in each pen of sheet A."""
TABLE = {"chicken": [1, 3, 5, 8, 11, 15], "pig": [2, 4, 7, 10, 14, 18], "cow": [2, 5, 9, 13, 18, 23]}


def chat():
    commands = (command for step in read_log(LOG).steps for command in step.commands)
    return "\n".join(command.text for command in commands if isinstance(command, Chat))


def test_the_winners_score_is_what_the_chat_adds_up_to(vkit):
    """The referee reads no chat, and this uses neither the rules' code nor their figures."""
    said, pens = chat(), defaultdict(list)
    for mark, pen in re.findall(r"ann (?:rescues a|breeds a|builds) (\w+) in ([a-i])", said):
        pens[pen].append(mark)
    due = {"pens": 0, "warehouses": 0}
    for pen, marks in pens.items():
        animals = [mark for mark in marks if mark in TABLE]
        pure = len(marks) == PENS[pen] and len(set(animals)) == 1
        due["pens"] += TABLE[animals[0]][len(animals) - 1] if pure else len(animals)
        for store in (mark for mark in marks if mark.startswith("warehouse")):
            due["warehouses"] += PENS[pen] + 2 - len(re.findall(f"ann rescues .* with {store}", said))
    marks = [mark for pen in pens.values() for mark in pen]
    due["greenhouses"] = [0, 5, 12, 20][sum(mark.startswith("greenhouse") for mark in marks)]
    assert "ann reveals mission 19" in said  # 8 cows for 6 points, and 6 buildings for 7
    due["mission"] = 6 * (marks.count("cow") >= 8) + 7 * (sum(mark not in TABLE for mark in marks) >= 6)

    result = vkit("check", "--json", LOG)
    verdict = json.loads(result.stdout)
    assert (result.exit_code, verdict["findings"], verdict["notes"]) == (0, [], [])
    assert (verdict["finished"], verdict["winners"]) == (True, ["ann"])
    assert verdict["scores"]["ann"] == {**due, "total": sum(due.values())}
    assert sum(due.values()) == 103


def test_its_dice_can_be_audited():
    numbers = [int(n) for roll in re.findall(r"rolls blue (\d) .* yellow (\d)", chat()) for n in roll]
    counted = sum((Counter(tally.counts) for tally in audit_dice(tell(LOG))), Counter())
    assert counted == Counter(numbers) != Counter()


def test_its_transcript_is_the_same_game(tmp_path):
    api.transcribe(LOG, output=tmp_path / "ranch.game")
    typed = api.check(tmp_path / "ranch.game")
    assert (typed.findings, typed.state) == ((), api.check(LOG).state)


def test_knowing_the_missions_from_the_start_changes_nothing_at_the_end():
    informed = api.check(LOG, secrets=True)
    assert (informed.findings, informed.state) == ((), api.check(LOG).state)
