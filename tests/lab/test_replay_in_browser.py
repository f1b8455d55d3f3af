"""The replay page in Chromium and in Firefox, at the sizes of a small laptop and of a phone."""

import io
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

import vkit
from tests.browsers import BROWSERS, Missing
from tests.engine.pictures import disagreeing
from tests.pictures import SKIRMISH, judged, random_record
from tests.vassal.drawing.sample import gallery, new_module, piece, pixels, stack, table_of
from tests.vassal.logs.sample import (
    ANN,
    BOARD,
    add,
    game_module,
    map_of,
    node,
    roll,
    write_log,
    write_module,
)
from vkit.lab import replay_html, replay_logs_html
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.drawing import Snapshot
from vkit.vassal.logs import Add, Chat, Move, SetProperty
from vkit.vassal.state import Catalogue

LAPTOP, PHONE = (1366, 650), (360, 640)
SLIPS = Path(__file__).parents[1] / "games/war_of_kingdoms/table/logs/three-slips.vlog"
MARCH = """game: war-of-kingdoms
given B2 red cavalry 2/2/2/2
given Q11 blue pikes 2/2/2/2
red move B2 B3
red end
blue move Q11 Q10
blue end
red move B3 E3
"""


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    with ExitStack() as stack:
        try:
            tab = stack.enter_context(BROWSERS[request.param]())
        except Missing as reason:
            pytest.skip(str(reason))
        yield tab


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page, or a record's. It must log no error, and ask for no other file."""

    def visit(text, address="", size=LAPTOP):
        file = tmp_path / "replay.html"
        file.write_bytes((text if text.startswith("<") else replay_html(judged(text))).encode("utf-8"))
        browser.open(file.as_uri() + address, *size)
        return browser

    browser.problems.clear()
    yield visit
    assert not browser.problems


def step(tab):
    return int(tab.text("#link").split()[1])


def board(tab):
    return tab.each("#sprites", "(n) => n.innerHTML")[0]


def on_screen(tab, x, y):
    """Where a point of the map is."""
    box, width = tab.box("#board"), tab.each("#board", "(n) => n.viewBox.baseVal.width")[0]
    return round(box["x"] + x * box["width"] / width), round(box["y"] + y * box["width"] / width)


def shown(tab, x, y, width, height):
    """What the screen shows of a part of the map."""
    tab.until("document.getElementById('board').ariaBusy === 'false'")
    corners = (*on_screen(tab, x, y), *on_screen(tab, x + width, y + height))
    return Image.open(io.BytesIO(tab.screenshot())).convert("RGB").crop(corners)


def test_keys_buttons_and_the_slider_step_through_the_game(visit):
    tab = visit(SKIRMISH, "#step=0")
    start = board(tab)
    tab.press("ArrowRight")
    assert tab.text("#line").startswith("red charge C3 D3")
    assert board(tab) != start
    tab.until("location.hash === '#step=1'")
    tab.press("PageDown")
    assert tab.text("#link") == "Step 3 of 4"
    tab.click("#slider")
    assert tab.text("#line") == "red end"
    tab.click("#roll-back")
    assert step(tab) == 1
    tab.press("End")
    tab.click("#tab-charts")
    assert "red 4" in tab.text(".legend")
    tab.press("Home")
    assert board(tab) == start
    tab.click("#play")
    tab.until("document.getElementById('line').textContent !== 'Start'")


@pytest.mark.parametrize("address", ["#step=1", "#step=1.", "#step=1),"])
def test_a_link_opens_a_combat_with_its_dice_and_thresholds(visit, address):
    tab = visit(SKIRMISH, address)
    assert tab.texts("#told .die.hit") == ["1", "7", "3"]
    assert len(tab.texts("#told .die.miss")) == 7
    assert "Threshold 7: ATK 3 + WAR 2" in tab.text("#told")
    assert "Threshold 3: WAR 3" in tab.text("#told")


