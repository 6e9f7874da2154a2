import datetime as dt
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from grounds_pipeline import web
from grounds_pipeline.audit.judge.local import LocalJudge
from grounds_pipeline.audit.judge.local.calibration import ErrorRates, Rate
from grounds_pipeline.cli import main
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.allegations import Allegation
from grounds_pipeline.core.records.findings import Finding, State
from grounds_pipeline.core.records.verdicts import Verdict
from grounds_pipeline.reports.dossier import contents as limits
from grounds_pipeline.reports.dossier import judges
from grounds_pipeline.reports.dossier.page import render_dossier
from grounds_pipeline.stages.findings import decide_finding, derive_findings
from grounds_pipeline.stages.imports import ImportDetails, captures_of, record_imports
from grounds_pipeline.stages.saved.uploads import read_upload
from grounds_pipeline.watch.review.decisions import decide
from grounds_pipeline_tests.support.reviewing import pending
from grounds_pipeline_tests.web.world import (
    BAKED,
    FINED,
    FOUNDED,
    LARKSPUR,
    QUILLON,
    RECALLED,
    TODAY,
    open_world,
)

OVERREACH = re.compile(
    r"defam|libel|slander|\blies?\b|\blied\b|fabricat|hallucinat|\binvented|\bfake|untrue|"
    r"is false|are false|false claim|\bproves?\b|unlawful|illegal|negligen|guarantee",
    re.IGNORECASE,
)


def read(world, docket=LARKSPUR, **options):
    return BeautifulSoup(render_dossier(world.context, docket, **options), "lxml")


def text(page, selector="body"):
    return " ".join(" ".join(part.get_text() for part in page.select(selector)).split())


def overturn(world, claim, verdict):
    store = world.context.store
    for item in (item for item in pending(store) if item.text == claim):
        decide(store, item, verdict, reviewer="Counsel", why="See page 2.", now=world.now())
    derive_findings(world.context)


def test_sections_come_in_the_order_that_a_reader_needs(world):
    page = read(world)
    assert [part["id"] for part in page.select("section, footer")] == [
        *(
            "summary",
            "fixes",
            "allegations",
            "findings",
            "unread",
            "markets",
            "grid",
            "trends",
            "pivots",
            "method",
            "notice",
        )
    ]
    assert [link["href"][1:] for link in page.select(".jump a")] == [
        section["id"] for section in page.select("section")
    ]
    assert text(page, ".headline") == "2 damaging claims are being made."
    assert "support 1 of the 3 claims that could be decided" in text(page, "#integrity")
    assert re.search(r"33% .*95% interval \d+% to \d+%", text(page, "#integrity"))
    assert "A cited source could not be read2" in text(page, "#integrity")
    assert "no authority for a legal, clinical, financial or safety" in text(page, "#notice")
    assert "has not been measured" in text(page, "#method")


def test_only_a_source_that_was_read_and_silent_is_struck_through(world):
    page = read(world)
    assert text(page, ".finding[id] .answer mark") == f"{FINED} {RECALLED}"
    assert [s.a["href"] for s in page.select("s")] == ["https://silent.example/minutes"]
    assert "As fetched 4 Dec 2026, 12:00 UTC" in text(page, ".is-silent")
    assert "walled.example" in text(page, "#unread")
    assert "server answered with an error" in text(page, "#allegations .is-unread .why")


def test_the_spread_tells_not_seen_from_no_answer(world):
    rows = {text(row, "th"): text(row, "td") for row in read(world).select("#markets tbody tr")}
    assert next(cells for claim, cells in rows.items() if FINED in claim) == "1/1 1/1"
    assert next(cells for claim, cells in rows.items() if FOUNDED in claim) == "n/a 1/1"


def test_a_market_difference_is_named_only_where_a_test_supports_it(world):
    assert "No difference between markets has been established" in text(read(world))
    tested = {"regional": True, "more_often_in": ("Denver",)}
    rows = [world.finding().model_copy(update=tested)]
    world.context.store.tables.write_current(Finding, LARKSPUR.name, rows)
    assert "A test supports a difference between markets. More often in: Denver." in text(
        read(world)
    )


def test_trends_mark_gaps_and_a_change_of_method(world):
    chart = read(world).select_one("#trends figure")
    assert [len(chart.select(part)) for part in (".dot", ".gap", ".break", ".trace")] == [
        2,
        1,
        1,
        0,
    ]
    assert "No audit on 2 of 4 days. 4 Dec. The method or the judge changed." in text(
        chart, "figcaption"
    )


