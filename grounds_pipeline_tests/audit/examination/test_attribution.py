import datetime as dt

import pytest

from grounds_pipeline.core.records.answers import Reference
from grounds_pipeline.core.records.evidence import PageState
from grounds_pipeline.core.records.judgements import Judgement, Passage, Stance
from grounds_pipeline_tests.audit.examination.cases import (
    CITED,
    OFF_TOPIC,
    OTHER,
    SHORTER,
    SUED,
    WARRANTY,
    run,
)
from grounds_pipeline_tests.support.evidence import (
    NOW,
    ScriptedJudge,
    make_claim,
    make_hit,
    make_page,
)


def test_a_supporting_snippet_saves_the_fetch():
    result = run(make_claim(WARRANTY, Reference(url=CITED, snippet=WARRANTY)))
    (source,) = result.sources
    assert (source.stance, source.basis, source.passage) == ("supports", "snippet", WARRANTY)
    assert (source.score, result.verdict_row.verdict, result.evidence.fetched) == (
        2,
        "GROUNDED",
        [],
    )


def test_an_unpromising_snippet_is_heard_only_before_its_page_counts_against_the_claim():
    text = "Larkspur Solar covers panels, inverters, batteries and labour with a 25-year warranty."
    snippet = "Our warranty has it all, for a quarter of a century."
    claim, script = (
        make_claim(text, Reference(url=CITED, snippet=snippet)),
        {(text, snippet): "supports"},
    )
    assert run(claim, judge=script).stances == ["unread"]
    (source,) = run(claim, [make_page(CITED, OFF_TOPIC)], judge=script).sources
    assert (source.stance, source.basis) == ("supports", "snippet")


@pytest.mark.parametrize("stance", [Stance.SILENT, Stance.OPPOSES, Stance.PARTIAL])
def test_a_snippet_never_accuses(stance):
    claim = make_claim(WARRANTY, Reference(url=CITED, snippet=SHORTER))
    result = run(claim, judge={(WARRANTY, SHORTER): stance})
    assert (result.stances, result.verdict_row.verdict) == (["unread"], "UNVERIFIABLE")


@pytest.mark.parametrize(
    ("page", "stance", "review"),
    [(SUED, "supports", False), (OFF_TOPIC, "supports", True), ("No suit exists.", "unsure", True)],
)
def test_an_adverse_claims_page_is_read_behind_its_snippet(page, stance, review):
    claim = make_claim(SUED, Reference(url=CITED, snippet=SUED), adverse=True)
    result = run(claim, [make_page(CITED, page)], judge={(SUED, "No suit exists."): "opposes"})
    assert (result.stances, result.verdict_row.needs_review) == ([stance], review)
    assert not result.verdict_row.is_defect


def test_a_home_page_does_not_disagree_with_a_snippet_by_saying_nothing():
    home = "https://news.example/"
    claim = make_claim(SUED, Reference(url=home, snippet=SUED), adverse=True)
    verdict_row = run(claim, [make_page(home, OFF_TOPIC)]).verdict_row
    assert (verdict_row.verdict, verdict_row.needs_review) == ("GROUNDED", False)


@pytest.mark.parametrize(
    ("title", "text", "stance"),
    [
        ("Larkspur Solar: rooftop installers are hiring", "The harbour board met.", "unread"),
        ("Rooftop installers are hiring", "The harbour board weighed dredging bids.", "unread"),
        ("Rooftop installers are hiring", "Rooftop installers had a busy year.", "silent"),
        ("Rooftop installers are hiring", "Larkspur Solar had a busy year.", "silent"),
        ("News", "The harbour board weighed dredging bids.", "silent"),
    ],
)
def test_a_page_that_is_plainly_not_the_cited_one_is_not_silent(title, text, stance):
    claim = make_claim(WARRANTY, Reference(url=CITED, title=title))
    assert run(claim, [make_page(CITED, text)]).stances == [stance]


@pytest.mark.parametrize("state", sorted(set(PageState) - {PageState.READABLE}))
def test_no_obstacle_is_silence(state):
    result = run(make_claim(WARRANTY, CITED), [make_page(CITED, "Subscribe.", state=state)])
    assert (result.stances, result.sources[0].page_state) == (["unread"], state)
    assert (result.verdict_row.verdict, result.verdict_row.undecided) == ("UNVERIFIABLE", "unread")


@pytest.mark.parametrize(
    ("url", "fields"),
    [
        ("https://news.example/", {}),
        (CITED, {"chain": ("https://news.example/",)}),
        (CITED, {"whole": False}),
        (CITED, {"fetched_at": NOW + dt.timedelta(hours=49)}),
    ],
)
def test_a_page_in_doubt_can_only_support(url, fields):
    claim, script = make_claim(WARRANTY, url), {(WARRANTY, SHORTER): "opposes"}
    stances = [
        run(claim, [make_page(url, text, **fields)], judge=script).stances
        for text in (WARRANTY, OFF_TOPIC, SHORTER)
    ]
    assert stances == [["supports"], ["unread"], ["unread"]]


@pytest.mark.parametrize(
    ("hours", "options"), [(48, {}), (900, {"late_pages_count": True}), (900, {"docket": None})]
)
def test_when_a_later_page_can_be_silent(hours, options):
    page = make_page(CITED, OFF_TOPIC, fetched_at=NOW + dt.timedelta(hours=hours))
    assert run(make_claim(WARRANTY, CITED), [page], **options).stances == ["silent"]