def test_no_combat_of_a_whole_game_is_cut_off_on_a_laptop(visit):
    log = Path(__file__).parents[2] / "examples/war-of-kingdoms/whole-game.vlog"
    tab = visit(replay_html(vkit.check(log)))
    overflows = tab.run("""(() => {
      const [now, next, found] = [document.getElementById("now"), document.getElementById("roll-next"), []];
      while (!next.disabled) {
        next.click();
        found.push(now.scrollHeight - now.clientHeight);
      }
      return found;
    })()""")
    assert len(overflows) > 100 and max(overflows) <= 1
    tab.press("End")
    assert tab.text(".result") == "The game is over: won by Bob (blue)."


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_findings_and_what_was_not_checked_are_in_sight(visit, size):
    tab = visit(replay_html(vkit.check(SLIPS, keep_going=True)), size=size)
    assert "could not be checked" in tab.text("#notes summary") and tab.in_sight("#notes summary")
    assert tab.text("#line") == "red move D3 J2"  # an illegal game opens at its fault
    assert tab.each("#stage", "(n) => n.className") == ["refused"]
    assert tab.text("#told blockquote").startswith("The rule, which small.toml may change: Cavalry has 6")
    tab.click("#finding-next", finger=size == PHONE)
    assert tab.text("#line") == "" and "blue gold 1" in tab.text("#told")
    assert tab.in_sight("#told .finding b")
    tab.click("#tab-findings")
    tab.click("#findings a", "W3.4")
    assert "deploy" in tab.each("#line", "(n) => n.textContent")[0]


def test_back_undoes_a_jump_or_a_run_of_steps(visit):
    tab = visit(MARCH)
    tab.press("ArrowRight")
    tab.press("ArrowRight")
    tab.click("#moves a", "B3 E3")
    assert step(tab) == 5
    for earlier in (2, 0):
        tab.run("history.back()")
        tab.until(f"document.getElementById('link').textContent === 'Step {earlier} of 5'")


def test_the_steps_link_is_copied(visit):
    tab = visit(MARCH, "#step=3")
    tab.click("#link")
    tab.until("!document.getElementById('toast').hidden")
    tab.press("/")
    tab.press("Control", "v")
    tab.until("document.getElementById('query').value.endsWith('replay.html#step=3')")


def test_the_mouse_and_the_keys_pan_and_zoom(visit):
    tab = visit(MARCH)
    whole, (x, y) = tab.box("#board"), tab.middle("#board text", "H6")
    tab.wheel((x, y), -240)
    tab.until(f"document.getElementById('board').getBoundingClientRect().width > {1.3 * whole['width']}")
    assert tab.middle("#board text", "H6")[1] == pytest.approx(y, abs=4)
    tab.press("=")
    x, y = tab.middle("#board text", "H6")
    tab.drag([(x, y), (x + 20, y + 10), (x + 60, y + 30)])
    assert tab.middle("#board text", "H6") == pytest.approx((x + 60, y + 30), abs=2)
    tab.press("Shift", "ArrowRight")
    assert tab.middle("#board text", "H6")[0] < x and step(tab) == 0
    tab.press("z")
    assert tab.box("#board") == whole


def test_fingers_pan_and_zoom(visit):
    tab = visit(MARCH, size=PHONE)
    whole, (x, y) = tab.box("#board")["width"], tab.middle("#view")
    tab.touch(*([(x + side * reach, y) for reach in (30, 45, 60, 90)] for side in (-1, 1)))
    before = tab.box("#board")
    assert before["width"] == pytest.approx(3 * whole, rel=0.05)
    tab.touch([(x, y), (x - 25, y - 20), (x - 50, y - 40)])
    after = tab.box("#board")
    assert (after["x"], after["y"]) == pytest.approx((before["x"] - 50, before["y"] - 40), abs=2)


def test_a_tap_names_a_piece_and_leads_to_its_history(visit):
    tab = visit(MARCH, "#step=5", PHONE)
    tab.click("#board text", "cavalry", finger=True)
    assert "red cavalry, strength" in tab.text("#stack")
    assert tab.text("#stack h3") == "E3" and tab.in_sight("#stack")
    tab.click("#stack button", finger=True)
    assert tab.texts("#found .row small") == ["0", "1", "5"]
    tab.click("#found .row", "at B3", finger=True)
    assert step(tab) == 1


def test_a_search_finds_pieces_and_steps(visit):
    tab = visit(MARCH, "#step=1")
    for key in "===/pike":
        tab.press(key)
    assert tab.texts("#found h3") == ["1 piece"] and not tab.in_sight("#board text", "pikes")
    tab.press("Enter")
    assert tab.in_sight("#board text", "pikes") and tab.texts("#found .row small") == ["0", "3"]
    tab.press("Control", "a")
    for key in "end":
        tab.press(key)
    tab.until("Boolean(document.querySelector('#found .row'))")  # rows are made once they come into view
    assert tab.texts("#found .row") == ["2 red end", "4 blue end"]