@pytest.mark.parametrize(
    ("answer", "settings", "opening", "cell"),
    [
        (500, {}, "Every call failed or was skipped", "×Call failed"),
        (None, {"searches_per_run": 0}, "Every call failed or was skipped", "»Skipped"),
        (None, {}, "No engine showed an answer", "–No generative answer shown"),
        ([("Let me know if you would like more.", [])], {}, "No claim of fact", "●Answered"),
        ([(BAKED, ["https://walled.example/a"])], {}, "No claim could be decided", "●Answered"),
    ],
)
def test_nothing_checked_is_never_an_all_clear(tmp_path, answer, settings, opening, cell):
    # An overview can be absent, where an empty AI Mode reply is a failure.
    docket = QUILLON if answer else QUILLON.model_copy(update={"engines": ("google_ai_overview",)})
    with open_world(tmp_path, docket, **settings) as world:
        world.answer = lambda question, location: answer
        world.audit(docket)
        page = read(world, QUILLON)
    assert "none could" not in text(page)
    assert text(page, ".headline").startswith(opening)
    assert "This is not an all-clear." in text(page, "#summary")
    assert text(page, "#integrity .figure") == (
        "0% to 100%" if "decided" in opening else "Withheld"
    )
    assert text(page, "#integrity .figure + p")
    [mark] = page.select("#grid td .mark")
    assert mark.get_text() + mark["aria-label"] == cell


def test_error_rates_are_those_of_the_judge_and_the_language_used(tmp_path, monkeypatch):
    def measured(value):
        rate = Rate(n=200, value=value, low=0, high=0.2)
        shares = ("supported_accused", "unsupported_accused", "unsupported_accepted")
        return [ErrorRates(measured_on="synthetic claims", **dict.fromkeys(shares, rate))]

    monkeypatch.setattr(judges, "error_rates", lambda: {"en": measured(0.03), "de": measured(0.1)})
    with open_world(tmp_path, QUILLON) as world:
        world.judge.identity = LocalJudge(world.context.settings).identity
        world.audit(QUILLON)
        page = read(world, QUILLON)
    assert "wrongly accusedOf 200 claims, 95% interval 0% to 20%3%" in text(page, "#method")
    assert "Tested in English, it accused up to 3% of supported claims." in text(page, "#summary")
    assert not re.search("German|has not been measured", text(page))


def test_a_docket_with_no_audit_says_so(tmp_path):
    with open_world(tmp_path, LARKSPUR) as world:
        assert "No audit has results yet. This is not an all-clear." in text(read(world))


def test_an_audit_that_is_still_running_does_not_pass_for_the_last_one(world):
    world.date += dt.timedelta(days=1)
    world.capture(LARKSPUR)
    page = read(world)
    assert "Audit of 4 December 2026" in text(page, ".cover")
    assert "audit of 5 December 2026 has begun" in text(page, ".caution")


def test_it_holds_nothing_of_another_client_and_loads_nothing(world):
    html = render_dossier(world.context, LARKSPUR)
    page = BeautifulSoup(html, "lxml")
    assert "quillon" not in html.lower()
    assert not page.select("script, link, img, iframe, form, [src], [style], .synthetic")
    assert all(re.match(r"https?://|#", link["href"]) for link in page.select("[href]"))
    assert not re.search(r"url\((?!#)|@import", page.style.string)
    assert "default-src 'none'" in page.select_one("meta[http-equiv]")["content"]


def test_the_dossier_of_one_finding_holds_only_that(world):
    page = read(world, finding_id=world.finding().finding_id)
    assert FINED in text(page, "h3")
    assert FOUNDED not in text(page)
    assert [text(row, "th") for row in page.select(".history tbody tr")] == [
        "1 Dec 2026 First seen.",
        "4 Dec 2026 Last seen.",
    ]
    assert text(read(world, finding_id=world.finding().finding_id[:8].upper())) == text(page)
    [unruled] = (
        row for row in world.context.store.tables.read_current(Allegation) if not row.has_finding
    )
    assert RECALLED in text(read(world, finding_id=unruled.allegation_id[:8]), "h3")
    with pytest.raises(InputError, match="has no finding"):
        read(world, finding_id=world.finding(QUILLON).finding_id)