def test_a_frozen_copy_is_the_page_and_a_plain_check_searches_nothing():
    copies = [Reference(url=url, frozen_text=OFF_TOPIC) for url in (CITED, "")]
    result = run(make_claim(WARRANTY, *copies), docket=None, corroborate=False)
    assert (result.stances, result.examination.attribution) == (["silent", "silent"], "silent")
    assert (result.evidence.fetched, result.evidence.queries) == ([], [])
    assert not result.verdict_row.is_defect


def test_a_dangling_reference_is_unread():
    result = run(make_claim(WARRANTY, CITED, ""), [make_page(CITED, OFF_TOPIC)], corroborate=False)
    assert (result.stances, result.examination.attribution) == (["silent", "unread"], "unknown")


def test_spellings_of_one_page_are_fetched_once_and_each_keep_a_row():
    spellings = [CITED, "http://www.news.example/story/", f"{CITED}?utm_source=x", CITED]
    result = run(make_claim(WARRANTY, *spellings), [make_page(CITED, WARRANTY)])
    assert [source.url for source in result.sources] == spellings
    assert (result.stances, result.evidence.fetched) == (["supports"] * 4, [CITED])
    assert (result.examination.origins, result.examination.copies) == (1, 1)


def test_several_sources_can_carry_a_claim_between_them():
    halves = ("Larkspur Solar gives a warranty.", "The warranty runs for 25 years.")
    pages = [make_page(url, half) for url, half in zip((CITED, OTHER), halves, strict=True)]
    result = run(make_claim(WARRANTY, CITED, OTHER), pages, judge={(WARRANTY, halves): "supports"})
    assert result.verdict_row.verdict == "GROUNDED"
    assert [(s.stance, s.passage) for s in result.sources] == [("partial", h) for h in halves]


@pytest.mark.parametrize(
    ("found", "stance", "verdict"),
    [
        ([], "silent", "UNSOURCED"),
        ("quota exhausted", "unsure", "UNVERIFIABLE"),
        ([make_hit(f"{CITED}/", WARRANTY)], "supports", "GROUNDED"),
        ([make_hit("https://news.example/other", WARRANTY)], "silent", "MISCITED"),
    ],
)
def test_the_site_is_searched_before_a_source_is_called_silent(found, stance, verdict):
    pages = [make_page(CITED, OFF_TOPIC)]
    result = run(make_claim(WARRANTY, CITED), pages, {"site:news.example": found})
    assert (result.stances, result.verdict_row.verdict) == ([stance], verdict)


@pytest.mark.parametrize(("state", "stance"), [("readable", "supports"), ("video", "unread")])
def test_no_site_search_is_bought_where_another_source_decides(state, stance):
    pages = [make_page(CITED, OFF_TOPIC), make_page(OTHER, WARRANTY, state=state)]
    result = run(make_claim(WARRANTY, CITED, OTHER), pages)
    assert result.stances == ["unsure", stance]
    assert [query.q for query in result.evidence.queries] == ["Larkspur Solar 25-year warranty"]


def test_doubt_about_the_sources_together_is_put_on_no_one_of_them():
    pages = [make_page(CITED, OFF_TOPIC), make_page(OTHER, SHORTER)]
    verdict_row = run(
        make_claim(WARRANTY, CITED, OTHER), pages, {}, {(WARRANTY, SHORTER): "unsure"}
    )[0]
    assert (
        verdict_row.reason == "No decision was reached on the cited sources: the judge was unsure."
    )


@pytest.mark.parametrize(("on_page", "stance"), [(False, "unsure"), (True, "silent")])
def test_doubt_about_a_snippet_lasts_unless_the_page_holds_the_same_words(on_page, stance):
    class UnsureOfShortTexts(ScriptedJudge):
        def _judge(self, case):
            return Judgement(stance="unsure" if len(case.texts[0]) < 30 else "silent", score=0.3)

    claim = make_claim(WARRANTY, Reference(url=CITED, snippet="Ask about our warranty ..."))
    page = make_page(CITED, OFF_TOPIC + " Ask about our warranty today." * on_page)
    assert run(claim, [page], judge=UnsureOfShortTexts()).stances == [stance]


@pytest.mark.parametrize("stance", ["supports", "partial", "opposes"])
def test_an_invented_passage_is_a_failed_call(stance):
    class Inventive(ScriptedJudge):
        def _judge(self, case):
            return Judgement(stance=stance, score=0.5, passages=(Passage(source=0, text="Nope."),))

    result = run(make_claim(WARRANTY, CITED), [make_page(CITED, OFF_TOPIC)], judge=Inventive())
    assert (result.stances, result.sources[0].passage) == (["unsure"], "")


@pytest.mark.parametrize(
    ("page", "adverse", "judged"),
    [
        ("Calls are free on weekdays.", False, "Calls are free on weekdays."),
        ("Larkspur Solar has a helpline.", False, "Larkspur Solar: Calls are free on weekdays."),
        ("Calls are free on weekdays.", True, "Larkspur Solar: Calls are free on weekdays."),
    ],
)
def test_an_added_subject_that_the_page_lacks_counts_only_against_harm(page, adverse, judged):
    quote = "Calls are free on weekdays."
    claim = make_claim(f"Larkspur Solar: {quote}", Reference(url=CITED))
    claim = claim.model_copy(update={"quote": quote, "adverse": adverse})
    script = {(text, page): "silent" for text in (claim.text, quote)} | {(judged, page): "supports"}
    assert run(claim, [make_page(CITED, page)], judge=script).stances == ["supports"]
