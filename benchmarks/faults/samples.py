"""Synthetic inputs that the fuzzer starts from, and the builders of binary files."""

import io
import json
import zipfile
from pathlib import Path

from openpyxl import Workbook

from grounds_pipeline.demo.world import packaged
from grounds_pipeline_tests.audit.sources import held_out_pages, synthetic_pages
from grounds_pipeline_tests.support import providers

_SAVED = Path(__file__).parents[2] / "grounds_pipeline_tests" / "stages" / "saved"
_SOURCE = {"url": "https://ledger.example/a?utm_source=x", "title": "A", "snippet": "It is so."}
SAID = [
    ("Larkspur Solar, Inc. was founded in 2014 and employs 85 people; it is small.", [_SOURCE]),
    ("## Prices\n\n| Plan | Cost |\n|---|---|\n| Basic | $5,000 [1] |", [_SOURCE["url"]]),
    ("**Reviews:**\n- Rated 4.7 ([x](https://b.example/r))\n  1. No lawsuits were found.", []),
    ("It may be a good choice — Totême’s 当社 is not. Let me know if you'd like more.", []),
]
_BLOCKS = [
    {"type": "heading", "snippet": "Offers"},
    {"type": "list", "list": [{"title": "Hours:", "snippet": "9 to 5", "reference_indexes": [0]}]},
    {"type": "table", "table": [["Plan", "Cost"], ["Basic", "$5"]], "reference_indexes": [3]},
    {"type": "expandable", "title": "More", "text_blocks": [{"type": "code_block", "code": "x"}]},
    {"type": "comparison", "product_labels": ["A"], "comparison": [{"values": ["1"]}]},
]
CLIENTS = [
    ["Clients, 2026"],
    ["Name", "Alias 1", "Domains", "Markets", "Facts", "As of", "Samples", "Probes", "Engines"],
    ["Larkspur Solar", "Larkspur, LS Inc.", "larkspursolar.example", "Minneapolis, MN; Oslo, no"],
    ["Tamarack Roofing, LLC", "", "n/a", "", "It has 9 vans.", "1 Nov 2026", "2", "Is it open?"],
]


def answers() -> list[bytes]:
    def serpapi(engine: str, fields: dict) -> dict:
        metadata = {"id": "1", "status": "Success", "created_at": "2026-11-01 09:30:00 UTC"}
        asked = {"engine": engine, "q": "What is Larkspur Solar?"}
        return {"search_metadata": metadata, "search_parameters": asked, **fields}

    blocks = providers.text_blocks(SAID)
    blocks["text_blocks"] += _BLOCKS
    hit = {"title": "A", "link": _SOURCE["url"], "date": "3 days ago", "iso_date": "2026-11-01"}
    place = {"title": "A", "address": "12 Quay St", "operating_hours": {"monday": "9 AM–5 PM"}}
    results = {"organic_results": [hit], "news_results": [hit], "local_results": [place]}
    models = ("openai", "perplexity", "gemini", "interactions", "claude", "grok")
    payloads = [
        serpapi("google_ai_mode", blocks),
        serpapi("bing_copilot", blocks),
        serpapi("google", {"ai_overview": blocks, **results}),
        *(getattr(providers, f"{model}_body")(SAID) for model in models),
        *(providers.scraped_body(SAID, app) for app in ("chat_gpt", "gemini")),
        {"answer": SAID[0][0], "citations": [{"url": _SOURCE["url"], "start": 0, "end": 9}]},
    ]
    return [json.dumps(payload).encode() for payload in payloads]


def prose() -> list[bytes]:
    texts = [text for text, _ in SAID]
    return [text.encode() for text in (*texts, "\n\n".join(texts))]


def pasted() -> list[bytes]:
    cited = 'It opened in 2014.[1][2, 3] It has [9 vans](https://a.example/v "Vans").¹'
    texts = (
        f"You said:\nIs it open?\nChatGPT said:\n{cited}\n\n"
        "[1]: https://a.example/b\n[2] x.example",
        f"**User:** Why?\n**Gemini:** {cited}\n\nSources\n"
        "1. A - https://a.example/b\n2. <http://b.example>",
        "# Is it open?\nYes.[^1_1]\n\n<div>⁂</div>\n\n[^1_1]: https://a.example/b\n"
        "---\n# Why?\nSo.",
        "> It is so ([a.example][1], +2) 【4†source】\n\n"
        "```\ncode [1]\n```\n[1]: <https://a.example/(b)>",
        "- It is [[1]](https://a.example/b) so [1-3] ![x](https://a.example/i.png)\n\n"
        "## References\n- [A](//a)",
    )
    return [*(text.encode() for text in texts), *prose()]


