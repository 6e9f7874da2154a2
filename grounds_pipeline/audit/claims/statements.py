"""An answer's blocks, read in order into statements that stand alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grounds_pipeline.audit.claims.clauses import Part, clauses_of, facts_of
from grounds_pipeline.audit.claims.evidence import CitationMap
from grounds_pipeline.audit.claims.focus import Focus
from grounds_pipeline.audit.claims.leads import Above, own_assertion, without_colon
from grounds_pipeline.audit.claims.markup import Span, plain_of
from grounds_pipeline.audit.claims.pieces import Piece, has_full_stop, pieces_of
from grounds_pipeline.audit.claims.prefixes import prefix_for
from grounds_pipeline.audit.claims.referents import is_pronoun, named
from grounds_pipeline.audit.claims.tables import cells_of, labels_in
from grounds_pipeline.audit.claims.tagged import Words
from grounds_pipeline.audit.claims.tails import fragments_of
from grounds_pipeline.audit.claims.topic import unasked
from grounds_pipeline.audit.judge.seam import Classifier
from grounds_pipeline.core.records.answers import Answer, BlockKind
from grounds_pipeline.core.records.claims import Scope
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.judgements import Kind, Parse, Tag

_LISTED = (BlockKind.ITEM, BlockKind.ROW)
_OF_LABELS = (Tag.NAME, Tag.PERSON, Tag.BUSINESS, Tag.THING, Tag.HEADING)
_ALL_BOLD = re.compile(r"\W{0,4}\*\*[^*]{1,200}\*\*:?")
_ASKS = re.compile(r"(?:How|What|Which|Whether|Why|Where|When|Who)\b")
_OPEN = (["if"], ["that"])
_MOST_LABEL_WORDS = 8
_LONGEST_CONTEXT = 300
_MOST_SOURCES = 20


@dataclass(frozen=True)
class Statement:
    words: Words
    kind: Kind | None
    """Unset where the words differ enough from their sentence's to be of another kind."""
    block_index: int
    span: Span
    context: str
    quote: str
    only_if_harm: bool = False
    """It is no assertion of the answer's, unless it tells of harm."""
    whole: "Statement | None" = None
    """The harmful sentence that it is a part of, to fall back on if no part holds the harm."""


def statements_of(
    answer: Answer, question: str, docket: Docket | None, classifier: Classifier, language: str
) -> list[Statement]:
    reader = _StatementReader(answer, question, docket, classifier, language)
    return [each for index in range(len(answer.blocks)) for each in reader.read(index)]


