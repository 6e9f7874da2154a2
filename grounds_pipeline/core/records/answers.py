"""What an engine said, in one shape for every engine."""

import datetime as dt
from enum import StrEnum

from grounds_pipeline.core.records.base import Record, Row
from grounds_pipeline.core.records.dockets import Family


class Status(StrEnum):
    ANSWERED = "answered"
    SUPPRESSED = "suppressed"
    FAILED = "failed"
    SKIPPED = "skipped"


class Reference(Record):
    """A source as the engine listed it."""

    url: str
    """As cited. Empty for a dangling index or a reference with no link."""
    title: str = ""
    snippet: str = ""
    """Text that the provider quotes from the source. It can support, never show silence."""
    publisher: str = ""
    frozen_text: str | None = None
    """A copy of the whole page that came with a saved answer."""


class Citation(Record):
    """A reference attached to a span of `Answer.text`, in characters, end exclusive."""

    start: int
    end: int
    reference: int
    """A position in `Answer.references`."""
    imprecise: bool = False
    """Placed on a paragraph, list or whole answer rather than on a sentence."""


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ITEM = "item"
    ROW = "row"
    CODE = "code"


class Block(Record):
    """One structural piece of `Answer.text`. Blocks are in order and do not overlap."""

    kind: BlockKind
    start: int
    end: int
    parent: int | None = None
    """The position of the list item that contains this block."""
    title: str = ""
    """A list item's own title, which the block's text starts with."""
    headers: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    """A table row's cells, in the order of `headers`."""
    computed: bool = False
    """The text came from code execution or a function call."""
    caption: bool = False
    """It only introduces a video, and so is a claim only if it tells of harm."""


class Usage(Record):
    """What one or more paid calls used."""

    searches: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    """Unset where the price is not known."""


class Answer(Record):
    """A parsed response."""

    engine: str
    status: Status
    reason: str = ""
    """Why the status is not `answered`."""
    question: str = ""
    text: str = ""
    """Unmodified where the provider gives one text; otherwise its blocks, a line each."""
    blocks: tuple[Block, ...] = ()
    references: tuple[Reference, ...] = ()
    citations: tuple[Citation, ...] = ()
    map_lost: bool = False
    """There are references, but the provider lost which text each belongs to.

    Any `citations` then show only which text is cited, and not by which reference.
    """
    markers: tuple[tuple[int, int], ...] = ()
    """Spans of `text` that are citation markers, such as `[2]`, and no part of a claim."""
    warnings: tuple[str, ...] = ()
    """What could not be read for certain, and what was done in its place."""
    search_id: str | None = None
    served_model: str | None = None
    location_used: str | None = None
    answered_at: dt.datetime | None = None
    """The time that the response itself states."""
    usage: Usage = Usage()


class Receipt(Record):
    """The stamp on one HTTP response from a provider. It never holds a key."""

    service: str
    """serpapi, openai, anthropic, gemini, perplexity, xai or dataforseo."""
    parameters: dict[str, object]
    requested_at: dt.datetime
    latency_ms: int
    http_status: int
    """0 where no reply came. Its usage is then what was reserved, which may have been billed."""
    body_sha256: str
    """The hash of the stored bytes, and their name among the blobs."""
    payload_sha256: str | None = None
    """The hash of the canonical JSON. Unset where the body is not JSON."""
    search_id: str | None = None
    usage: Usage = Usage()


class Attachment(Record):
    """The body of an `attachment` event: a screenshot of an imported answer, keyed by its id."""

    name: str
    """The file's name, without its folder."""
    format: str
    """png, jpg, webp, gif or heic."""
    body_sha256: str
    """The hash of the image, and its name among the blobs."""


class Observation(Row):
    """One sample of one question, put to one engine in one market."""

    table = "observations"
    key = ("observation_id",)

    observation_id: str
    """Stable for a date, market, entity, engine, probe and sample."""
    engine: str
    """The answer engine."""
    probe_id: str
    """The question's id in `probe_grids`."""
    question: str
    """The question as it was asked."""
    family: Family = Family.IDENTITY
    """The question's family."""
    leading: bool = False
    """Whether the question presumes its answer."""
    sample: int = 0
    """Counts repeats of the question on this date, from 0."""
    status: Status
    """answered, suppressed, failed or skipped. The last two enter no denominator."""
    reason: str = ""
    """Why the status is not `answered`."""
    observed_at: dt.datetime
    """When the question was asked."""
    search_id: str | None = None
    """The provider's id for the response that holds the answer."""
    payload_sha256: str | None = None
    """SHA-256 of that response as canonical JSON."""
    latency_ms: int | None = None
    """The time that all of this observation's calls took."""
    requested_model: str | None = None
    """The model that was asked for, where the engine takes one."""
    served_model: str | None = None
    """The model that answered, where the engine says."""
    cost_usd: float | None = None
    """What the calls cost, where the price is known."""
    localised: bool = True
    """False where the engine takes no location."""
    user_supplied: bool = False
    """Imported by a person, and so kept out of every frequency."""
    synthetic: bool = False
    """About a made-up company."""
    answer: Answer
    """The parsed answer: text, blocks, references and citations."""
    receipts: tuple[Receipt, ...] = ()
    """The stamp on each call, with its exact parameters."""