@pytest.mark.parametrize(
    ("verdict", "integrity"),
    [(Verdict.GROUNDED, "support 3 of the 3"), (Verdict.UNVERIFIABLE, "is withheld")],
)
def test_an_overturned_verdict_is_no_finding_anywhere(world, verdict, integrity):
    overturn(world, FINED, verdict)
    page = read(world)
    assert not page.select("#findings .finding[id], td .is-defect, #markets .is-defect, s")
    assert f"Counsel gave the verdict {verdict.capitalize()}" in text(page, "#cleared")
    assert "where the judge gave Unsourced: “See page 2.”" in text(page, "#cleared")
    assert integrity in text(page, "#integrity")
    assert "33%" not in text(page, "#trends")
    assert FINED in text(page, "#allegations")
    assert "drafted note" not in text(page)


@pytest.mark.parametrize("claim", [FINED, RECALLED])
def test_a_defect_that_a_person_found_is_the_finding_everywhere(world, claim):
    overturn(world, claim, Verdict.CONFLATED)
    page = read(world)
    assert "Counsel gave the verdict Conflated" in text(page, ".finding[id]")
    for part in (".contents li", "#markets th", ".finding[id]"):
        [entry] = (each for each in page.select(part) if f"“{claim}”" in each.get_text())
        assert text(entry, ".verdict") == "Conflated"


def test_a_dismissed_finding_is_set_aside_but_its_verdicts_are_not_denied(world):
    decide_finding(world.context, world.finding().finding_id, State.DISMISSED, "Counsel", "Known.")
    page = read(world)
    assert "Dismissed" in text(page, "#set-aside")
    assert text(page, ".headline") == "1 damaging claim is being made."
    assert "A person has dismissed 2 of the defects." in text(page, ".lede")
    assert "Unsourced, dismissed" in text(page, "#markets")
    assert len(page.select("td .is-dismissed")) == 2
    assert not page.select("td .is-defect, section:not(#method) .verdict.is-defect")
    assert not read(world, finding_id=world.finding().finding_id).select(
        ".finding .is-defect, #markets .is-defect"
    )
    assert FINED not in [item.text for item in pending(world.context.store)]


def test_findings_past_the_limit_are_listed_or_counted(world):
    finding, extra = world.finding(), 3
    count = limits.MAX_CASES + limits.MAX_LISTED + extra
    rows = [finding.model_copy(update={"finding_id": f"f{n}", "rank": n}) for n in range(count)]
    world.context.store.tables.write_current(Finding, LARKSPUR.name, rows)
    page = read(world)
    assert len(page.select("#findings .finding[id]")) == limits.MAX_CASES
    assert text(page, ".headline").endswith(f"{count} other findings need attention.")
    assert f"{extra} more findings are not listed" in text(page)


def test_an_imported_answer_of_another_day_is_marked_and_not_scored(world):
    before, said = text(read(world), "#integrity"), b"Larkspur Solar has 85 employees."
    world.date = TODAY - dt.timedelta(days=1)
    sighting = ImportDetails(seen=world.date, engine="openai", question="How big is it?")
    upload = read_upload("pasted.txt", said, LARKSPUR)
    captures = captures_of(upload, LARKSPUR, sighting, world.now())
    record_imports(world.context, LARKSPUR, upload, captures)
    world.derive()
    page = read(world)
    assert "85 employees" in text(page, "#imported h3")
    assert "Imported" in text(page, "#imported .tag")
    assert text(page, "#integrity") == before


def test_the_products_own_words_go_no_further_than_the_evidence(world):
    folder = Path(web.__file__).parent
    sources = [path for path in folder.rglob("*") if path.suffix in (".py", ".html", ".js")]
    assert len(sources) > 20
    pages = [read(world), read(world, finding_id=world.finding().finding_id)]
    for words in (*(path.read_text() for path in sources), *map(text, pages)):
        assert not OVERREACH.findall(words)
    assert "no support was found in the sources cited beside the claim" in text(pages[0])


def test_the_report_command(world, tmp_path):
    def report(*arguments):
        return CliRunner().invoke(main, ["report", *arguments])

    assert report("larkspur-solar", "--out", "new/dossier.html").exit_code == 0
    assert FINED in (tmp_path / "new/dossier.html").read_text("utf-8")
    assert "Synthetic." in report("quillon bakery", "--out", "-").stdout
    unknown = report("Nobody", "--out", "new/dossier.html")
    assert unknown.exit_code == 2
    assert 'no docket named "Nobody"' in unknown.stderr
    assert FINED in (tmp_path / "new/dossier.html").read_text("utf-8")