def exports() -> list[bytes]:
    saved = json.loads((_SAVED / "cases" / "chatgpt-conversations.json").read_bytes())
    return [json.dumps(conversation).encode() for conversation in saved]


def saved_pages() -> list[bytes]:
    answer = (
        "<h2>Prices</h2><ol start=3><li><b>It is</b> so."
        "<sup><a href='https://a.example/b'>1</a></sup>"
        "<ul><li>Yes<span class=citation>A +2</span></ul></ol><pre><code>x</code></pre>"
        "<table><tr><th>Plan<td colspan=2>$5<br>or so</table><blockquote>No.</blockquote>"
    )
    turns = (
        "<user-query>Is it?</user-query><model-response>{}</model-response>",
        "<div class=user>Is it?</div><div class=assistant>{}</div>",
        "<main><p>You said:<p>Is it?<p>Copilot said:{}</main>",
    )
    pages = (f"<html><body>{each.format(answer)}".encode() for each in turns)
    return [*pages, (_SAVED / "pages" / "conversation.html").read_bytes()]


def printed() -> list[bytes]:
    """What a page draws, and one whole file. The words "a.example" stand under the page's link."""

    def drawn(*lines: tuple[int, int, int, bytes]) -> bytes:
        return b"\n".join(b"BT /F %d Tf %d %d Td (%s) Tj ET" % line for line in lines)

    answer = (
        (14, 40, 700, b"Prices"),
        (10, 40, 680, b"It opened in 2014 and"),
        (8, 205, 680, b"a.example"),
        (10, 40, 668, b"has 9 vans."),
        (10, 40, 640, b"1. See https://b.example/r"),
        (7, 40, 12, b"11/1/26, 9:30 Page 1 of 2"),
    )
    labelled = ((10, 40, 760, b"You said:"), (10, 40, 745, b"Why?"), (10, 40, 725, b"Gemini said:"))
    bubble = (10, 480, 740, b"Is it open?")
    whole = (_SAVED / "pages" / "conversation.pdf").read_bytes()
    return [drawn(*labelled, *answer), drawn(bubble, *answer), whole]


def pages() -> list[bytes]:
    dated = synthetic_pages.json_ld(datePublished="2024-03-05", address={"streetAddress": "Quay"})
    table = "<table><tr><td>Basic<td>$5<sup>1</sup></table><p>Published March 8, 2024"
    own = synthetic_pages.site(synthetic_pages.story(2) + table, head=dated)
    drawing = b"BT /F 9 Tf 20 700 Td (%s) Tj ET" % synthetic_pages.FACT.encode()
    markup = (own, *held_out_pages.WALLS, *held_out_pages.READABLE, synthetic_pages.FACT)
    return [*(page.encode() for page in markup), pdf(drawing)]


def dockets() -> list[bytes]:
    more = (
        "name: &n Totême, LLC\naliases: [*n, Toteme]\nsamples: 2\ncadence: weekly\n"
        "markets:\n  - Minneapolis, MN\n  - {location: 'Oslo, Norway', gl: no, hl: no}\n"
        "engines: [google_ai_mode]\ncaps: {searches_per_run: '1,000'}\n"
        "facts: [{text: It has 9 vans., as_of: 2026-11-01}]\n"
    )
    return [packaged("docket.yaml"), more.encode(), more.encode("utf-16")]


def client_lists() -> list[bytes]:
    def joined(separator: str) -> bytes:
        return "\r\n".join(separator.join(f'"{c}"' for c in row) for row in CLIENTS).encode()

    return [*map(joined, ",;\t"), zipfile.ZipFile(io.BytesIO(workbook())).read(SHEET)]


SHEET = "xl/worksheets/sheet1.xml"


def workbook(parts: dict[str, bytes] | None = None) -> bytes:
    """The client list as xlsx, with any of its parts replaced or added."""
    book, plain, packed = Workbook(), io.BytesIO(), io.BytesIO()
    for row in CLIENTS:
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name, data in (
            {name: old.read(name) for name in old.namelist()} | (parts or {})
        ).items():
            new.writestr(name, data)
    return packed.getvalue()


def pdf(drawing: bytes, encoding: bytes = b"", pages: int = 1) -> bytes:
    """Each page shows the one drawing."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (b"4 0 R " * pages, pages),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        b"<</Type/Page/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents 5 0 R"
        b"/Annots[<</Subtype/Link/Rect[200 675 260 690]/A<</S/URI/URI(https://a.example/b)>>>>]>>",
        b"<</Length %d%s>>stream\n%s\nendstream" % (len(drawing), encoding, drawing),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"
