"""A log and its transcript get the same verdict."""

from pathlib import Path

import pytest

import vkit

ROOT = Path(__file__).parents[2]
UNREADABLE = ("later-layout", "later-ruleset")
LOGS = [
    log
    for pattern in (
        "tests/games/**/*.vlog",
        "examples/war-of-kingdoms/*.vlog",
        "examples/rolling-ranch/*.vlog",
    )
    for log in sorted(ROOT.glob(pattern))
    if log.stem not in UNREADABLE
]
WAR, RANCH = (sorted(ROOT.glob(f"tests/games/{game}/table/*/email/*")) for game in ("war*", "rolling*"))
GAMES = [
    *([log] for log in LOGS),
    *([folder] for folder in sorted({log.parent for log in LOGS if log.parts[-4] == "table"})),
    *([*logs[:gone], *logs[gone + 1 :]] for logs in (WAR, RANCH) for gone in range(1, len(logs) - 1)),
    [*WAR[:5], WAR[0].parents[1] / "6-changed.vlog"],
    [*RANCH[:2], RANCH[0].parents[1] / "3-ann-changed.vlog"],
]


def summary(verdict):
    findings = [(finding.rule, finding.severity, finding.message) for finding in verdict.findings]
    return findings, verdict.game.describe(verdict.state), len(verdict.history)


@pytest.mark.parametrize("logs", GAMES, ids=lambda logs: "+".join(log.stem for log in logs))
def test_a_transcript_gets_the_findings_and_the_position_of_its_logs(logs, tmp_path):
    text = vkit.transcribe(*logs, output=(record := tmp_path / "game.game"))
    assert "pw-" not in text  # every password begins so
    for keep_going in (True, False):
        played = vkit.check(*logs, keep_going=keep_going)
        assert summary(vkit.check(record, keep_going=keep_going)) == summary(played)
        if played.legal:
            break
