"""The searches that a claim calls for. Only plain words of an answer ever reach a query."""

import re

from grounds_pipeline.audit.examination.subject import Subject, proper_names
from grounds_pipeline.audit.examination.terms import EMPTY_WORDS, is_number, is_topic, terms
from grounds_pipeline.core.records.claims import Shape
from grounds_pipeline.core.records.evidence import Query, SearchEngine
from grounds_pipeline.core.text.folding import fold
from grounds_pipeline.core.text.language import language_of
from grounds_pipeline.core.text.words import function_words

ROUTES: dict[Shape, SearchEngine] = {
    Shape.EVENT: "google_news",
    Shape.PATENT: "google_patents",
    Shape.RESEARCH: "google_scholar",
    Shape.PLACE: "google_maps",
    Shape.GENERAL: "google",
}
WEB_WORDS = 12
NARROW_WORDS = 5
"""The news, patent and paper indexes want every word, so a long query finds nothing."""

# Vowel signs in Indic scripts and Thai are no letters to `re`, but a word must not break at them.
_LETTERS = r"[\w\u0300-\u036f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e3a\u0e47-\u0e4e]{1,40}"
_PLAIN_WORD = re.compile(rf"{_LETTERS}(?:[.,'’&-]{_LETTERS}){{0,4}}")
_CALENDAR = re.compile(r"\w+days?|[ap]m|(?:north|south)?(?:east|west)?", re.IGNORECASE)


def routed_query(subject: Subject, shape: Shape) -> Query:
    engine = ROUTES[shape]
    if engine == "google" or (engine == "google_maps" and not subject.name):
        return web_query(subject)
    if engine == "google_maps":
        # A listing is found by its name and town, whatever is claimed of its street or hours.
        towns = re.findall(r"(?:\bin |, )([^,.;]+)", subject.swapped(" "))
        places = [name for town in towns for name in proper_names(town)[:1]]
        words = _words(" ".join(p for p in places if not _CALENDAR.fullmatch(p)))[:NARROW_WORDS]
        return Query(engine=engine, q=_with_name(subject, words))
    words = _claim_words(subject)
    if engine == "google_patents":
        words = [word for word in words if not word.startswith(("patent", "hold", "held"))]
    telling = sorted(words, key=_vagueness)[:NARROW_WORDS]
    q = _with_name(subject, [word for word in words if word in telling])
    return Query(engine=engine, q=q, language=subject.language)


def web_query(subject: Subject) -> Query:
    return Query(
        q=_with_name(subject, _claim_words(subject)[:WEB_WORDS]), language=subject.language
    )


def site_query(subject: Subject, publisher: str) -> Query:
    domain = re.sub(r"[^\w.-]", "", publisher)
    return Query(q=f"site:{domain} {web_query(subject).q}", language=subject.language)


def site_of(q: str) -> str:
    """Empty unless it is a search of one site."""
    return q.split()[0].removeprefix("site:") if q.startswith("site:") else ""


def question_query(question: str) -> Query:
    """A docket's question, as a person would type it."""
    return Query(q=" ".join(question.split()), language=language_of(question))


def _claim_words(subject: Subject) -> list[str]:
    empty = EMPTY_WORDS if subject.language == "en" else function_words(subject.language)
    return [word for word in _words(subject.swapped(" ")) if fold(word) not in empty]


def _words(text: str) -> list[str]:
    """No colon, quote, leading sign or range survives, and a lower-case "or" is no operator."""
    words = (re.sub(r"['’]s$", "", word) for word in _PLAIN_WORD.findall(text.lower()))
    return list(dict.fromkeys(word for word in words if terms(word)))


def _vagueness(word: str) -> int:
    """Reports of one event agree on its kind more often than on a figure."""
    return min(0 if is_topic(term) else 2 if is_number(term) else 1 for term in terms(word))


def _with_name(subject: Subject, words: list[str]) -> str:
    # The name is left unquoted, so that aliases and look-alikes are found too.
    name = [w.lower() if w.isupper() else w for w in _PLAIN_WORD.findall(subject.name)[:WEB_WORDS]]
    return " ".join([*name, *words])
