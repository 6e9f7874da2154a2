"""Transcripts and archived copies, from the request to the verdict. All of it is synthetic."""

import datetime as dt
import json
from pathlib import Path

import pytest

from grounds_pipeline.audit.dockets.files import find_docket
from grounds_pipeline.audit.engines.serpapi.results import parse_search
from grounds_pipeline.audit.engines.serpapi.transcripts import video_id
from grounds_pipeline.audit.engines.service import Response
from grounds_pipeline.audit.sources.fetch import PageFetcher
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.records.answers import Receipt
from grounds_pipeline.core.records.evidence import Fetch, PageState, Query
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.core.settings import load_settings
from grounds_pipeline.reports.pack.pack import export_pack
from grounds_pipeline.stages.context import LIVE, open_context
from grounds_pipeline.stages.divergence import derive_divergence
from grounds_pipeline.stages.findings import derive_findings
from grounds_pipeline.stages.imports import ImportDetails, captures_of, record_imports
from grounds_pipeline.stages.saved.uploads import read_upload
from grounds_pipeline_tests.audit.capture.auditing import audit, backfill
from grounds_pipeline_tests.support.archives import FakeWayback
from grounds_pipeline_tests.support.checking import attributions, checked, neutral, saved
from grounds_pipeline_tests.support.providers import SEARCH_FAILED
from grounds_pipeline_tests.support.watch import (
    ABOUT,
    FINED,
    FOUNDED,
    NAME,
    STAFF,
    grounds,
    sql,
    write_docket,
)

VIDEO = "https://youtu.be/synthetic-1?si=x"
STORY = "https://news.example.com/story"
CAPTIONS = ["hello and welcome", "Larkspur Solar was", "founded in 2014. Thanks", "for watching"]
PAYWALL = "<h1>Story</h1><div class=paywall>Subscribe to continue reading. Sign in.</div>"
SAVED = "20260301080000"


@pytest.fixture
def web(world, monkeypatch):
    """What each public address answers, as (status or obstacle, HTML). None is contacted."""
    answers, real = {}, PageFetcher.fetch

    def fetch(self, url):
        if url.startswith("http://127.0.0.1"):
            return real(self, url)
        status, html = answers.get(url, (404, ""))
        fields = {"obstacle": status}
        if isinstance(status, int):
            obstacle = None if status == 200 else PageState.HTTP_ERROR
            fields = {"http_status": status, "obstacle": obstacle, "content_type": "text/html"}
        digest = sha256(html.encode()) if html else None
        return Fetch(url=url, fetched_at=utc_now(), body_sha256=digest, **fields), html.encode()

    monkeypatch.setattr(PageFetcher, "fetch", fetch)
    write_docket()
    return answers


@pytest.fixture
def archive(web, monkeypatch):
    with FakeWayback({(SAVED, STORY): ABOUT}) as fake:
        fake.export(monkeypatch)
        yield fake


def transcribed(request):
    lines = [{"start_ms": 8500 * n, "snippet": words} for n, words in enumerate(CAPTIONS)]
    return {"transcript": lines} if "v" in request.query else None


def transcripts_bought(world):
    return len(world.serpapi.searches("youtube_video_transcript"))


def test_a_transcript_supports_at_its_moment_and_never_counts_against(world, web, judge):
    about = f"{world.site.url}/about"
    world.serpapi.answer = [(FOUNDED, [VIDEO]), (FINED, [VIDEO, about]), (STAFF, [VIDEO])]
    world.serpapi.results = transcribed
    judge.script[STAFF, "for watching"] = "opposes"
    found = audit()

    verdicts = [found[claim].verdict_row.verdict for claim in (FOUNDED, FINED, STAFF)]
    assert verdicts == ["GROUNDED", "UNVERIFIABLE", "UNVERIFIABLE"]
    [source], moment = found[FOUNDED].sources, "https://www.youtube.com/watch?v=synthetic-1&t=17s"
    assert (source.basis, source.stand_in.url, source.passage) == ("transcript", moment, FOUNDED)
    assert f"going by the video’s transcript ({moment})" in found[FOUNDED].verdict_row.reason
    assert found[STAFF].sources[0].stance == "unread"
    assert "no support was found in the video’s transcript" in found[STAFF].verdict_row.reason
    assert backfill(world.serpapi) == audit() == found
    assert transcripts_bought(world) == 1
    [spent] = sql("SELECT sum(searches) AS n FROM spend")
    assert spent["n"] == world.serpapi.billed
    grounds("verify", "--offline")


