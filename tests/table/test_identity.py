"""A log names its game, layout and rules. These are copies of a recorded log with another identity."""

import base64
import json

import pytest

import vkit
from vkit.vassal import logs


@pytest.fixture
def changed(noughts, tmp_path):
    log = logs.read_log(noughts / "game.vlog")

    def write(name="a.vlog", *, setup=None, steps=(), **properties):
        table = logs.Table(log.opening)
        document = json.loads(base64.b64decode(table.properties["vkitSetup"])) | (setup or {})
        table.properties["vkitSetup"] = base64.b64encode(json.dumps(document).encode()).decode()
        table.properties.update(properties)
        logs.write_save(
            tmp_path / name, table.position(), log.metadata, [*steps, *(s.commands for s in log.steps)]
        )
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"vkitGame": ""}, 'the module "Noughts and Crosses", which vkit did not build.*vkit log'),
        ({"vkitGame": "chess"}, 'not installed here: unknown game "chess"'),
        ({"vkitLayout": "2"}, 'unknown version of the Noughts and Crosses module, layout "2"'),
        ({"vkitSetup": "e30"}, "damaged"),
        ({"setup": {"rules": "future"}}, '"future" is an unknown ruleset'),
        ({"setup": {"figures": {"size": 3, "line": 2}}}, "called classic, but differ .* at line"),
        ({"setup": {"custom": True, "figures": {"size": None}}}, "size: expected a whole number"),
        ({"setup": {"options": {"map": "x"}}}, "unknown option"),
    ],
)
def test_a_log_that_cannot_be_judged_is_named_for_what_it_is(changed, change, cause):
    with pytest.raises(vkit.InputError, match=f"a.vlog: .*{cause}"):
        vkit.check(changed(**change))


def test_a_users_rules_are_judged_by_transcribed_with_and_insisted_on(changed, tmp_path):
    log = changed(setup={"rules": "short.toml", "custom": True, "figures": {"size": 3, "line": 2}})
    verdict = vkit.check(log)
    assert [finding.rule for finding in verdict.findings] == ["N2.1"]
    assert "short.toml" in verdict.notes[0]
    vkit.transcribe(log, output=tmp_path / "a.game")
    assert vkit.check(tmp_path / "a.game").state == verdict.state
    assert [(f.rule, f.step) for f in vkit.check(log, rules="classic").findings] == [("rules", 0)]


def test_logs_of_two_games_are_no_chain(changed):
    with pytest.raises(vkit.InputError, match=r"b.vlog: .* game ids differ"):
        vkit.check(changed(), changed("b.vlog", vkitId="g1-2"))


def test_changing_the_identity_during_play_is_found(changed):
    verdict = vkit.check(changed(steps=[[logs.SetProperty("vkitId", "g1-2", "old")]]))
    assert [(finding.rule, finding.step) for finding in verdict.findings] == [("edit", 1)]


def test_a_module_carries_its_rules_files_name_without_the_folders(noughts, tmp_path):
    from vkit.vassal.components import GlobalProperty

    (tmp_path / "big.toml").write_text("size = 4", "utf-8")
    packed = vkit.build("noughts", tmp_path / "big.toml").find(GlobalProperty, "vkitSetup").value
    assert json.loads(base64.b64decode(packed))["rules"] == "big.toml"
