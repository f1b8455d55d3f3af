"""The tiny example game in the real engine, and with it what vkit does for every game's module."""

import pytest

import vkit

SQUARES = {f"{c}{r}": (100 * x + 50, 100 * r - 50) for x, c in enumerate("ABC") for r in (1, 2, 3)}


@pytest.fixture(scope="module")
def engine(vassal, noughts, tmp_path_factory):
    path = tmp_path_factory.mktemp("noughts") / "noughts.vmod"
    vkit.build("noughts").write(path)
    return vassal(path)


def mark(engine, *lines):
    for line in lines:
        player, square = line.split()
        x, y = SQUARES[square]
        engine.sit(player, player)
        engine.place(player, x + 9, y - 7)


def record(engine, path):
    """The game of `examples/noughts/game.vlog`."""
    engine.new_game("x", "x")
    engine.begin_log(path)
    mark(engine, "x B2", "o B1", "x A1", "o C3", "x A3", "o A2", "x C1")
    engine.end_log()


def test_a_whole_game_is_judged(engine, tmp_path):
    record(engine, tmp_path / "game.vlog")
    verdict = vkit.check(tmp_path / "game.vlog")
    assert (verdict.findings, verdict.notes, verdict.winners) == ((), (), ("x",))


def test_each_new_game_draws_an_id_and_a_loaded_one_keeps_it(engine, tmp_path):
    engine.new_game("x", "x")
    first = engine.properties("vkitId")["vkitId"]
    engine.save(tmp_path / "a.vsav")
    engine.new_game("x", "x")
    assert engine.properties("vkitId")["vkitId"] not in ("", first)
    engine.load(tmp_path / "a.vsav", "o", "o")
    assert engine.properties("vkitId")["vkitId"] == first != ""


def test_play_resumes_from_a_written_save(engine, tmp_path):
    vkit.save(vkit.start("noughts").play("x A1").play("o B1").play("x A2"), tmp_path / "a.vsav")
    engine.load(tmp_path / "a.vsav", "o", "o")
    assert engine.properties("vkitId")["vkitId"]
    engine.begin_log(tmp_path / "rest.vlog")
    mark(engine, "o B2", "x A3")
    engine.end_log()
    verdict = vkit.check(tmp_path / "rest.vlog")
    assert (verdict.findings, verdict.winners, len(verdict.history)) == ((), ("x",), 2)
    assert "could not be checked" in verdict.notes[0]
