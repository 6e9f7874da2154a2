"""The pages in real headless Chromium."""

import datetime as dt
import shutil

import pypdfium2
import pytest
from pydantic import SecretStr

from grounds_pipeline.core.records.answers import Observation
from grounds_pipeline.reports.dossier.page import render_dossier
from grounds_pipeline.watch.review.decisions import decide, decisions_on, standing_decisions
from grounds_pipeline_tests.support.reviewing import pending
from grounds_pipeline_tests.web.world import (
    ABOUT,
    FINES,
    LARKSPUR,
    MARKUP,
    QUILLON,
    TODAY,
    serving,
    usual_answer,
)

pytestmark = pytest.mark.browser
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("no chromium on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def page(browser):
    """It fails the test on a dialog, a script error, a policy violation or an outside request."""
    page, faults = browser.new_context().new_page(), []
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    own = ("file:", "http://127.0.0.1:")
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.context.close()
    assert not faults


@pytest.fixture
def url(world):
    with serving(world) as url:
        yield url


def open_file(page, world, docket, folder):
    path = folder / "dossier.html"
    path.write_text(render_dossier(world.context, docket), "utf-8")
    page.goto(path.as_uri())


def hurry(page):
    """The grid looks again at once, and not every two seconds."""
    page.add_init_script("const w = setTimeout; setTimeout = (f, ms) => w(f, ms / 10)")


def serious_faults(page):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    found = axe.run(page).response["violations"]
    grave = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], each["nodes"][0]["html"]) for each in grave]


def fill(form, why, **choices):
    for label, value in choices.items():
        form.get_by_label(label).select_option(value)
    form.get_by_label("Your name").fill("Counsel")
    form.get_by_label("Reason").fill(why)
    return form.get_by_role("button", name="Record decision")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")


WIDTHS = pytest.mark.parametrize("width", [1280, 360], ids=["desktop", "phone"])


def test_the_file_sets_the_answer_beside_its_sources(page, world, tmp_path):
    open_file(page, world, LARKSPUR, tmp_path)
    said, cited = (page.locator(side).first.bounding_box() for side in (".said", ".cited"))
    assert said["y"] == cited["y"]
    assert said["x"] < cited["x"]
    expect(page.locator(".is-silent s").first).to_have_css("text-decoration-line", "line-through")
    expect(page.locator("#grid .is-suppressed")).to_have_css(
        "background-color", "rgb(245, 198, 92)"
    )
    expect(page.locator(".answer").first).to_contain_text(MARKUP)
    assert not page.locator("img, script, a[href^='javascript']").count()


def test_every_printed_sheet_of_a_synthetic_dossier_says_so(page, world, tmp_path):
    open_file(page, world, QUILLON, tmp_path)
    sheets = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf())]
    assert len(sheets) > 2
    assert all("Synthetic." in sheet for sheet in sheets)


def test_every_page_fits_a_phone_and_keeps_markup_inert(page, world, url):
    rows = world.context.store.tables.read(Observation, TODAY)
    seen = next(row for row in rows if row.question == FINES)
    page.set_viewport_size({"width": 360, "height": 740})
    paths = [f"/{kind}/larkspur-solar" for kind in ("live", "replay", "review", "dossier")]
    for path in ("/", *paths, f"/observations/{seen.observation_id}"):
        assert page.goto(url + path).ok
        assert fits(page), path
        assert not page.locator("img, main script, a[href^='javascript']").count(), path
        if "replay" not in path:
            assert serious_faults(page) == [], path
    expect(page.locator(".is-unread .title", has_text=MARKUP)).to_be_visible()


def test_on_a_phone_each_market_stands_over_its_cells(page, world, tmp_path):
    page.set_viewport_size({"width": 360, "height": 740})
    open_file(page, world, LARKSPUR, tmp_path)
    heads, cells = (
        [round(part.bounding_box()["x"]) for part in page.locator(selector).all()]
        for selector in ("#grid thead th + th", "#grid tbody tr:first-child td")
    )
    assert len(set(heads)) == 2
    assert heads == pytest.approx(cells, abs=2)


def test_the_live_grid_fills_as_searches_land(page, world, audited, url):
    hurry(page)
    world.date += dt.timedelta(days=1)
    page.goto(f"{url}/live/larkspur-solar")
    expect(page.locator("#status")).to_have_text("Not started. No audit of this date has begun.")
    expect(page.locator("td .is-waiting")).to_have_count(4)
    world.answer = lambda question, place: (
        500 if question == ABOUT else usual_answer(question, place)
    )
    world.capture(LARKSPUR, QUILLON)
    expect(page.locator("td .is-answered")).to_have_count(2)
    expect(page.locator("td .is-failed")).to_have_count(2)
    expect(page.locator("#status")).to_contain_text("Running.")
    another_run = audited()
    another_run.date = world.date
    another_run.capture(LARKSPUR)
    expect(page.locator("td .is-answered")).to_have_count(3)
    expect(page.locator("td .is-failed")).to_have_count(1)
    expect(page.locator("#landed")).to_have_text("4")
    page.locator("td .is-answered").first.click()
    expect(page.locator("main")).to_contain_text("has not been examined yet")


