"""The page of `vkit terrain`, in Chromium and in Firefox."""

import tomllib
from contextlib import ExitStack

import pytest

from tests.browsers import BROWSERS, Missing
from tests.games.hex_and_counter.drafted import HEXES, LAKE, WOODS, centre, fill_in, published, rows
from vkit.core import registry

# Catches what the page hands to the browser as a download.
CATCH = """(HTMLAnchorElement.prototype.click = function () { window.saved = [this.download, window.blob]; },
  URL.createObjectURL = (blob) => ((window.blob = blob), "blob:caught"), 0)"""


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    with ExitStack() as stack:
        try:
            yield stack.enter_context(BROWSERS[request.param]())
        except Missing as reason:
            pytest.skip(str(reason))


class Editor:
    def __init__(self, tab, folder):
        self.tab, self.folder = tab, folder
        self.open()
        tab.run("localStorage.clear()")
        self.open()

    def open(self):
        self.tab.open((self.folder / "terrain.html").as_uri(), 1366, 700)
        self.tab.until("document.querySelector('#saves button') !== null")
        self.tab.run(CATCH)

    def on_screen(self, point):
        box = self.tab.box("canvas")
        scale = 0.98 * min(box["width"] / 510, box["height"] / 395)
        across, down = (point[0] - 255) * scale, (point[1] - 197.5) * scale
        return round(box["x"] + box["width"] / 2 + across), round(box["y"] + box["height"] / 2 + down)

    def stroke(self, *places):
        self.tab.drag([self.on_screen(centre(at) if isinstance(at, str) else at) for at in places])

    def press(self, label):
        self.tab.click("button", label)

    def paint(self, brush, *hexes):
        self.press(brush)
        for at in hexes:
            self.stroke(at)

    def type(self, selector, text):
        self.tab.run(f"(node => (node.focus(), node.select()))(document.querySelector({selector!r}))")
        for key in (*text, "Enter"):
            self.tab.press(key)

    def save(self, name):
        self.press(f"Save {name}")
        called, text = self.tab.run("saved[1].text().then((text) => [saved[0], text])")
        (self.folder / called).write_text(text, "utf-8")
        return tomllib.loads(text) if name.endswith(".toml") else rows(text)

    def terrain(self):
        return {row["hex"]: row["terrain"] for row in self.save("terrain.csv")}


@pytest.fixture
def editor(browser, vkit, tmp_path):
    def start(**how):
        module, folder = published(tmp_path / "one.vmod", **how), tmp_path / "game"
        assert vkit("new", "--hex", folder, "--from", module).exit_code == 0
        assert vkit("terrain", folder).exit_code == 0
        return Editor(browser, folder)

    browser.problems.clear()
    yield start
    assert browser.problems == []


def test_from_a_few_hexes_to_a_game_that_vkit_reads(editor):
    page = editor()
    page.press("2. Hexes")
    page.paint("clear", "0101")
    page.paint("woods", "0102")
    page.type("#new-terrain input", "lake")
    page.stroke("0303")
    page.press("Suggest")
    assert set(page.terrain().values()) == {"clear", "woods", "lake", "?"}, (
        "nothing counts until it is accepted"
    )
    page.press("Accept 37")
    page.paint("off the map", "0805")
    assert page.terrain() == {
        at: "woods" if at in WOODS else "lake" if at in LAKE else "clear" for at in HEXES if at != "0805"
    }

    page.press("3. Sides")
    page.press("road")
    page.stroke("0101", "0104")
    (x, y), (_, below) = centre("0602"), centre("0603")
    page.paint("river", (x, (y + below) // 2 - 6))
    page.tab.run("document.querySelector('select').value = 'one'")
    page.type("#new-feature input", "cliff")
    page.stroke((x, (y + below) // 2 + 6))
    page.save("hexsides.csv")
    page.save("game.toml")
    fill_in(page.folder)
    board = registry.load(page.folder).setup().figures.board
    assert [board.between(a, b) for a, b in (("0101", "0102"), ("0104", "0103"))] == [{"road"}] * 2
    assert (board.between("0602", "0603"), board.between("0603", "0602")) == ({"river"}, {"river", "cliff"})


def test_a_stroke_is_undone_whole_and_work_survives_closing_the_page(editor):
    page = editor()

    def painted():
        return {at for at, terrain in page.terrain().items() if terrain != "?"}

    page.press("2. Hexes")
    page.paint("hills", "0505")
    page.stroke("0101", "0103")
    page.press("Undo")
    assert painted() == {"0505"}
    page.tab.press("Control", "y")
    page.open()
    assert painted() == {"0505", "0101", "0102", "0103"}
    assert "36 hexes are not painted" in page.tab.text("#problem")


def test_a_map_with_no_grid_is_aligned_by_two_hexes(editor):
    page = editor(grid=False)
    first, last = tomllib.loads((page.folder / "game.toml").read_text("utf-8"))["map"]["centres"].values()
    page.stroke(first, centre("0101"))
    page.stroke(last, centre("0805"))
    page.type("[aria-label='Name of hex B']", "0105")
    assert "differ in both" in page.tab.text("#problem")
    page.type("[aria-label='Name of hex B']", "0805")
    settings = page.save("game.toml")
    assert settings["map"]["centres"] == settings["module"]["centres"]
    assert settings["map"]["centres"] == {at: pytest.approx(centre(at), abs=1) for at in ("0101", "0805")}
    assert set(page.terrain()) >= set(HEXES)
    assert [row["hex"] for row in page.save("units.csv")] == ["0202", "0202", "0704"]
