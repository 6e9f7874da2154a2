"""What the fuzzer runs on each input. Each raises if a parser crashes or breaks a promise."""

import json
import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import get_args
from unittest import mock

import pypdfium2

from benchmarks.faults import samples
from grounds_pipeline.audit.claims.extract import claims_of
from grounds_pipeline.audit.dockets.advice import warnings_about
from grounds_pipeline.audit.dockets.clientlists import read_client_list
from grounds_pipeline.audit.dockets.files import read_docket
from grounds_pipeline.audit.dockets.names import Names
from grounds_pipeline.audit.dockets.probes import probe_grid
from grounds_pipeline.audit.dockets.writing import as_loaded
from grounds_pipeline.audit.engines.conversations import pdf_lines
from grounds_pipeline.audit.engines.conversations.chatgpt_export import (
    exported_exchanges,
    is_conversation,
)
from grounds_pipeline.audit.engines.conversations.exchange import Exchange
from grounds_pipeline.audit.engines.registry import ENGINES, parse_saved
from grounds_pipeline.audit.engines.serpapi.results import parse_search
from grounds_pipeline.audit.engines.service import Response
from grounds_pipeline.audit.sources.pdf.confinement import UnreadablePdfError
from grounds_pipeline.audit.sources.read import read_page, text_page
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.http.urls import is_home_page, page_key, publisher_of
from grounds_pipeline.core.payloads import Node, load_json
from grounds_pipeline.core.records.answers import Answer, Observation, Receipt
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.evidence import Fetch, Query, SearchEngine
from grounds_pipeline.stages.saved.formats import exchanges_in, unwrapped
from grounds_pipeline_tests.support.evidence import DOCKET, NOW, PARTITION
from grounds_pipeline_tests.support.kinds import KEYWORDS

RECEIPT = Receipt(
    service="serpapi",
    parameters={},
    requested_at=NOW,
    latency_ms=0,
    http_status=200,
    body_sha256="",
)


def answers(data: bytes) -> None:
    """As a saved answer, as each engine's live response, and as each kind of search result."""
    with suppress(InputError):
        _split(parse_saved(load_json(data)))
    response = Response(RECEIPT, data)
    list(ENGINES.values())[len(data) % len(ENGINES)].parse([response]).model_dump_json()
    engines = get_args(SearchEngine)
    query = Query(engine=engines[len(data) % len(engines)], q="What is Larkspur Solar?")
    parse_search(query, response).model_dump_json()


def prose(data: bytes) -> None:
    payload = {"answer": data.decode(errors="replace"), "citations": ["https://a.example/b"]}
    with suppress(InputError):
        _split(parse_saved(payload))


def pasted(data: bytes) -> None:
    with suppress(InputError):
        _read(exchanges_in(unwrapped(data)))


def saved_pages(data: bytes) -> None:
    """The same door as pasted text. Its own samples keep the fuzzer among the tags."""
    pasted(data)


def printed(data: bytes) -> None:
    """Read in this process: apart, coverage is unseen and a crash passes for an unreadable file."""
    body = data if data.startswith(b"%PDF") else samples.pdf(data)
    with mock.patch.object(pdf_lines, "read_apart", _read_here):
        pasted(body)


def _read_here(_module: str, body: bytes) -> object:
    try:
        with closing(pypdfium2.PdfDocument(body)) as document:
            return json.loads(json.dumps(pdf_lines._read(document, body)))
    except pypdfium2.PdfiumError:
        raise UnreadablePdfError("is damaged") from None


def exports(data: bytes) -> None:
    with suppress(InputError):
        if is_conversation(payload := load_json(data)):
            _read(exported_exchanges(Node(payload)))


def _read(exchanges: Iterable[Exchange]) -> None:
    for exchange in exchanges:
        with suppress(InputError):
            _check_spans(exchange.answer())


def _check_spans(answer: Answer) -> None:
    answer.model_dump_json()
    for part in (*answer.blocks, *answer.citations):
        assert 0 <= part.start <= part.end <= len(answer.text), part
    for reference in answer.references:
        page_key(reference.url), publisher_of(reference.url), is_home_page(reference.url)


def _split(answer: Answer) -> None:
    _check_spans(answer)
    labels = dict.fromkeys(("observation_id", "engine", "probe_id", "question"), "What is it?")
    seen = Observation(**PARTITION, **labels, status=answer.status, observed_at=NOW, answer=answer)
    for claim in claims_of(seen, DOCKET if len(answer.text) % 2 else None, KEYWORDS):
        claim.model_dump_json()
        assert claim.text.strip()
        assert 0 <= claim.span_start < claim.span_end <= len(answer.text), claim


def pages(data: bytes) -> None:
    """`read_page` never raises, so a crash shows as the reason that it gives."""
    kind = ("text/html", "text/html; charset=utf-8", "", "text/plain")[len(data) % 4]
    page = read_page(Fetch(url="https://a.example/b", content_type=kind), data)
    assert "reading failed" not in page.detail, page.detail
    assert not page.whole or (page.state == "readable" and page.text)
    page.model_dump_json()
    text_page("https://a.example/b", page.text).model_dump_json()


def dockets(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "docket.yaml")).write_bytes(data)
        try:
            docket = read_docket(path)
        except InputError:
            return
    _use(docket)


def client_lists(data: bytes) -> None:
    """XML stands for a workbook's sheet, since a changed zip only fails its checksum."""
    body = samples.workbook({samples.SHEET: data}) if data.startswith(b"<") else data
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "clients")).write_bytes(body)
        try:
            clients = read_client_list(path, Path(folder, "dockets"))
        except InputError:
            return
    for docket in clients.new:
        _use(docket)


def _use(docket: Docket) -> None:
    """A docket that was accepted can be saved, read again and asked about."""
    docket.model_dump_json()
    assert as_loaded(docket) == docket
    warnings_about(docket)
    Names(docket).canonical(f"{docket.name} is small.")
    for market in docket.markets[:1]:
        probe_grid(docket, NOW.date(), market)
