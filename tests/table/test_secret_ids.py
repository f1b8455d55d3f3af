"""A finding's id cannot be matched against those of guessed secrets."""

from pathlib import Path

import vkit as api

BY_EMAIL = Path(__file__).parents[1] / "promises/samples/1/logs/ranch-by-email"


def test_the_ids_of_a_save_cannot_be_reproduced_by_guessing_its_missions(tmp_path):
    position = api.start("rolling-ranch", players="ann bob").play("ann mission 7").play("bob mission 1")
    ids = []
    for name in ("real.vsav", "right-guess.vsav"):
        api.save(position, tmp_path / name)
        verdict = api.check(tmp_path / name, secrets=True)
        assert verdict.state == position.state
        ids.append({finding.digest for finding in verdict.findings})
    assert ids[0] and ids[0].isdisjoint(ids[1])


def test_the_same_logs_give_the_same_save_although_it_holds_a_secret(vkit, tmp_path):
    for name in ("a.vsav", "b.vsav"):
        assert vkit("save", *sorted(BY_EMAIL.iterdir())[:3], "-o", tmp_path / name).exit_code == 0
    assert (tmp_path / "a.vsav").read_bytes() == (tmp_path / "b.vsav").read_bytes()
    position = api.check(tmp_path / "a.vsav", secrets=True).position
    assert position.view(None) != position
