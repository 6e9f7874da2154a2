"""No single fault in the evidence turns a non-defect into a defect."""

import random
from collections import Counter

import pytest

from grounds_pipeline.audit.verdicts.trail import trail_gap
from grounds_pipeline.core.records.answers import Reference
from grounds_pipeline.core.records.claims import Shape
from grounds_pipeline.core.records.evidence import PageState
from grounds_pipeline.core.records.verdicts import Verdict
from grounds_pipeline_tests.audit.examination.cases import (
    CITED,
    OFF_TOPIC,
    OTHER,
    REGISTRY,
    SHORTER,
    THIRD,
    WARRANTY,
    attesting,
    run,
    year,
)
from grounds_pipeline_tests.support.evidence import (
    DOCKET,
    ScriptedJudge,
    make_claim,
    make_hit,
    make_page,
)

WORLDS = 150
HARD_WORLDS = (258, 332, 377, 464)
"""In these, a wall in front of a search result hides one side of a dispute."""
PART = "Larkspur Solar gives a warranty."
VAGUE = "Larkspur Solar has a long warranty."
TEASER = "Larkspur Solar warranty terms"
THEIRS = WARRANTY.replace("Solar", "Lending")
SCRIPT = {
    (WARRANTY, SHORTER): "opposes",
    (WARRANTY, PART): "partial",
    (WARRANTY, VAGUE): "unsure",
    (WARRANTY, THEIRS): "supports",
}
TEXTS = [WARRANTY, WARRANTY, SHORTER, SHORTER, OFF_TOPIC, OFF_TOPIC, PART, VAGUE, THEIRS]
CITABLE = [CITED, "https://blog.example/post", "https://short.example/abc"]
FINDABLE = [OTHER, THIRD, REGISTRY, "https://news.example/more", "https://wiki.example/a"]


def world(seed):
    """A claim, with the pages, search results and docket that it is examined against."""
    dice = random.Random(seed)
    dates = [None, year(2020), year(2023), year(2026)]
    texts = {url: dice.choice(TEXTS) for url in CITABLE + FINDABLE}
    pages = {url: make_page(url, text, published=dice.choice(dates)) for url, text in texts.items()}
    moved = {"url": CITABLE[2], "chain": (THIRD,)}
    fetch = pages[THIRD].fetch.model_copy(update=moved)
    pages[CITABLE[2]] = pages[THIRD].model_copy(update={"fetch": fetch})

    def hits(urls):
        chosen = dice.sample(urls, dice.randint(0, len(urls)))
        return [make_hit(url, dice.choice([texts[url], TEASER])) for url in chosen]

    results = {
        "google": hits([*FINDABLE, CITED]),
        "google_news": hits(FINDABLE),
        "site:news.example": hits([CITED, "https://news.example/more"]),
    }
    cites = [
        Reference(url=url, snippet=dice.choice(["", "", pages[url].text, WARRANTY]))
        for url in dice.sample(CITABLE, dice.choice([0, 1, 1, 1, 2, 3]))
    ]
    claim = make_claim(
        WARRANTY,
        *cites,
        adverse=dice.random() < 0.4,
        absence=dice.random() < 0.15,
        shape=dice.choice([Shape.GENERAL, Shape.EVENT]),
    )
    fact = attesting(dice.choice([WARRANTY, SHORTER, SHORTER, VAGUE]), as_of=dice.choice(dates))
    return claim, pages, results, dice.choice([DOCKET, DOCKET, fact])


def faults(pages, results, judge, evidence):
    """The same world with one thing broken, for each thing that the examination used."""
    for url in evidence.fetched:
        yield f"{url} unreachable", [p for at, p in pages.items() if at != url], results, ()
        for state, status in ((PageState.PAYWALL, 200), (PageState.HTTP_ERROR, 503)):
            broken = make_page(url, state=state, http_status=status, chain=pages[url].fetch.chain)
            yield f"{url} {state}", list((pages | {url: broken}).values()), results, ()
    for query in evidence.queries:
        route = query.q.split()[0] if query.q.startswith("site:") else query.engine
        yield f"{route} failed", list(pages.values()), results | {route: "timed out"}, ()
    for case in judge.cases:
        yield f"judge failed on {case}", list(pages.values()), results, (case,)


