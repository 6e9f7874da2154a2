"""Telling a wall from a page. Length alone does not: a wall can be wordy and a real page short.

What counts is how much a page says in its own voice apart from the wall's notice, and whether
the notice leads. Where the signs fall short of a wall, the page is readable but in doubt.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grounds_pipeline.records.evidence import PageState
from grounds_pipeline.sources import wording
from grounds_pipeline.sources.outline import Line, Outline, Zone
from grounds_pipeline.sources.structured import Node, types_of
from grounds_pipeline.sources.wording import fold

# In characters of prose.
SENTENCE = 50
PARAGRAPH = 400
TEASER = 1200
ARTICLE = 3500

MAX_LINES = 3000
_NOTICE_CHARS = 500
_TITLE_PARTS = re.compile(r" [-–—·•»/]+ |[|:]")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?…]) ")
_OPEN_QUOTE = re.compile(r"[\"“„«‘]|(?:^| )'")


@dataclass(frozen=True)
class Sight:
    state: PageState = PageState.READABLE
    detail: str = ""
    """The sign of the wall. For a readable page, the reason for doubt, if any."""


def sight_of(outline: Outline, nodes: Sequence[Node] = ()) -> Sight:
    page = _Page(outline, nodes)
    notices = [_notice(page, words) for words in wording.NOTICES]
    sights = [
        notices[0],
        _paywall(page),
        *notices[1:],
        *(test(page) for test in (_bare_form, _consent, _video, _shell, _partial)),
    ]
    found = [sight for sight in sights if sight]
    walls = (sight for sight in found if sight.state is not PageState.READABLE)
    return next(walls, found[0] if found else Sight())


class _Page:
    def __init__(self, outline: Outline, nodes: Sequence[Node]) -> None:
        self.signs, self.meta, self.nodes = outline.signs, outline.meta, nodes
        self.title = fold(outline.title)
        self.lines = [(line, fold(line.text[:_NOTICE_CHARS])) for line in outline.lines[:MAX_LINES]]
        self.shown = [(line, text) for line, text in self.lines if not line.hidden]
        asides = [
            line
            for line, text in self.shown
            if line.is_content
            and len(line.text) < 2 * _NOTICE_CHARS
            and (wording.CONSENT.search(text) or _says(wording.NEEDS_SCRIPT, text))
        ]
        self.asides = set(asides)
        self.prose = outline.prose - sum(line.prose for line in asides)
        self.content = outline.content - sum(len(line.text) for line in asides if not line.heading)
        self.main = self._from_main_heading()

    def _from_main_heading(self) -> list[tuple[Line, str]]:
        """The content, without any banner above its main heading."""
        own = [(line, text) for line, text in self.shown if line.zone is Zone.CONTENT]
        first = next((i for i, (line, _) in enumerate(own) if line.heading == 1), 0)
        return own[first:] if sum(line.prose for line, _ in own[:first]) < PARAGRAPH else own

    def headlines(self) -> list[str]:
        """The title's parts, and the headings that come before any prose."""
        found = _TITLE_PARTS.split(self.title)
        for line, text in self.main:
            if line.prose and line not in self.asides:
                break
            if line.heading in {1, 2} or len(self.lines) <= 3:
                found += [text, *_TITLE_PARTS.split(text)]
        return [wording.APOLOGY.sub("", text).rstrip(" .!?…") for text in found]

    def lead(self, statement: re.Pattern[str]) -> int | None:
        """How much prose comes before the first line that makes the statement."""
        before = 0
        for line, text in self.main:
            if _says(statement, text):
                return before + _sentences_before(statement, text)
            before += 0 if line in self.asides else line.prose
        return None


def _says(statement: re.Pattern[str], text: str) -> bool:
    """In the page's own voice: not deep in a paragraph, and not in quotation marks."""
    match = statement.search(text)
    return bool(match and match.start() < 200 and not _OPEN_QUOTE.search(text[: match.start()]))


def _sentences_before(statement: re.Pattern[str], text: str) -> int:
    match = statement.search(text)
    return sum(map(len, _SENTENCE_BREAK.split(text[: match.start() if match else 0])[:-1]))


def _doubt(detail: str) -> Sight:
    return Sight(PageState.READABLE, detail)


def _quoted(text: str) -> str:
    return f"it says “{text[:100]}”"


def _first(statement: re.Pattern[str], lines: Iterable[tuple[Line, str]]) -> Line | None:
    return next((line for line, text in lines if _says(statement, text)), None)


def _notice(page: _Page, words: wording.Wording) -> Sight | None:
    """A page that is a notice: a bot check, a missing page, a parked domain, a login, an error."""
    headline = next(filter(words.headline.fullmatch, page.headlines()), None)
    if not headline and _says(words.statement, page.title) and page.prose < PARAGRAPH:
        headline = page.title
    line = _first(words.statement, page.main)
    lead = page.lead(words.statement)
    leads = lead is not None and lead < SENTENCE
    if headline:
        confirmed = leads or (words.state is PageState.LOGIN and "password" in page.signs)
        titled = words.state is not PageState.LOGIN and headline in page.title
        # A login box above a short page has a heading too, but does not give it its title.
        room = TEASER if titled or leads or (confirmed and headline in page.title) else SENTENCE
        if page.prose < room or (headline in page.title and page.prose < PARAGRAPH):
            return Sight(words.state, _quoted(headline))
    if line and leads and page.prose < 2 * PARAGRAPH:
        return Sight(words.state, _quoted(line.text))
    if page.prose < SENTENCE and (aside := _first(words.statement, page.shown)):
        return Sight(words.state if page.content < PARAGRAPH else Sight.state, _quoted(aside.text))
    if headline and headline in page.title and page.prose < ARTICLE:
        return _doubt(_quoted(headline))
    is_gate = words.state is PageState.LOGIN
    if line and page.prose < (ARTICLE if is_gate or leads else TEASER):
        return _doubt(_quoted(line.text))
    return None


