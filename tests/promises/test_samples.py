"""What users stored with a release opens whole. Each folder of `samples/` holds files as they were released.

`VKIT_RECORD=1` writes what a new sample must give, and never rewrites that of an old one.
"""

import io
import json
import os
import shutil
from pathlib import Path

import pytest

import vkit
from tests.vassal.source.helpers import built, entries, meaning

SAMPLES = Path(__file__).parent / "samples"
GAMES = ("war-of-kingdoms", "rolling-ranch")
OVERLOOKED = {"war-by-email": [["chain", "warning", None, 7]]}
"""What the release missed. Vassal wrote that step in part, so a replay loses two hits and a draw."""


def each(*patterns):
    paths = sorted(path for pattern in patterns for path in SAMPLES.glob(f"*/{pattern}"))
    assert paths, patterns
    return pytest.mark.parametrize("sample", paths, ids=lambda path: path.relative_to(SAMPLES).as_posix())


def released(path, current):
    if os.environ.get("VKIT_RECORD") and not path.exists():
        path.write_text(json.dumps(current, indent=1, ensure_ascii=False) + "\n", "utf-8", newline="\n")
    return json.loads(path.read_text("utf-8"))


def judged(sample):
    if sample.parent.name == "bindings":
        return vkit.check(sample / "logs", game=sample / "game", module=sample / "plain.vmod")
    return vkit.check(*sorted(sample.glob("*.v*")) or [sample])


@each("records/*.game", "logs/*", "bindings/*")
def test_a_stored_game_gets_the_verdict_that_it_got(sample):
    verdict = judged(sample)
    current = {
        "findings": [[one.rule, one.severity, one.line, one.step] for one in verdict.findings],
        "moves": len(verdict.history),
        "winners": list(verdict.winners),
        "position": verdict.position.record().partition("\n\n")[2].splitlines(),
        "scores": {name: score["total"] for name, score in verdict.to_json().get("scores", {}).items()},
        "rulings": [one.why for one in verdict.findings if one.why],
        "people": verdict.people,
        "chat": [[said.speaker, said.text, said.played] for said in verdict.chat],
    }
    due = released(SAMPLES / sample.parts[-3] / "verdicts" / f"{sample.stem}.json", current)
    due["findings"] += OVERLOOKED.get(sample.stem, [])
    assert {key: current[key] for key in due} == due  # earlier verdicts had fewer parts


def test_a_stored_game_folder_is_the_game_that_the_logs_of_its_module_carry():
    carried = vkit.check(SAMPLES / "2/logs/hex-by-email").setup.rules
    assert vkit.game(SAMPLES / "2/games/ottery").setup().rules.data == carried.data


def test_a_rulesets_figures_never_change_under_its_name():
    current = {f"{game}.{name}": (game, name) for game in GAMES for name in vkit.game(game).rulesets}
    assert {path.stem for path in SAMPLES.glob("rulesets/*.json")} <= current.keys()
    for stem, (game, name) in current.items():
        data = vkit.game(game).setup(name).rules.data
        assert data == released(SAMPLES / "rulesets" / f"{stem}.json", data)


@each("folders/*/module.toml")
def test_a_stored_source_folder_builds_the_module_that_it_built(sample, tmp_path):
    """The folder `unpacked` uses every field, and relies on each trait's defaults.

    In `locked` a row was renamed, so only `pieces.lock` knows its ids.
    """
    folder = shutil.copytree(sample.parent, tmp_path / "folder")  # a build may write `pieces.lock`
    assert contents(built(folder)) == contents(sample.parent.with_suffix(".vmod"))


def contents(module):
    """A set-up is unzipped too, since its bytes depend on the version of zlib."""
    return {
        name: entries(io.BytesIO(data)) if name.endswith(".vsav") else data
        for name, data in meaning(module).items()
    }
