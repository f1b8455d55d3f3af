"""The replay page in Chromium."""

import shutil

import pytest

from tests.pictures import SKIRMISH, judged, random_record
from vkit.lab import replay_html

playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
expect = playwright.expect


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a record's page. It must log no error, and ask for no other file."""
    problems = []

    def visit(record, address="", width=1280, height=800):
        file = tmp_path / "replay.html"
        file.write_bytes(replay_html(judged(record)).encode("utf-8"))
        tab = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        tab.on("pageerror", problems.append)
        tab.on("console", problems.append)
        tab.on("request", lambda request: request.is_navigation_request() or problems.append(request))
        tab.goto(file.as_uri() + address)
        return tab

    yield visit
    for context in browser.contexts:
        context.close()
    assert not problems


def test_keys_slider_and_links_step_through_the_game(visit):
    tab = visit(SKIRMISH, "#step=0")
    start = tab.inner_html("#board")
    tab.keyboard.press("ArrowRight")
    assert tab.inner_text("#line").startswith("red charge C3 D3")
    assert tab.inner_html("#board") != start
    tab.wait_for_url("**#step=1")
    tab.keyboard.press("PageDown")
    assert tab.inner_text("#link") == "Step 3 of 4"
    tab.locator("#slider").fill("2")
    assert tab.inner_text("#line") == "red end"
    tab.keyboard.press("End")
    assert "red 4" in " ".join(tab.locator(".legend").first.inner_text().split())
    tab.keyboard.press("Home")
    assert tab.inner_html("#board") == start
    tab.click("#play")
    expect(tab.locator("#line")).not_to_have_text("Start")


def test_a_link_opens_a_combat_with_its_dice_and_thresholds(visit):
    tab = visit(SKIRMISH, "#step=1")
    assert tab.locator(".die.hit").all_inner_texts() == ["1", "7", "3"]
    assert tab.locator(".die.miss").count() == 7
    assert "Threshold 7: ATK 3 + WAR 2" in tab.inner_text("#told")
    assert "Threshold 3: WAR 3" in tab.inner_text("#told")


def test_a_finding_jumps_to_its_step_and_quotes_the_rule(visit):
    tab = visit(SKIRMISH, "#step=nonsense")
    tab.click("#findings a")
    assert tab.inner_text("#line") == "red move A1 H1"
    assert tab.inner_text("#told blockquote").startswith("The rule: Cavalry has 6 movement points")


def test_an_illegal_game_opens_at_its_fault(visit):
    tab = visit(SKIRMISH)
    assert tab.inner_text("#line") == "red move A1 H1"
    assert tab.get_attribute("#stage", "class") == "refused"


def test_users_text_stays_text(visit):
    name, title = "<i>Zoë&amp;</i>", "</script><b>$title</b><!--"
    tab = visit(
        f'game: rolling-ranch\ntitle: {title}\nplayers: "{name}"\nroll 6 4\n"{name}" rescue chicken a4\n',
        "#step=2",
    )
    assert tab.title() == tab.inner_text("h1") == title
    assert name in tab.inner_text("#line")
    assert name in tab.text_content("#board")
    assert tab.locator("i").count() == 0


def test_a_phone_follows_the_sheet_that_is_played_on(visit):
    tab = visit(random_record("rolling-ranch", 2, players="ann bob cat dan"), width=360, height=700)
    tab.locator("#moves a", has_text="dan").last.click()
    tab.evaluate("scrollTo(0, 0)")
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    expect(tab.locator("#board text", has_text="dan")).to_be_in_viewport()
    expect(tab.locator("#board text", has_text="ann")).not_to_be_in_viewport()
    for control in ("#back", "#next", "#slider", "#zoom"):
        expect(tab.locator(control)).to_be_in_viewport(ratio=1)
    tab.click("#zoom")
    expect(tab.locator("#board text", has_text="ann")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(667, 375), (844, 390)])
def test_a_phone_on_its_side_shows_the_board_the_dice_and_the_controls_at_once(visit, width, height):
    tab = visit(SKIRMISH, "#step=1", width, height)
    assert tab.locator("#stage").bounding_box()["height"] == height
    assert tab.locator("#slider").bounding_box()["width"] > 250
    for part in ("#line", ".die >> nth=0", "#back", "#zoom", "#verdict"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_phone_shows_both_ends_of_a_move_across_the_map(visit):
    record = "game: war-of-kingdoms\ngiven B2 red spears 2/2/2/2\nred move B2 B3\nred move B3 Q11\n"
    tab = visit(record, width=360, height=700)
    stage = tab.locator("#stage").bounding_box()
    for end in ("B3", "Q11"):
        label = tab.locator("#board").get_by_text(end, exact=True).bounding_box()
        assert 0 < label["x"] < stage["width"] and 0 < label["y"] - stage["y"] < stage["height"]
    whole = tab.locator("#board").bounding_box()["width"]
    tab.click("#back")
    assert tab.locator("#board").bounding_box()["width"] > 1.5 * whole


def test_a_quoted_rule_warns_that_another_ruleset_may_change_it(visit):
    tab = visit("game: war-of-kingdoms\nrules: revised\ngiven A1 red fists 2/2/2/2\nred move A1 H1\n")
    assert tab.inner_text("#told blockquote").startswith("The rule, which revised may change: Cavalry")
