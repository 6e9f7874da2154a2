"""From downloaded bytes to what a reader would see, or the obstacle."""

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.encoding import bytes_to_str, detect_encoding

from grounds_pipeline.hashing import sha256
from grounds_pipeline.records.evidence import Fetch, Page, PageState


def read_page(fetch: Fetch, body: bytes) -> Page:
    if fetch.obstacle:
        return Page(fetch=fetch, state=fetch.obstacle, detail=fetch.detail, whole=False)
    html = bytes_to_str(body, detect_encoding(body, from_html_meta=True) or "utf-8")
    return Page(fetch=fetch, state=PageState.READABLE, text=extract_plain_text(html, noscript=True))


def text_page(url: str, text: str) -> Page:
    """A frozen copy of a page, given as text."""
    fetch = Fetch(url=url, body_sha256=sha256(text.encode(errors="replace")), user_supplied=True)
    return Page(fetch=fetch, state=PageState.READABLE, text=text)