@pytest.mark.parametrize(("reply", "bought"), [(None, 1), (SEARCH_FAILED, 2)])
def test_no_transcript_leaves_the_video_unread(world, web, reply, bought):
    world.serpapi.answer = [(FOUNDED, [VIDEO])]
    world.serpapi.results = lambda request: reply if "v" in request.query else None
    for _ in range(2):
        verdict_row = audit(attempts=1)[FOUNDED].verdict_row
        assert (verdict_row.verdict, verdict_row.undecided) == ("UNVERIFIABLE", "unread")
    assert "nor could the video’s transcript be read" in verdict_row.reason
    assert transcripts_bought(world) == bought


def test_no_transcript_is_bought_past_the_cap_or_for_a_claim_that_a_page_carries(world, web):
    world.serpapi.results = transcribed
    world.serpapi.answer = [(FOUNDED, [VIDEO, f"{world.site.url}/about"]), (STAFF, [VIDEO])]
    assert "cap on searches" in audit(searches_per_run=1)[STAFF].sources[0].reason
    record = saved(neutral((FOUNDED, VIDEO, f"{world.site.url}/about")))
    assert attributions(checked(record, "--corroborate")) == ["supported"]
    assert transcripts_bought(world) == 0


def test_a_check_buys_a_transcript_only_when_asked_and_freezes_it(world, web):
    world.serpapi.results = transcribed
    record = saved(neutral((FOUNDED, VIDEO)))
    assert attributions(checked(record, "--pages", "frozen")) == ["unknown"]
    checked(record, "--pages", "frozen", "--corroborate")
    shown = grounds("check", record, "--pages", "frozen", "--offline").stdout
    assert "going by the video’s transcript" in " ".join(shown.split())
    assert transcripts_bought(world) == 1


@pytest.mark.parametrize(
    ("url", "video"),
    [
        ("https://m.youtube.com/watch?feature=share&v=synthetic-1&t=30#x", "synthetic-1"),
        ("https://www.youtube.com/shorts/synthetic-1/", "synthetic-1"),
        ("https://www.google.com/url?q=https://youtu.be/synthetic-1", "synthetic-1"),
        ("https://www.youtube.com/embed/videoseries?list=PL1", ""),
        ("https://www.youtube.com/@synthetic-1", ""),
        ("https://youtube.com.news.example/watch?v=synthetic-1", ""),
    ],
)
def test_a_video_is_told_from_its_link(url, video):
    assert video_id(url) == video


def test_recorded_transcripts_are_read_and_not_taken_for_another_video(public_data):
    body = (public_data / "more-payloads/serpapi_transcript/heater-chapters.json").read_bytes()
    receipt = Receipt.model_construct(http_status=200, requested_at=utc_now(), body_sha256="")
    own, other = (
        parse_search(Query(engine="youtube_video_transcript", q=video), Response(receipt, body))
        for video in ("qBAFwTnaLI4", "synthetic-1")
    )
    assert own.hits[0].url.endswith("qBAFwTnaLI4&t=14s")
    assert (other.hits, bool(other.failure)) == ((), True)


