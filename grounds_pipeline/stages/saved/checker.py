"""Checking saved answers: split them, read what they cite, and add it up."""

import datetime as dt
import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from grounds_pipeline.audit.capture.evidence import DatedEvidence, KeptEvidence
from grounds_pipeline.audit.capture.spending import Spending
from grounds_pipeline.audit.claims.extract import claims_of
from grounds_pipeline.audit.engines.calllog import Unlogged
from grounds_pipeline.audit.engines.client import ProviderClient
from grounds_pipeline.audit.engines.serpapi.service import SERPAPI
from grounds_pipeline.audit.examination.examine import examine
from grounds_pipeline.audit.judge.models import Models, open_models
from grounds_pipeline.audit.judge.seam import Judge
from grounds_pipeline.audit.sources.fetch import PageFetcher
from grounds_pipeline.audit.sources.lineage import Lineage, lineage_of
from grounds_pipeline.audit.sources.read import text_page
from grounds_pipeline.audit.verdicts.decide import verdict_on
from grounds_pipeline.audit.verdicts.scores import attribution_integrity, integrity_of
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.core.errors import STOPS_EVERYTHING
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.answers import Answer, Observation
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.evidence import Page
from grounds_pipeline.core.records.examinations import Cited, Source
from grounds_pipeline.core.records.judgements import Case, Judgement
from grounds_pipeline.core.records.verdicts import Integrity
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.stages.saved.files import SavedAnswer, SavedAnswers
from grounds_pipeline.stages.saved.paying import open_spending
from grounds_pipeline.stages.saved.results import CheckedAnswer, Outcome, Problem, Report, Summary
from grounds_pipeline.stages.saved.sharing import SharedRecords
from grounds_pipeline.stages.saved.writeup import Examined, checked_answer, checked_source
from grounds_pipeline.storage.frozen import PageFolder
from grounds_pipeline.storage.memory import StoredMemory

log = logging.getLogger(__name__)

# Large enough to keep the fetcher and the judge busy, and small enough to show progress.
_ANSWERS_PER_BATCH = 25
_CITATIONS_AT_ONCE = 2_500
"""Counted for each claim. What an examination holds while it works grows with them."""

OUR_FAULT = "This is a fault in Grounds."

Progress = Callable[[str], None]


@dataclass(frozen=True)
class CheckOptions:
    pages: Path | None = None
    offline: bool = False
    corroborate: bool = False
    high_stakes: bool = False
    retry_failed: bool = False