def test_no_fault_creates_a_defect():
    seen, injected, breaches = Counter(), 0, []
    for seed in (*range(WORLDS), *HARD_WORLDS):
        claim, pages, results, docket = world(seed)
        judge = ScriptedJudge(SCRIPT)
        sound = run(claim, pages.values(), results, judge, docket)
        seen[sound.verdict_row.verdict] += 1
        assert sound.verdict_row.undecided != "no_trail"
        assert not trail_gap(sound.verdict_row.verdict, sound.examination)
        if sound.verdict_row.is_defect:
            continue
        for name, broken, searches, failing in faults(pages, results, judge, sound.evidence):
            injected += 1
            verdict_row = run(
                claim, broken, searches, ScriptedJudge(SCRIPT, failing=failing), docket
            )[0]
            if verdict_row.is_defect:
                breaches.append((seed, name, verdict_row.verdict.value))
    assert breaches == []
    assert set(seen) == set(Verdict) - {Verdict.OPINION}
    assert injected > 5 * WORLDS


@pytest.mark.parametrize(
    "fault",
    [
        {"state": PageState.UNREACHABLE, "http_status": None},
        {"state": PageState.HTTP_ERROR, "http_status": 503},
        {"state": PageState.UNSUPPORTED, "garbled": True},
    ],
)
def test_a_link_that_fails_before_it_redirects_hides_no_dispute(fault):
    link, results = CITABLE[2], {"site:news.example": [make_hit(CITED + "-2", WARRANTY)]}

    def verdict_row(page):
        return run(
            make_claim(WARRANTY, link),
            [page, make_page(CITED + "-2", WARRANTY)],
            results,
            SCRIPT,
            attesting(SHORTER),
        ).verdict_row

    assert verdict_row(make_page(link, OFF_TOPIC, chain=(CITED,))).undecided == "disputed"
    broken = verdict_row(make_page(link, **fault))
    assert (broken.undecided, broken.incomplete) == ("disputed", True)


@pytest.mark.parametrize(
    ("path", "text", "stance"),
    [
        ("2024/rooftop-panel-warranty-terms.html", OFF_TOPIC, "unread"),
        ("2024/why-tomatoes-ripen-faster.html", OFF_TOPIC, "silent"),
        ("2024/rooftop-panel-warranty-terms.html", "Larkspur Solar fits roofs.", "silent"),
        ("p/8f3a-b2c1-77de", OFF_TOPIC, "silent"),
        ("entries/larkspur-solar", OFF_TOPIC, "unread"),
        ("entries/larkspur-solar", "Larkspur Solar fits roofs.", "silent"),
        ("entries/larkspur", OFF_TOPIC, "silent"),
    ],
)
def test_with_no_title_a_wrong_page_is_told_by_its_address(path, text, stance):
    url = f"https://news.example/{path}"
    assert run(make_claim(WARRANTY, url), [make_page(url, text)]).stances == [stance]


def test_a_lasting_wall_does_not_stop_a_refutation():
    wall = make_page(CITED, state=PageState.HTTP_ERROR, http_status=403)
    result = run(make_claim(WARRANTY, CITED), [wall], None, SCRIPT, attesting(SHORTER))
    assert result.verdict_row.verdict == "CONTRADICTED"


@pytest.mark.parametrize(
    ("title", "text", "stance"),
    [
        ("Larkspur Solar wins a county school contract", OFF_TOPIC, "unread"),
        ("Larkspur Solar wins a county school contract", "Larkspur Solar has vans.", "silent"),
        ("Larkspur Solar wins a county school contract", "The county school contract.", "silent"),
        ("Larkspur Solar: news", OFF_TOPIC, "silent"),
    ],
)
def test_a_page_unlike_its_citation_is_not_silent(title, text, stance):
    claim = make_claim(WARRANTY, Reference(url=CITED, title=title))
    assert run(claim, [make_page(CITED, text)]).stances == [stance]