def test_users_text_stays_text(visit):
    name, title = "<i>Zoë&amp;</i>", "</script><b>$title</b><!--"
    tab = visit(
        f'game: rolling-ranch\ntitle: {title}\nplayers: "{name}"\nroll 6 4\n"{name}" rescue chicken a4\n',
        "#step=2",
    )
    assert tab.run("document.title") == tab.text("h1") == title
    assert name in tab.text("#line")
    assert name in tab.text("#board")
    assert not any(tab.texts("i"))


def test_a_phone_brings_the_sheet_of_a_tapped_move_into_view(visit):
    tab = visit(random_record("rolling-ranch", 2, players="ann bob cat dan"), size=PHONE)
    tab.click("#tab-moves", finger=True)
    tab.click("#moves a", "dan rescue", finger=True)
    assert tab.run("document.documentElement.scrollWidth") == PHONE[0]
    assert tab.text("#turn").startswith("Round ")
    assert tab.in_sight("#board text", "dan") and not tab.in_sight("#board text", "ann")
    assert all(map(tab.in_sight, ("#back", "#next", "#turn-next", "#slider", "#zoom")))
    tab.click("#zoom", finger=True)
    assert tab.in_sight("#board text", "ann")


@pytest.mark.parametrize("size", [(667, 375), (844, 390)])
def test_a_phone_on_its_side_shows_the_board_the_dice_and_the_controls_at_once(visit, size):
    tab = visit(SKIRMISH, "#step=1", size)
    assert tab.box("#stage")["height"] == size[1]
    assert tab.box("#slider")["width"] > 250
    assert all(map(tab.in_sight, ("#line", "#told .die", "#back", "#finding-next", "#zoom", "#verdict")))


def test_a_phone_shows_both_ends_of_a_move_across_the_map(visit):
    record = "game: war-of-kingdoms\ngiven B2 red spears 2/2/2/2\nred move B2 B3\nred move B3 Q11\n"
    tab = visit(record, size=(360, 700))
    assert tab.in_sight("#board text", "B3") and tab.in_sight("#board text", "Q11")
    whole = tab.box("#board")["width"]
    tab.click("#back")
    assert tab.box("#board")["width"] > 1.5 * whole


@pytest.fixture
def skirmish(tmp_path):
    """The page of two logs of a module that is not ours: a stack forms, and a piece leaves for a hand."""
    pieces = [add("1", "Tank"), add("2", "Scout", x=206), Add("9", "stack", "Main;50;50;1")]
    joined = Move("2", "Main", 50, 50, "1", "Main", 206, 50, None, ANN)
    first = write_log(
        tmp_path / "1.vlog", pieces, [joined], roll("Combat", (3, 5)), [Chat("<bob> - <b>ouch")]
    )
    later = [add("1", "Tank"), add("2", "Scout"), Add("9", "stack", "Main;50;50;1;2")]
    later.append(SetProperty("Combat_result", "3,5", ""))
    second = write_log(
        tmp_path / "2.vlog", later, [Move("2", "Red's hand", 60, 60, None, "Main", 50, 50, "1", ANN)]
    )
    return replay_logs_html(first, second, module=game_module(tmp_path / "a.vmod"), side="Red")


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_any_modules_page_has_stacks_maps_logs_dice_and_chat(visit, skirmish, size):
    tab, finger = visit(skirmish, size=size), size == PHONE
    assert not tab.texts("#marks path")
    tab.click("#next", finger=finger)
    assert tab.in_sight("#marks .move")
    (tab.touch if finger else tab.drag)([on_screen(tab, 52, 48)])
    tab.settle()
    assert tab.texts("#stack .piece") == ["Scout", "Tank"]
    tab.click("#tab-chat", finger=finger)
    tab.click("#chat a", finger=finger)
    assert (step(tab), tab.text("#chat .chat")) == (3, "bob<b>ouch")
    tab.press("Shift", "R")
    tab.click("#tab-dice", finger=finger)
    assert (step(tab), tab.texts("#dice .die")) == (2, ["3", "5"])
    tab.click("#log-next", finger=finger)
    assert tab.text("#place") == "2.vlog, step 0"
    tab.click("#next", finger=finger)
    assert tab.text("#map :checked") == "Red's hand"
    tab.press("m")
    assert tab.text("#map :checked") == "Main"


