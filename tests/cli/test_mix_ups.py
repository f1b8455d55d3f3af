"""A command that is given the wrong kind of thing says so, and names the way on."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
PUBLISHED, TURN = EXAMPLES / "published", EXAMPLES / "logs" / "turn-1.vlog"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (["check", TURN], "--game with --module judges a hex game"),
        (["replay", TURN, "-o", "a.html"], "`vkit replay --module`"),
        (["check", PUBLISHED / "logs", "--game", PUBLISHED / "game"], "give both --game and --module"),
        (["lint", PUBLISHED / "game"], "this is a game folder, and a module is needed here; `vkit build`"),
        (["draw", PUBLISHED / "game", "-o", "a.png"], "this is a game folder"),
    ],
)
def test_the_error_names_the_way_on(vkit, call, words):
    result = vkit(*call)
    assert (result.exit_code, words in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "call", [["draw", "MODULE", TURN, "-o", "a.png"], ["replay", TURN, "--module", "MODULE", "-o", "a.html"]]
)
def test_a_log_of_another_module_is_not_drawn_in_silence(vkit, call):
    def warnings(module):
        return vkit(*(module if word == "MODULE" else word for word in call)).stderr

    assert "turn-1.vlog: warning: made with Sample 1, but the module is Plain" in warnings(
        PUBLISHED / "plain.vmod"
    )
    assert "made with" not in warnings(TURN.with_name("sample.vmod"))


def test_an_unrelated_module_is_not_pulled_over_a_folder(vkit):
    def content():
        return {path: path.read_bytes() for path in Path("ford").rglob("*") if path.is_file()}

    assert vkit("new", "ford").stdout.startswith("Wrote the folder ford.")
    before = content()
    result = vkit("pull", "ford", PUBLISHED / "plain.vmod")
    assert (result.exit_code, content()) == (2, before)
    assert '"Plain" has another name, and lacks most' in result.stderr


def test_an_extension_alone_has_no_map_to_draw(vkit):
    from vkit.vassal import Extension

    Extension(module="Sample").write("more.vmdx")
    assert "an extension is drawn with its module" in vkit("draw", "more.vmdx", "-o", "a.png").stderr