def test_an_archived_copy_supports_a_page_that_is_gone_and_nothing_else(world, archive):
    world.serpapi.answer = [(FOUNDED, [f"{STORY}?utm_source=x"]), (FINED, [STORY])]
    found = audit()
    [source] = found[FOUNDED].sources
    assert (source.basis, source.page_state) == ("archive", "http_error")
    assert source.stand_in.url == f"{archive.url}/web/{SAVED}/{STORY}"
    assert "the Wayback Machine’s copy of 1 March 2026" in found[FOUNDED].verdict_row.reason
    assert [each.verdict_row.verdict for each in found.values()] == ["GROUNDED", "UNVERIFIABLE"]
    assert backfill(archive, wayback=False) == audit() == found
    assert len(archive.requests) == 2
    grounds("verify", "--offline")


def test_an_error_that_only_a_stand_in_carries_is_not_put_on_its_publisher(world, archive, judge):
    write_docket(facts=[{"text": "Larkspur Solar was founded in 2019."}])
    judge.script[FOUNDED, "founded in 2019"] = "opposes"
    world.serpapi.answer = [(FOUNDED, [STORY])]
    verdict_row = audit()[FOUNDED].verdict_row
    assert (verdict_row.verdict, verdict_row.cause) == ("CONTRADICTED", "engine")
    assert verdict_row.reason.endswith("could not be established.")
    with open_context(load_settings()) as context:
        derive_divergence(context, verdict_row.date)
        derive_findings(context)
        [finding] = context.store.tables.read_current(Finding)
        export_pack(context, finding, Path("pack"))
    copy = f"{archive.url}/web/{SAVED}/{STORY}"
    assert f"WARC-Target-URI: {copy}" in Path("pack/pages.warc").read_text()
    assert "Wayback Machine’s copy of 1 March 2026</a>" in Path("pack/dossier.html").read_text()


@pytest.mark.parametrize(
    ("url", "answer", "asked"),
    [
        (STORY, (503, ""), True),
        (STORY, (PageState.UNREACHABLE, ""), True),
        (STORY, (200, PAYWALL), False),
        (STORY, (403, ""), False),
        (STORY, (429, ""), False),
        (STORY, (PageState.ROBOTS, ""), False),
        (STORY, (PageState.REFUSED, ""), False),
        ("https://wiki.internal/plans", (404, ""), False),
        ("https://news.example/story", (404, ""), False),
    ],
)
def test_the_archive_is_no_way_round_a_wall_and_hears_of_no_private_page(
    web, archive, url, answer, asked
):
    web[url] = answer
    report = checked(saved(neutral((FOUNDED, url))))
    assert attributions(report) == ["supported" if asked else "unknown"]
    assert bool(archive.requests) == asked


def test_the_archive_hears_nothing_of_an_allowed_host_or_when_turned_off(archive, monkeypatch):
    record = saved(neutral((FOUNDED, STORY)))
    monkeypatch.setenv("GROUNDS_ALLOW_HOSTS", "127.0.0.1,news.example.com")
    checked(record)
    archive.export(monkeypatch)
    monkeypatch.setenv("GROUNDS_WAYBACK", "false")
    checked(record)
    assert archive.requests == []


def test_an_old_import_is_held_against_the_copy_nearest_its_day(world, web, archive):
    seen = utc_now().date() - dt.timedelta(days=200)
    web[STORY] = (200, ABOUT.replace("2014", "2019"))
    archive.copies = {
        (f"{utc_now():%Y%m%d}000000", STORY): web[STORY][1],
        (f"{seen:%Y%m%d}000000", STORY): ABOUT,
    }
    docket = find_docket(load_settings().data / "dockets", NAME)
    data = json.dumps(neutral((FOUNDED, STORY))).encode()
    upload = read_upload("old.json", data, docket, question="", seen=seen, screenshots={})
    details = ImportDetails(seen=seen, market=docket.markets[0])
    with open_context(load_settings(), LIVE) as context:
        record_imports(context, docket, upload, captures_of(upload, docket, details, utc_now()))
    found = audit(date=seen)[FOUNDED]
    assert (found.verdict_row.verdict, found.sources[0].stand_in.made_at.date()) == (
        "GROUNDED",
        seen,
    )
    assert world.serpapi.searches() == []