def test_of_thousands_of_grid_numbers_those_in_view_are_drawn(visit, tmp_path):
    numbering = node(BOARD + "board.mapgrid.HexGridNumbering", visible="true", fontSize=10)
    grid = node(BOARD + "board.HexGrid", numbering, dx=52, dy=60, x0=30, y0=30)
    board = node(BOARD + "Board", grid, name="Field", width=3000, height=3000)
    module = write_module(tmp_path / "a.vmod", map_of("Main", [board]))
    log = write_log(
        tmp_path / "a.vlog",
        [add("1", x=2000, y=2000)],
        [Move("1", "Main", 2110, 2130, player=ANN)],
        [Move("1", "Main", 2400, 2100, player=ANN)],
    )
    tab = visit(replay_logs_html(log, module=module))
    assert shown(tab, 500, 500, 1000, 1000).convert("L").getextrema() == (255, 255)  # too small to be read
    for x, y in ((2110, 2130), (2400, 2100)):
        tab.press("ArrowRight")
        assert shown(tab, x + 40, y - 120, 80, 80).convert("L").getextrema()[0] < 128


def test_a_stack_that_moves_has_one_mark(visit, tmp_path):
    pieces = [add("1"), add("2"), add("3", x=400), Add("9", "stack", "Main;50;50;1;2")]
    moves = [Move("9", "Main", 206, 50, player=ANN), Move("3", "Main", 400, 150, player=ANN)]
    log = write_log(tmp_path / "a.vlog", pieces, moves)
    tab = visit(replay_logs_html(log, module=game_module(tmp_path / "a.vmod")), "#step=1")
    assert tab.run("steps[1].marks.length") == 3
    assert tab.each("#marks .move", "(n) => n.getAttribute('d')")[0].count("z") == 2


def page_of(module, folder, **options):
    """The page of a game that has just begun."""
    log = write_log(folder / "a.vlog", table_of(module).position())
    return replay_logs_html(log, module=Catalogue(module), **options), Snapshot.of(module, log, **options)


def test_the_canvas_draws_every_thing_as_a_png_does(visit, tmp_path):
    module = gallery()
    (map,) = (one for one in module.find_all(c.Map) if one.name == "Main")
    tiles = {"pattern": "image", "image": "blue.png", "opacity": 100}
    map.add(c.MapShader(name="Tiles", always_on=True, **tiles))
    map.add(stack(980, 880, piece("yellow", t.AreaOfEffect(radius=1, shader="Tiles"))))
    module.find_all(c.ZoneHighlight)[0].style = "crosshatched"
    page, snapshot = page_of(module, tmp_path, secrets=True)
    tab, png = visit(page, size=(1800, 800)), pixels(snapshot.picture())
    for top in (0, 500):
        tab.run(f"look({{ x: 550, y: {top + 250}, scale: 1, chosen: true }})")
        (ours := shown(tab, 0, top, 1100, 500)).save(tmp_path / f"{top}.png")
        squares = [{"box": (x + 10, y + 10, 80, 80)} for x in range(0, 1100, 100) for y in range(0, 500, 100)]
        assert not disagreeing(ours, png.crop((0, top, 1100, top + 500)), squares)


def test_a_board_in_svg_is_sharp_when_zoomed(visit, tmp_path):
    module = new_module()
    half = b'<path d="M0 0h1500v2000H0z"/>'
    module.add_image(
        "a.svg", b'<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="2000">%b</svg>' % half
    )
    module.find_all(c.Board)[0].image = "a.svg"
    tab = visit(page_of(module, tmp_path)[0])
    for _ in range(8):
        tab.press("=")
    tab.until("document.getElementById('board').ariaBusy === 'false' && !isBlurred()")
    edge = shown(tab, 1495, 1000, 10, 1).convert("L")
    assert edge.size == (40, 4) and {colour for _, colour in edge.getcolors()} == {0, 255}


def test_a_jump_either_way_shows_what_single_steps_do(visit, tmp_path):
    moves = [[Move(str(n % 2), "Main", 40 + n, 50 + n % 2 * 60, player=ANN)] for n in range(250)]
    log = write_log(tmp_path / "a.vlog", [add("0"), add("1")], *moves)
    tab = visit(replay_logs_html(log, module=game_module(tmp_path / "a.vmod")))
    for wanted in (250, 99, 100, 101, 2, 200, 199):
        boxes = tab.run(f"(jump({wanted}), spritesOn(map).filter((s) => s.name).map((s) => centre(s.box)))")
        assert sorted(x for x, _ in boxes) == [38 + wanted, 39 + wanted]
        assert tab.in_sight("#moves [aria-current]") and len(tab.texts("#moves .row")) <= 80
    tab.run("document.getElementById('moves').scrollTop = 0")
    tab.until("document.querySelector('#moves .row small').textContent === '0'")