def test_a_replay_is_labelled_and_counts_recorded_searches(page, world, url):
    page.goto(f"{url}/replay/larkspur-solar")
    expect(page.get_by_text("This is a replay, and no search is being made.")).to_be_visible()
    expect(page.locator("#connection")).to_have_text("The replay has ended.")
    expect(page.locator("#searches")).to_have_text("4")
    expect(page.locator("td .is-waiting")).to_have_count(0)
    assert world.searches == 0


def test_many_live_tabs_leave_the_site_answering_and_say_when_they_stop(page, audited):
    with serving(audited(web_token=SecretStr("a-synthetic-token-for-tests"))) as url:
        page.request.post(f"{url}/api/session", data={"token": "a-synthetic-token-for-tests"})
        for _ in range(6):
            page.context.new_page().goto(f"{url}/live/larkspur-solar")
        hurry(page)
        assert page.goto(f"{url}/live/larkspur-solar").ok
        page.context.set_offline(True)
        expect(page.locator("#connection")).to_contain_text("Trying again.")
        page.context.clear_cookies()
        page.context.set_offline(False)
        expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
        expect(page.locator("#status")).to_be_hidden()


@WIDTHS
def test_two_people_work_through_the_queue(page, world, url, width):
    def colleague_decides(item):
        decide(store, item, item.verdict, reviewer="Ada", why="Page 2.", now=world.now())

    store = world.context.store
    top, second, third = pending(store, LARKSPUR.name)[:3]
    mine, other = (page.locator(f"#item-{item.item_id}") for item in (second, third))
    page.set_viewport_size({"width": width, "height": 740})
    page.goto(f"{url}/review/larkspur-solar")
    fill(page.locator(f"#item-{top.item_id}"), "Of the first.", Verdict="STALE")
    fill(other, "Half a thought")
    page.get_by_role("link", name="The whole answer").first.click()
    colleague_decides(top)
    page.go_back()
    expect(page.locator(f"#item-{top.item_id}")).to_have_count(0)
    assert page.locator("article select").evaluate_all("all => all.every((each) => !each.value)")
    expect(mine.get_by_label("Reason")).to_have_value("")

    fill(mine, MARKUP, Verdict=second.verdict).dblclick()
    expect(mine.locator("output")).to_contain_text("Recorded: Counsel agreed with")
    expect(other.get_by_label("Reason")).to_have_value("Half a thought")
    assert [each.why for each in decisions_on(store, second)] == [MARKUP]

    colleague_decides(third)
    fill(other, "Half a thought", Verdict="OPINION").click()
    expect(other.locator("output")).to_contain_text("Not recorded. Since this page was loaded, Ada")
    assert fits(page)
    other.get_by_role("button", name="Skip").click()
    expect(other.locator("form")).to_be_hidden()

    page.get_by_role("link", name="Decided").click()
    mine.get_by_text("correct this decision").click()
    fill(mine, "On a second look.", Verdict="STALE").click()
    expect(mine.locator(".caution").first).to_contain_text("On a second look.")
    assert standing_decisions(store)[second.item_id].verdict == "STALE"


@WIDTHS
def test_a_finding_can_be_marked_as_reported(page, world, url, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.goto(f"{url}/dossier/larkspur-solar")
    page.get_by_role("navigation", name="Sections").get_by_role("link", name="Method").click()
    expect(page.locator("#method h2")).to_be_in_viewport()
    page.get_by_text("Confirm, dismiss or mark as reported").click()
    form = page.locator("details[open] > form")
    form.get_by_label("Date, if not today").fill("2026-12-02")
    fill(form, "Sent the note.", Decision="reported").click()
    expect(form.locator("output")).to_contain_text("Recorded: Counsel reported it.")
    expect(page.locator(".timeline").first).to_contain_text("2 days after the notice")
    expect(page.locator(".contents li").first).to_contain_text("Reported")
    assert fits(page)


def test_the_verify_button_shows_each_outcome(page, world, url):
    page.goto(f"{url}/dossier/larkspur-solar")
    form = page.locator("form.verify").first
    checks = page.locator(".checks").first.locator("li")
    expect(form).to_contain_text("31 days")

    def verify(outcome):
        form.get_by_role("button", name="Verify").click()
        expect(checks.first).to_contain_text(outcome)

    verify("✓ Match,")
    for key, body in world.archive.items():
        world.archive[key] = body | {"added": 1}
    verify("Differing fields: added.")
    for body in world.archive.values():
        del body["added"]
    verify("✓ Match,")
    world.archive.clear()
    verify("Unavailable,")
    world.date += dt.timedelta(days=40)
    verify("Expired,")
    page.reload()
    expect(checks).to_contain_text(
        ["Expired, 13 Jan 2027, 12:00 UTC", "Unavailable,", "Match,", "Mismatch, 4 Dec", "Match,"]
    )
    expect(checks.nth(3)).to_have_css("background-color", "rgb(247, 225, 218)")
    expect(page.get_by_text("Archive mismatch").first).to_be_visible()


def test_signing_in_with_the_token(page, audited):
    with serving(audited(web_token=SecretStr("a-synthetic-token-for-tests"))) as url:
        page.goto(url)
        page.get_by_label("Token").fill("a-synthetic-token-for-tests")
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("link", name="Larkspur Solar")).to_be_visible()