class _StatementReader:
    def __init__(
        self, answer: Answer, question: str, docket: Docket | None, model: Classifier, language: str
    ) -> None:
        self._answer, self._language, self._english = answer, language, language == "en"
        markers, self._citations = sorted(answer.markers), CitationMap(answer)
        self._plains = [plain_of(answer.text, b.start, b.end, markers) for b in answer.blocks]
        self._pieces: dict[int, list[Piece]] = {}
        texts = [question] if question else []
        for index, (block, plain) in enumerate(zip(answer.blocks, self._plains, strict=True)):
            if block.kind is BlockKind.ROW and block.cells:
                texts += labels_in(block)
            elif block.kind is not BlockKind.CODE and re.search(r"\w", plain.text):
                marked_up = answer.text[block.start : block.end]
                self._pieces[index] = pieces_of(block, plain.text, marked_up, language)
                texts += [piece.text for piece in self._pieces[index]]
        texts = list(dict.fromkeys(texts))
        self._parses = dict(zip(texts, model.parse(texts), strict=True))
        text = "\n".join(plain.text for plain in self._plains)
        asked = self._words(question) if question else Words()
        if self._english and not (question or docket):
            asked, text = unasked(self._openings(), text)
        self._focus = Focus(docket, asked, text, self._english)
        self._headings: list[tuple[int, Above]] = [(0, Above())]
        """Those in force, each with its level."""
        self._sections: dict[int | None, Above] = {None: Above()}
        """What stands above a paragraph inside each item, and under `None` outside any."""
        self._leads: dict[int | None, Above] = {}
        """What stands above the next items there."""
        self._previous = ""

    def read(self, index: int) -> Iterator[Statement]:
        block = self._answer.blocks[index]
        section = self._sections.get(block.parent, Above())
        above = self._leads.get(block.parent, section) if block.kind in _LISTED else section
        cited = self._citations.beside(block.start, block.end).references[:_MOST_SOURCES]
        self._focus.sources = " ".join(f"{r.url} {r.title} {r.snippet}" for r in cited).lower()
        if block.kind is BlockKind.ROW and block.cells:
            yield from self._row(index, above)
        elif index in self._pieces and self._is_heading(index):
            yield from self._heading(index, above)
        elif index in self._pieces:
            yield from self._prose(index, above)

    def _words(self, text: str) -> Words:
        parse = self._parses[text]
        if not self._english:
            # The tagger learnt English grammar. Names and labels are much alike everywhere.
            parse = Parse(kind=parse.kind, tags={t: parse.tags.get(t, ()) for t in _OF_LABELS})
        return Words.parsed(text, parse)

    def _openings(self) -> Iterator[Words]:
        """The first sentence of each of the first two blocks, if they come before any list."""
        for index in list(self._pieces)[:2]:
            if self._answer.blocks[index].kind is BlockKind.ITEM:
                return
            yield self._words(self._pieces[index][0].text)

    def _has_list(self, index: int) -> bool:
        """Whether the next block is an item or a row that this one introduces."""
        block, following = self._answer.blocks[index], self._answer.blocks[index + 1 : index + 2]
        if block.kind is BlockKind.ITEM:
            return any(each.parent == index for each in following)
        return any(each.kind in _LISTED and each.parent == block.parent for each in following)

    def _is_heading(self, index: int) -> bool:
        block, (piece, *more) = self._answer.blocks[index], self._pieces[index]
        if block.kind is BlockKind.HEADING:
            return not (more or has_full_stop(piece.text))
        short = len(piece.text.split()) <= _MOST_LABEL_WORDS and len(piece.text) < 80
        if more or piece.titles or not short or has_full_stop(piece.text):
            return False
        if self._words(piece.text).subject:
            return False
        bold = _ALL_BOLD.fullmatch(self._answer.text, block.start, block.end)
        paragraph = block.kind is BlockKind.PARAGRAPH and index < len(self._answer.blocks) - 1
        return self._has_list(index) or (paragraph and bool(bold or piece.text[-1] in ":："))

    def _heading(self, index: int, above: Above) -> Iterator[Statement]:
        block, text = self._answer.blocks[index], self._pieces[index][0].text
        words, kind = self._words(text), self._parses[text].kind
        place = index if block.kind is BlockKind.ITEM else block.parent
        if place is None:
            marks = re.search(
                r"#+(?= *$)", self._answer.text[max(0, block.start - 8) : block.start]
            )
            # A plain line under a bold one is its subtitle.
            under = not _ALL_BOLD.fullmatch(self._answer.text, block.start, block.end)
            level = len(marks[0]) if marks else 7 if block.kind is BlockKind.HEADING else 8 + under
            self._headings = [each for each in self._headings if each[0] < level]
            above = self._headings[-1][1]
        labelled = above.under_label(without_colon(words))
        if kind in (Kind.SIGNPOST, Kind.OFFER) and (words.at(Tag.VERB) or text[-1] in ":?"):
            labelled = replace(labelled, aspect=above.aspect)
        if place is None:
            self._headings.append((level, labelled))
        elif place == index:
            labelled = labelled.inside_item()
        self._sections[place] = self._leads[place] = labelled
        sentence = words.subject or words[-2:-1].at(Tag.OPEN) or text[:-1].split()[-1:] in _OPEN
        if text[-1] in ":：" and (sentence or kind is Kind.OFFER or _is_lower_case(text)):
            self._leads[place] = above.under_lead(words, kind, english=self._english)
        self._focus.listed = place is not None
        self._focus.enter(words, section=place is None)
        self._previous = text[-_LONGEST_CONTEXT:]
        if kind is Kind.HARM and words.names and (words.subject or re.search(r"\d", text)):
            plain = self._plains[index]
            yield Statement(words, kind, index, plain.span(0, len(plain.text)), "", text, True)

    def _row(self, index: int, above: Above) -> Iterator[Statement]:
        plain, block = self._plains[index], self._answer.blocks[index]
        span, context = plain.span(0, len(plain.text)), (above.lead or above.aspect).text
        for words in cells_of(block, self._focus.owner, above, self._words, self._language):
            framed = above.frame + ":" + words if above.frame else words
            yield Statement(framed, None, index, span, context, plain.text.strip())

    def _prose(self, index: int, above: Above) -> Iterator[Statement]:
        block, pieces = self._answer.blocks[index], self._pieces[index]
        below = index if block.kind is BlockKind.ITEM else block.parent
        titles, first = self._titled(pieces[0], block.kind is BlockKind.ITEM)
        self._focus.listed = block.kind is BlockKind.ITEM
        if titles or block.kind is BlockKind.ITEM:
            self._focus.enter(titles[-1] if titles else Words(), section=False)
        if titles and above.unasserted and self._parses[pieces[0].text].kind is not Kind.OFFER:
            above = replace(above, unasserted=not first.at(Tag.VERB))
        self._leads[below] = above
        for title in titles:
            above = above.under_title(title, nested=block.parent is not None)
        if block.kind is BlockKind.ITEM:
            self._sections[index] = self._leads[index] = above
        for piece in pieces:
            words = first if piece is pieces[0] else self._words(piece.text)
            if piece is not pieces[-1] and re.fullmatch(r"(?:[A-Z][\w&'-]* ?){1,8}", words.text):
                above = above.under_label(words)
                continue
            leads = piece is pieces[-1] and self._has_list(index) and piece.text[-1] in ":："
            titled = bool(titles) and piece is pieces[0]
            yield from self._sentence(index, piece, words, above, titled, below if leads else -1)
            above = replace(above, lead=Words())

    def _titled(self, piece: Piece, listed: bool) -> tuple[list[Words], Words]:
        """The titles and the sentence. What has a verb before its colon is no title."""
        words = self._words(piece.text)
        titles: list[Words] = []
        known = listed or any(word.tags for word in words.each)
        for text in piece.titles:
            title = words[: len(Words.of(text))]
            if not (piece.marked and not titles) and (title.at(Tag.VERB) or not known):
                break
            titles.append(title)
            words = words[len(title) + 1 :]
        return titles, words

    def _sentence(
        self, index: int, piece: Piece, words: Words, above: Above, titled: bool, below: int | None
    ) -> Iterator[Statement]:
        """`below` is the place of the list that it leads, and -1 if it leads none."""
        block, plain = self._answer.blocks[index], self._plains[index]
        parse = self._parses[piece.text]
        start = 0 if piece is self._pieces[index][0] else piece.span[0]
        quote = " ".join(plain.text[start : piece.span[1]].split())
        labels = (above.lead, above.owner, above.thing, above.aspect)
        context = " ".join(dict.fromkeys(filter(None, (*(w.text for w in labels), self._previous))))
        tells = words.subject and words[words.subject].names and not _ASKS.match(words.text)
        unasserted = above.unasserted and not tells
        if unasserted and len(piece.text.split()) < 3 and below == -1:
            # "The lawsuit", as a topic on offer, says nothing of anyone.
            return
        idle = block.caption or _is_asking(piece.text, words) or self._is_loose(index, words)
        whole = Statement(
            self._words(piece.text), parse.kind, index, plain.span(start, piece.span[1]),
            context, quote, unasserted or idle,
        )  # fmt: skip
        parts = list(
            self._parts(words, above, titled, block.kind is BlockKind.ITEM, below == -1, parse.kind)
        )
        if below != -1:
            lead = parts[0].words[len(above.frame) + 1 :] if above.frame else parts[0].words
            self._leads[below] = above.under_lead(lead, parse.kind, english=self._english)
        if below != -1 or (words.subject and piece.text[-1] == ":" and parse.kind is not Kind.HARM):
            last = [Part(said, parts[-1].own) for said in [own_assertion(parts[-1].words)] if said]
            parts = parts[:-1] + last
        if parse.kind in (Kind.SIGNPOST, Kind.OFFER) and words.names:
            self._focus.enter(words)
        # Too few words, or those under a lead such as "No record of:", are read only in place.
        keeps_harm = parse.kind is Kind.HARM and len(words) > 3 and not (above.frame or above.lead)
        if len(parts) == 1:
            whole = replace(whole, words=parts[0].words)
        for at, part in enumerate(parts):
            text = part.words.text
            gained = not words.subject and text != piece.text
            pure = parse.kind is Kind.FACT and not parse.mixed
            lost = (len(parts) > 1 and not pure) or (parse.kind is Kind.HARM and text != piece.text)
            changed = above.frame or lost or (gained and not (pure and titled))
            # One judgement serves every answer that has a claim which opens with its name.
            alone = part.words.doer.names or self._focus.is_in(part.words.doer)
            yield replace(
                whole,
                words=part.words,
                kind=None if changed else parse.kind,
                span=plain.span(*_place_of(parts, at, piece, start)),
                context="" if alone else parts[at - 1].words.text if at else context,
                whole=whole if keeps_harm else None,
            )
        self._previous = (parts[-1].words if parts else words).text[-_LONGEST_CONTEXT:]

    def _parts(
        self, words: Words, above: Above, titled: bool, listed: bool, split: bool, kind: Kind
    ) -> Iterator[Part]:
        focus = self._focus
        if self._is_fragment(words, kind, titled=titled, listed=listed):
            own = words[:1].names and not titled
            owner = Words() if own or focus.is_in(words) else focus.owner(above)
            # A topic on offer may be anyone's, so it gains no owner.
            placed = (titled or listed or above.aspect or above.owner) and not above.unasserted
            for fragment in fragments_of(words) if split and placed else [words]:
                said = above.completed(fragment, owner, titled=titled) if placed else fragment
                yield from facts_of(said) if split and said.subject else [Part(said, fragment)]
            focus.follow(said, above)
            return
        clauses = [words]
        if split and len(found := clauses_of(words)) > 1:
            whose = [named(found[0], above, focus)]
            whose += [named(clause, above, focus, whose[0]) for clause in found[1:]]
            clauses = clauses if any(map(is_pronoun, whose[1:])) else found
        for clause in clauses:
            named_clause = named(clause, above, focus)
            for part in facts_of(named_clause) if split else [Part(named_clause, clause)]:
                label = prefix_for(part.words, above, focus, kind)
                yield Part(above.placed(part.words, label, titled=titled), part.own)
            focus.follow(named_clause, above)

    def _is_loose(self, index: int, words: Words) -> bool:
        """A few uncited words on a line of their own, such as the choices of a form."""
        block, text = self._answer.blocks[index], self._plains[index].text
        alone = block.kind is BlockKind.PARAGRAPH and len(self._answer.blocks) > 1
        bare = len(text.split()) <= _MOST_LABEL_WORDS and not re.search(r"[\d:.!。]", text)
        cited = self._citations.beside(block.start, block.end).scope is Scope.SPAN
        return alone and bare and self._english and not (cited or words.at(Tag.VERB))

    def _is_fragment(self, words: Words, kind: Kind, *, titled: bool, listed: bool) -> bool:
        instructs = kind is Kind.ADVICE and len(words) > 2 and words.text[0].isalpha()
        if words.subject or instructs:
            return False
        if not self._english:
            return (titled or listed) and not (words.names and has_full_stop(words.text))
        if verbs := words.at(Tag.VERB):
            return verbs[0] < 2 and words[:1].text not in ("It", "There")
        # What the tagger can make nothing of, and ends as a sentence does, is taken for one.
        tagged = any(word.tags for word in words.each) and len(words) <= _MOST_LABEL_WORDS
        unread = has_full_stop(words.text) and not tagged
        if unread and words[:4].at(Tag.OBJECT) and not words.at(Tag.FRAGMENT):
            return False
        return titled or bool(words.at(Tag.FRAGMENT)) or (listed and not unread)


def _place_of(parts: list[Part], at: int, piece: Piece, start: int) -> Span:
    """Where one part is in its block. `start` is before any titles, which count if it has them."""
    part, (left, right) = parts[at], piece.span
    if len(parts) > 1 and (own := [w for w in part.own.each if w.place >= piece.opening]):
        shift = left - piece.opening
        right = own[-1].place + len(own[-1].text.rstrip()) + shift
        if at:
            return own[0].place + shift, right
    return start if all(title in part.words.text for title in piece.titles) else left, right


def _is_asking(text: str, words: Words) -> bool:
    return text[-1] in "?？؟" or ("let me know" in text.lower() and not words.subject)


def _is_lower_case(text: str) -> bool:
    """As a sentence is, and a heading is not."""
    return any(word.islower() and len(word) > 3 for word in text.split()) and " " in text