class _Watched:
    """A judge whose failures are counted, so that an outage is not taken for doubt."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self.asked = 0
        self.failures: list[str] = []

    @property
    def identity(self) -> str:
        return self._judge.identity

    def judge(self, cases: Sequence[Case]) -> list[Judgement]:
        judgements = self._judge.judge(cases)
        self.asked += len(judgements)
        self.failures += (judgement.reason for judgement in judgements if judgement.failed)
        return judgements


@dataclass(frozen=True)
class Checker:
    """Checks any number of readings, and fetches, searches and judges each thing once."""

    options: CheckOptions
    evidence: DatedEvidence
    models: Models
    spending: Spending
    _shared: SharedRecords = field(default_factory=SharedRecords)

    def check(self, reading: SavedAnswers, progress: Progress | None = None) -> Report:
        judge, total = _Watched(self.models.judge), len(reading.answers)
        answers: list[CheckedAnswer] = []
        examined: list[Examined] = []
        errors = list(reading.errors)
        for first in range(0, total, _ANSWERS_PER_BATCH):
            batch = reading.answers[first : first + _ANSWERS_PER_BATCH]
            if progress and total > _ANSWERS_PER_BATCH:
                progress(f"Checking answers {first + 1} to {first + len(batch)} of {total}")
            for answer, found in self._check_around_faults(batch, first, judge, errors):
                answers.append(answer)
                examined += found
        return Report(
            answers=tuple(answers),
            summary=self._summary(replace(reading, errors=errors), answers, examined, judge),
            errors=tuple(errors),
            skipped=tuple(reading.skipped),
            spent=self.spending.spent,
        )

    def cited_pages(self, answer: Answer, urls: Iterable[str]) -> dict[str, Page]:
        """The copy that came with the answer, or else the page itself."""
        copies = {each.url: each.frozen_text for each in answer.references if each.frozen_text}
        wanted = [url for url in dict.fromkeys(urls) if url]
        pages = self.evidence.pages([url for url in wanted if url not in copies])
        return {url: pages.get(url) or text_page(url, copies[url]) for url in wanted}

    def _check_around_faults(
        self, batch: Sequence[SavedAnswer], first: int, judge: Judge, errors: list[Problem]
    ) -> list[tuple[CheckedAnswer, list[Examined]]]:
        """An answer that trips Grounds up is added to `errors`, and costs the others nothing."""
        try:
            return list(self._check_batch(batch, first, judge))
        except STOPS_EVERYTHING:
            raise
        except Exception as error:
            if len(batch) == 1:
                [saved] = batch
                why = f"Checking it failed with {type(error).__name__}. {OUR_FAULT}"
                errors.append(
                    Problem(file=saved.file, line=saved.line, item=saved.item, message=why)
                )
                log.error("%s", errors[-1], exc_info=error)
                return []
        return [
            checked
            for number, saved in enumerate(batch, first)
            for checked in self._check_around_faults([saved], number, judge, errors)
        ]

    def _check_batch(
        self, batch: Sequence[SavedAnswer], first: int, judge: Judge
    ) -> Iterator[tuple[CheckedAnswer, list[Examined]]]:
        observations = [_observation(saved, number) for number, saved in enumerate(batch, first)]
        claims = [
            c
            for each in observations
            for c in claims_of(each, None, self.models.classifier, self.models.splitter)
        ]
        own: dict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            own[claim.observation_id].append(claim)
        cited = {
            key: list(dict.fromkeys(r.url for claim in found for r in claim.evidence))
            for key, found in own.items()
        }
        # All at once. A page's lineage is told even where its snippet is enough for every claim.
        given = {r.url for claim in claims for r in claim.evidence if r.frozen_text}
        self.evidence.pages([u for urls in cited.values() for u in urls if u and u not in given])
        pages = {
            each.observation_id: self.cited_pages(saved.answer, cited.get(each.observation_id, ()))
            for saved, each in zip(batch, observations, strict=True)
        }
        lineages = {key: lineage_of(found) for key, found in pages.items()}
        examined = {
            each.claim.claim_id: each
            for portion in _portions(claims)
            for each in self._examine(portion, judge, lineages)
        }
        for saved, key in zip(batch, pages, strict=True):
            found, stakes = [examined[c.claim_id] for c in own[key]], self.options.high_stakes
            yield checked_answer(saved, found, pages[key], lineages[key], high_stakes=stakes), found

    def _examine(
        self, claims: Sequence[Claim], judge: Judge, lineages: dict[str, dict[str, Lineage]]
    ) -> Iterator[Examined]:
        corroborate, shared = self.options.corroborate, self._shared
        examinations, sources = examine(
            claims,
            evidence=self.evidence,
            judge=judge,
            docket=None,
            advocate=self.models.advocate,
            corroborate=corroborate,
            late_pages_count=True,
        )
        cited: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            cited[source.claim_id].append(source)
        for claim, result in zip(claims, examinations, strict=True):
            lineage = lineages[claim.observation_id]
            pages = tuple(shared.of(Cited, vars(each)) for each in result.cited)
            yield Examined(
                claim,
                result.model_copy(update={"cited": pages}),
                [checked_source(each, lineage, shared) for each in cited[claim.claim_id]],
                verdict_on(claim, result) if corroborate else None,
            )

    def _summary(
        self,
        reading: SavedAnswers,
        answers: Sequence[CheckedAnswer],
        examined: Sequence[Examined],
        judge: _Watched,
    ) -> Summary:
        claims = [each.claim for each in examined]
        verdict_rows = [each.verdict_row for each in examined if each.verdict_row]
        if self.options.corroborate:
            integrity = integrity_of(verdict_rows)
        else:
            integrity = attribution_integrity(claims, (each.examination for each in examined))
        gaps = [answer.gap_hours for answer in answers if answer.gap_hours is not None]
        return Summary(
            **integrity.model_dump() | _outcome(integrity, judge),
            answers=len(answers),
            statuses=_counts(answer.status for answer in answers),
            advice=_counts(answer.advice for answer in answers if answer.advice),
            verdicts=_counts(r.verdict for r in verdict_rows) if self.options.corroborate else None,
            imprecise=sum(claim.imprecise for claim in claims),
            computed=sum(claim.computed for claim in claims),
            outside_period=sum(bool(c.outside_period) for each in answers for c in each.claims),
            largest_gap_hours=max(gaps, key=abs, default=None),
            bad_records=len(reading.errors),
            skipped_files=len(reading.skipped),
            failed_judgements=len(judge.failures),
            judge=judge.identity,
            high_stakes=self.options.high_stakes,
        )


@contextmanager
def open_checker(
    settings: Settings, options: CheckOptions, purpose: str = "check"
) -> Iterator[Checker]:
    """Read-only mode is the same as `offline`: nothing is fetched, bought or written."""
    online, today = not (options.offline or settings.read_only), utc_now().date()
    with ExitStack() as closing:
        root = options.pages or Path(closing.enter_context(TemporaryDirectory(prefix="grounds-")))
        if settings.judge is None and not (online and settings.uses_claude):
            # Whether a key happens to be set must not decide what a run with no network gives.
            replays = not online and (root / "judgements" / "claude").is_dir()
            settings = settings.model_copy(update={"judge": "claude" if replays else "local"})
        folder = PageFolder(root, "claude" if settings.uses_claude else "local")
        spending = closing.enter_context(open_spending(settings))
        open_account = partial(spending.account, None, today, "", purpose)
        memory = StoredMemory(folder if options.pages else None, writable=online)
        models = open_models(settings, memory, open_account(), cached_only=not online)
        fetcher, buyer = None, None
        if online:
            fetcher = PageFetcher(settings.allowed_hosts, proxy=settings.proxy_url)
            closing.enter_context(fetcher)
        replays = (root / "searches").is_dir() and not settings.serpapi_api_key
        if online and options.corroborate and not replays:
            SERPAPI.require(settings)
            buyer = closing.enter_context(ProviderClient(settings, Unlogged())), open_account
        kept = KeptEvidence(spending, folder, retry_failed=options.retry_failed)
        yield Checker(options, DatedEvidence(today, kept, fetcher, buyer), models, spending)


def _portions(claims: Sequence[Claim]) -> Iterator[list[Claim]]:
    """The adverse ones first, so that a cap on searches falls on the others."""
    portion, citations = list[Claim](), 0
    for claim in sorted(claims, key=lambda claim: not claim.adverse):
        portion.append(claim)
        if (citations := citations + len(claim.evidence)) >= _CITATIONS_AT_ONCE:
            yield portion
            portion, citations = [], 0
    if portion:
        yield portion


def _observation(saved: SavedAnswer, number: int) -> Observation:
    answer = saved.answer
    as_of = dt.datetime.combine(saved.as_of, dt.time(), dt.UTC) if saved.as_of else None
    observed_at = as_of or answer.answered_at or utc_now()
    return Observation(
        date=observed_at.date(),
        market="",
        entity="",
        observation_id=stable_id("saved", number),
        engine=answer.engine,
        # Answers to one question are one unit of sampling in the interval.
        probe_id=stable_id(answer.question.casefold() or answer.text),
        question=answer.question,
        status=answer.status,
        observed_at=observed_at,
        answer=answer,
    )


def _outcome(integrity: Integrity, judge: _Watched) -> dict[str, object]:
    if integrity.claims == integrity.opinions:
        return {"outcome": Outcome.NO_CLAIMS}
    if judge.asked and len(judge.failures) == judge.asked:
        why = f"The judge failed on every case: {judge.failures[0].rstrip('.')}."
        unscored = dict.fromkeys(("integrity", "integrity_low", "integrity_high"))
        return {"outcome": Outcome.JUDGE_FAILED, "withheld": why, **unscored}
    return {"outcome": Outcome.UNDECIDED if integrity.integrity is None else Outcome.SCORED}


def _counts(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(map(str, names)).items()))