def _paywall(page: _Page) -> Sight | None:
    declared = _declares_paywall(page)
    short = [
        (line, text) for line, text in page.lines if len(text) < 300 and line.zone is not Zone.QUOTE
    ]
    gate = _first(wording.GATE, (pair for pair in short if not pair[0].hidden))
    if gate:
        room = TEASER if gate.zone is Zone.CHROME else ARTICLE * (2 if declared else 1)
        after = sum(
            line.prose for line, _ in page.lines[[line for line, _ in page.lines].index(gate) + 1 :]
        )
        goes_on = after > TEASER and not declared
        if page.prose < room and not goes_on:
            paid = declared or wording.PAYMENT.search(fold(gate.text))
            return Sight(PageState.PAYWALL if paid else PageState.LOGIN, _quoted(gate.text))
        return _doubt(_quoted(gate.text))
    hinted = "paywall" in page.signs or _first(wording.ALREADY_PAYING, short)
    if page.prose < TEASER and (declared or (hinted and _trails_off(page))):
        return Sight(PageState.PAYWALL, "it is marked as paid content and shows only an opening")
    if declared or (page.prose < ARTICLE and (hinted or _first(wording.GATE, short))):
        return _doubt("it is marked as paid content, so part of it may be withheld")
    return None


def _declares_paywall(page: _Page) -> bool:
    parts = [node.get("hasPart") for node in page.nodes]
    nodes = [*page.nodes, *(part for part in parts if isinstance(part, dict))]
    # A museum or an event that charges for entry is "not free" too.
    works = (
        n for n in nodes if re.search("Article|Page|Posting|Work|Report|^$", "".join(types_of(n)))
    )
    free = [page.meta.get("isaccessibleforfree"), *(n.get("isAccessibleForFree") for n in works)]
    is_false = any(str(value).lower().endswith("false") for value in free)
    return is_false or page.meta.get("article:content_tier") == "locked"


def _trails_off(page: _Page) -> bool:
    return any(
        line.prose > SENTENCE and line.text.endswith(("...", "…", "…]")) for line, _ in page.main
    )


def _bare_form(page: _Page) -> Sight | None:
    if page.prose >= SENTENCE or page.content >= 3 * SENTENCE:
        return None
    if "password" in page.signs:
        return Sight(PageState.LOGIN, "a password form and little else")
    if "captcha" in page.signs and page.content < SENTENCE:
        return Sight(PageState.CHALLENGE, "a bot check and little else")
    return None


def _consent(page: _Page) -> Sight | None:
    asks = [line for line, text in page.shown if len(text) > 30 and wording.CONSENT.search(text)]
    if not any(line.zone is not Zone.CHROME and not line.link for line in asks):
        return None
    can_agree = any(
        wording.AGREE.search(text)
        for line, text in page.shown
        if len(text) < 120 and (line.link or line.zone is Zone.CONTROL)
    )
    headed = any(map(wording.CONSENT_HEADLINE.search, page.headlines()[:1]))
    headed |= any(
        line.heading == 1 and wording.CONSENT_HEADLINE.search(t) for line, t in page.main[:1]
    )
    bare = not page.prose and page.content < 3 * SENTENCE
    if (can_agree and bare) or (headed and page.prose < (TEASER if can_agree else SENTENCE)):
        return Sight(PageState.CONSENT, "it asks for consent and shows little else")
    if can_agree and sum(line.is_content for line in asks) > 1 and page.prose < PARAGRAPH:
        return _doubt("most of it is a request for consent")
    return None


def _video(page: _Page) -> Sight | None:
    types = {name for node in page.nodes for name in types_of(node)}
    typed = page.meta.get("og:type", "").startswith("video")
    marked = bool(types & {"VideoObject", "PodcastEpisode"}) and "Article" not in "".join(types)
    room = TEASER if typed else PARAGRAPH if marked else 3 * SENTENCE
    if not (typed or marked or "player" in page.signs):
        return None
    if page.prose < room and page.content < 2 * room:
        return Sight(PageState.VIDEO, "its content is a recording")
    return _doubt("part of it is a recording") if typed or page.prose < TEASER else None


def _shell(page: _Page) -> Sight | None:
    notice = _first(wording.NEEDS_SCRIPT, page.shown)
    is_app = "app" in page.signs
    moves_on = "url=" in page.meta.get("refresh", "").lower()
    scripted = notice or is_app or moves_on or page.signs & {"script", "frame"}
    empty = not page.prose and page.content < (PARAGRAPH if notice else 2 * SENTENCE)
    # Only the menus are there, or nothing is.
    if scripted and empty and (notice or is_app or page.content < SENTENCE / 2):
        return Sight(PageState.JS_SHELL, "its content is loaded by a script or a frame")
    if (notice or is_app or moves_on or "frame" in page.signs) and page.prose < PARAGRAPH:
        return _doubt("more of it may be loaded by a script or a frame")
    if "script" in page.signs and page.prose < SENTENCE and page.content < PARAGRAPH:
        return _doubt("more of it may be loaded by a script")
    return None


def _partial(page: _Page) -> Sight | None:
    if "next page" in page.signs:
        return _doubt("it continues on another page")
    if page.prose < TEASER and _trails_off(page):
        return _doubt("its text breaks off")
    counts = (str(node.get("wordCount")) for node in page.nodes)
    stated = max((int(count[:9]) for count in counts if count.isdecimal()), default=0)
    # A word and its space take about six characters, so this is under half of them.
    if page.content < 3 * stated:
        return _doubt(f"it declares {stated} words and shows far fewer")
    return None
