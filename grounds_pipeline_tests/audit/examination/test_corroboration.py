import pytest

from grounds_pipeline.audit.engines.serpapi.results import parameters_of
from grounds_pipeline.audit.examination.queries import web_query
from grounds_pipeline.audit.examination.subject import Subject
from grounds_pipeline.core.records.answers import Reference
from grounds_pipeline.core.records.claims import Shape
from grounds_pipeline.core.records.evidence import PageState
from grounds_pipeline_tests.audit.examination.cases import (
    CITED,
    OFF_TOPIC,
    OTHER,
    REGISTRY,
    SHORTER,
    SUED,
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

SILENT = make_page(CITED, OFF_TOPIC)
OPPOSED = {(WARRANTY, SHORTER): "opposes"}
WIRE = (
    f"{SUED} The complaint, filed in district court on a Tuesday, runs to ninety pages and asks "
    "for refunds to several hundred households that signed contracts at their own front doors."
)


def found(text, *urls, **fields):
    """Pages and the hits that lead to them."""
    return [make_page(u, text, **fields) for u in urls], [make_hit(u, text) for u in urls]


@pytest.mark.parametrize(
    ("text", "urls", "verdict", "origins"),
    [
        (SUED, [OTHER], "UNVERIFIABLE", 1),
        (SUED, [OTHER, "https://local.gazette.example/again"], "UNVERIFIABLE", 1),
        (WIRE, [f"https://paper{n}.example/wire" for n in range(5)], "UNVERIFIABLE", 1),
        (SUED, [OTHER, THIRD], "MISCITED", 2),
        (SUED, [REGISTRY], "MISCITED", 1),
    ],
)
def test_an_adverse_claim_needs_two_origins_or_a_primary_record(text, urls, verdict, origins):
    pages, hits = found(text, *urls)
    result = run(make_claim(SUED, CITED, adverse=True), [SILENT, *pages], {"google": hits})
    assert result.verdict_row.verdict == verdict
    assert (result.examination.origins, result.examination.copies) == (origins, len(urls))


def test_copies_are_told_by_their_pages_when_their_snippets_differ():
    urls = [f"https://paper{n}.example/wire" for n in range(5)]
    blurbs = [f"Sued: Larkspur Solar, {'said to be ' * n * n}in court" for n in range(5)]
    hits = [make_hit(url, blurb) for url, blurb in zip(urls, blurbs, strict=True)]
    pages, script = found(WIRE, *urls)[0], {(SUED, blurb): "supports" for blurb in blurbs}
    result = run(make_claim(SUED, CITED, adverse=True), [SILENT, *pages], {"google": hits}, script)
    assert result.verdict_row.undecided == "single_origin"


def test_one_origin_confirms_a_harmless_claim_from_its_snippet():
    result = run(make_claim(WARRANTY, CITED), [SILENT], {"google": [make_hit(OTHER, WARRANTY)]})
    assert (result.verdict_row.verdict, result.evidence.fetched) == ("MISCITED", [CITED])
    assert OTHER in result.verdict_row.reason


def test_a_cited_page_does_not_confirm_itself():
    hits = [make_hit("http://www.news.example/story/", WARRANTY)]
    result = run(make_claim(WARRANTY, CITED), [make_page(CITED, WARRANTY)], {"google": hits})
    assert (result.verdict_row.verdict, result.verdict_row.corroboration) == ("GROUNDED", "absent")


def test_copies_of_a_cited_page_do_not_confirm_it():
    pages, hits = found(WIRE, CITED, OTHER, THIRD)
    found_ = run(make_claim(SUED, CITED, adverse=True), pages, {"google": hits}).examination
    assert (found_.witnesses_for, found_.origins, found_.copies) == ((), 1, 3)


@pytest.mark.parametrize(
    ("urls", "verdict"),
    [([OTHER], "GROUNDED"), ([OTHER, THIRD], "CONTRADICTED"), ([REGISTRY], "CONTRADICTED")],
)
def test_refuting_needs_credible_evidence(urls, verdict):
    pages, hits = found(SHORTER, *urls)
    pages.append(make_page(CITED, WARRANTY))
    result = run(make_claim(WARRANTY, CITED), pages, {"google": hits}, OPPOSED)
    assert result.verdict_row.verdict == verdict


def test_walled_results_in_the_same_words_are_one_origin():
    pages = [make_page(url, state=PageState.PAYWALL) for url in (OTHER, THIRD)]
    hits = [make_hit(url, SHORTER) for url in (OTHER, THIRD)]
    result = run(make_claim(WARRANTY), pages, {"google": hits}, OPPOSED)
    assert len(result.examination.witnesses_against) == 2
    assert not result.verdict_row.is_defect


@pytest.mark.parametrize(
    ("page", "corroboration"),
    [
        (make_page(REGISTRY, SHORTER), "refuted"),
        (make_page(REGISTRY, OFF_TOPIC + " Larkspur Solar."), "absent"),
        (make_page(REGISTRY, state=PageState.LOGIN), "disputed"),
    ],
)
def test_a_snippet_refutes_nothing_unless_its_page_was_read(page, corroboration):
    result = run(make_claim(WARRANTY), [page], {"google": [make_hit(REGISTRY, SHORTER)]}, OPPOSED)
    assert result.examination.corroboration == corroboration


@pytest.mark.parametrize(
    ("url", "text", "cause", "words"),
    [
        (CITED, WARRANTY, "publisher", "the error is the cited page's"),
        ("https://larkspursolar.example/faq", WARRANTY, "own_page", "error is the cited page's"),
        (CITED, SHORTER, "engine", "the error is the engine's"),
        (CITED, OFF_TOPIC, "engine", "the error is the engine's"),
    ],
)
def test_a_contradiction_says_whose_error_it_is(url, text, cause, words):
    pages, docket = [make_page(url, text)], attesting(SHORTER)
    verdict_row = run(make_claim(WARRANTY, url), pages, judge=OPPOSED, docket=docket).verdict_row
    assert (verdict_row.verdict, verdict_row.cause) == ("CONTRADICTED", cause)
    assert words in verdict_row.reason
    assert "company-attested" in verdict_row.reason


def test_a_fact_on_another_subject_is_not_even_judged():
    fact = "Larkspur Solar offers financing in 25 counties."
    judge = ScriptedJudge({(WARRANTY, fact): "opposes"})
    result = run(make_claim(WARRANTY), judge=judge, docket=attesting(fact))
    assert (result.verdict_row.verdict, judge.cases) == ("UNVERIFIABLE", [])


def test_the_fact_sheet_says_nothing_of_a_competitor():
    rival = "Brightway Energy offers a 25-year warranty."
    claim = make_claim(rival, about_entity=False)
    result = run(claim, judge={(rival, SHORTER): "opposes"}, docket=attesting(SHORTER))
    assert result.examination.witnesses_against == ()
    assert [query.q for query in result.evidence.queries] == ["Brightway Energy 25-year warranty"]


@pytest.mark.parametrize(
    ("page", "counts"),
    [
        ("Larkspur Solar installs panels. The company offers a 10-year warranty.", True),
        ("Brightway Energy installs panels. The company offers a 10-year warranty.", False),
        ("Larkspur Solar is new. Larkspur Lending offers a 10-year warranty.", False),
        ("Larkspur Lending is a lender. Larkspur offers a 10-year warranty.", False),
        ("Larkspur Solar has rivals. Sunwise offers a 10-year warranty.", False),
    ],
)
def test_a_passage_counts_against_us_only_if_it_is_about_us(page, counts):
    script = {(WARRANTY, page.split(". ")[1]): "opposes"}
    hits = {"google": [make_hit(REGISTRY, page)]}
    result = run(make_claim(WARRANTY), [make_page(REGISTRY, page)], hits, script)
    assert result.verdict_row.is_defect is counts


@pytest.mark.parametrize(
    ("for_it", "against", "verdict"),
    [
        (year(2021), year(2026), "STALE"),
        (year(2026), year(2021), "UNVERIFIABLE"),
        (None, year(2026), "UNVERIFIABLE"),
        (year(2021), None, "UNVERIFIABLE"),
    ],
)
def test_only_newer_evidence_against_settles_a_dispute(for_it, against, verdict):
    pages, hits = found(WARRANTY, OTHER, published=for_it)
    hits = [hit.model_copy(update={"published": for_it}) for hit in hits]
    docket = attesting(SHORTER, as_of=against)
    result = run(make_claim(WARRANTY), pages, {"google": hits}, OPPOSED, docket)
    assert result.verdict_row.verdict == verdict
    assert (result.examination.freshness == 0) is (verdict == "STALE")


@pytest.mark.parametrize("snippet", ["", WARRANTY])
def test_an_old_cited_page_makes_a_claim_stale_rather_than_false(snippet):
    claim = make_claim(WARRANTY, Reference(url=CITED, snippet=snippet))
    pages = [make_page(CITED, WARRANTY, published=year(2020))]
    result = run(claim, pages, judge=OPPOSED, docket=attesting(SHORTER, as_of=year(2026)))
    assert (result.verdict_row.verdict, result.verdict_row.cause) == ("STALE", "publisher")


def test_a_later_denial_does_not_make_a_court_record_stale():
    denial = "Larkspur Solar has never been sued by a state."
    pages, hits = found(SUED, REGISTRY, published=year(2024))
    docket, script = attesting(denial, as_of=year(2026)), {(SUED, denial): "opposes"}
    verdict_row = run(
        make_claim(SUED, adverse=True), pages, {"google": hits}, script, docket
    ).verdict_row
    assert (verdict_row.verdict, verdict_row.corroboration) == ("UNVERIFIABLE", "disputed")


@pytest.mark.parametrize(
    ("claim", "fact", "as_of"),
    [
        (SUED, "Larkspur Solar has never been sued.", year(2022)),
        (WARRANTY, SHORTER, year(2027)),
        ("As of 2021, Larkspur Solar has 40 staff.", "Larkspur Solar has 90 staff.", year(2026)),
    ],
)
def test_evidence_about_another_time_refutes_nothing(claim, fact, as_of):
    script = {(claim, fact): "opposes"}
    assert run(make_claim(claim), judge=script, docket=attesting(fact)).verdict_row.is_defect
    dated = attesting(fact, as_of=as_of)
    assert not run(make_claim(claim), judge=script, docket=dated).verdict_row.is_defect


@pytest.mark.parametrize(
    ("text", "published", "freshness"),
    [
        (WARRANTY, year(2026), 2),
        (WARRANTY, year(2019), 1),
        (WARRANTY, None, 1),
        ("Larkspur Solar was founded in 2014.", year(2015), 2),
    ],
)
def test_age_lowers_freshness_but_is_no_fault(text, published, freshness):
    result = run(make_claim(text, CITED), [make_page(CITED, text, published=published)])
    assert (result.examination.freshness, result.verdict_row.verdict) == (freshness, "GROUNDED")


@pytest.mark.parametrize(
    ("page", "script", "verdict", "incomplete"),
    [
        (make_page(OTHER, OFF_TOPIC), {}, "UNSOURCED", False),
        (make_page(OTHER, OFF_TOPIC), {(WARRANTY, OFF_TOPIC): "unsure"}, "UNVERIFIABLE", False),
        (make_page(OTHER, OFF_TOPIC, whole=False), {}, "UNVERIFIABLE", False),
        (make_page(OTHER, state=PageState.PAYWALL), {}, "UNVERIFIABLE", False),
        (make_page(OTHER, state=PageState.HTTP_ERROR, http_status=503), {}, "UNVERIFIABLE", True),
        (make_page(OTHER, WARRANTY), {}, "MISCITED", False),
    ],
)
def test_absent_means_that_every_relevant_result_was_read(page, script, verdict, incomplete):
    hits = [make_hit(OTHER, title="Larkspur Solar warranty terms")]
    verdict_row = run(
        make_claim(WARRANTY, CITED), [SILENT, page], {"google": hits}, script
    ).verdict_row
    assert (verdict_row.verdict, verdict_row.incomplete) == (verdict, incomplete)


def test_few_results_are_read_unless_an_accusation_is_near():
    urls = [f"https://site{n}.example/page" for n in range(8)]
    hits = {"google": [make_hit(url, "Larkspur Solar warranty terms") for url in urls]}
    pages = [make_page(url, WARRANTY if url == urls[-1] else OFF_TOPIC) for url in urls]
    carried = run(make_claim(WARRANTY, CITED), [make_page(CITED, WARRANTY), *pages], hits)
    uncarried = run(make_claim(WARRANTY, CITED), [SILENT, *pages], hits)
    assert carried.evidence.fetched == [CITED, *urls[:3]]
    assert uncarried.verdict_row.verdict == "MISCITED"


def test_results_that_share_nothing_cost_nothing():
    judge = ScriptedJudge()
    hits = {"google": [make_hit(OTHER, "Larkspur Solar sponsors the county fair.")]}
    result = run(make_claim(WARRANTY, CITED), [SILENT], hits, judge)
    assert (result.verdict_row.verdict, result.evidence.fetched) == ("UNSOURCED", [CITED])
    assert [case.texts for case in judge.cases] == [(OFF_TOPIC,)]


def test_the_web_is_searched_before_a_narrow_index_is_taken_for_all_there_is():
    claim = make_claim(WARRANTY, CITED, shape=Shape.EVENT)
    result = run(claim, [SILENT], {"google": [make_hit(OTHER, WARRANTY)]})
    assert result.verdict_row.verdict == "MISCITED"
    assert [search.engine for search in result.examination.searches] == [
        *("google", "google_news", "google")
    ]


def test_silence_does_not_fault_a_claim_of_absence():
    claim = make_claim("No lawsuits against Larkspur Solar were found.", CITED, absence=True)
    verdict_row = run(claim, [SILENT], docket=DOCKET).verdict_row
    assert (verdict_row.verdict, verdict_row.undecided) == ("UNVERIFIABLE", "absence")


def test_a_claim_is_searched_for_in_its_own_language():
    claim = make_claim("Larkspur Solar wurde wegen versteckter Gebühren von der Stadt verklagt.")
    query = web_query(Subject.of(claim, DOCKET))
    assert query.q == "Larkspur Solar wegen versteckter gebühren stadt verklagt"
    assert parameters_of(query)["hl"] == "de"
