"""A run's saved responses, scored for each configuration and compared pair by pair."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

from grounds_pipeline.audit.sources.diversity import diversity_of
from grounds_pipeline.core.errors import STOPS_EVERYTHING
from grounds_pipeline.core.http.urls import page_key
from grounds_pipeline.core.records.answers import Status
from grounds_pipeline.core.records.base import Record
from grounds_pipeline.core.records.evidence import Page
from grounds_pipeline.core.statistics import clustered_interval
from grounds_pipeline.stages.saved.checker import OUR_FAULT, Checker, Progress
from grounds_pipeline.stages.saved.files import SavedAnswer, SavedAnswers
from grounds_pipeline.stages.saved.results import CheckedAnswer
from grounds_pipeline.stages.suites.files import Prompt
from grounds_pipeline.stages.suites.measures import MEASURES, Count, measure
from grounds_pipeline.stages.suites.paired import paired_interval
from grounds_pipeline.stages.suites.runs import Configuration, RunFolder

log = logging.getLogger(__name__)


class SuiteShare(Record):
    hits: int
    of: int
    share: float | None = None
    """Unset where nothing was decided, or where it is withheld."""
    low: float | None = None
    high: float | None = None
    withheld: str = ""


class PromptResult(Record):
    prompt: Prompt
    counts: dict[str, Count]
    """Empty unless the prompt was answered."""
    traits: dict[str, bool | None]
    """Whether each expected trait was met. None where that could not be told."""
    origins: int | None
    answer: CheckedAnswer


class ConfigurationScore(Record):
    """One configuration's results."""

    configuration: str
    localised: bool
    served_models: tuple[str, ...]
    statuses: dict[str, int]
    unchecked: int
    """Prompts that the user's own API did not answer, or on whose answer Grounds failed."""
    measures: dict[str, SuiteShare]
    mean_origins: float | None
    categories: dict[str, dict[str, SuiteShare]]
    prompts: tuple[PromptResult, ...]


class EngineComparison(Record):
    """`first` minus `second`, averaged over the prompts on which both could be measured."""

    first: str
    second: str
    measure: str
    prompts: int
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    clear: bool = False
    """The 95% interval leaves out zero."""


class SuiteReport(Record):
    suite: str
    market: str
    judge: str
    configurations: tuple[ConfigurationScore, ...]
    comparisons: tuple[EngineComparison, ...]


def score_run(folder: RunFolder, checker: Checker, progress: Progress) -> SuiteReport:
    standings = []
    for configuration in folder.run.configurations:
        progress(f"Checking the answers of {configuration.name}")
        standings.append(_standing(folder, configuration, checker, progress))
    return SuiteReport(
        suite=folder.run.suite.name,
        market=folder.run.market.key,
        judge=checker.models.judge.identity,
        configurations=tuple(standings),
        comparisons=tuple(
            compare(first, second, name)
            for first, second in combinations(standings, 2)
            for name in MEASURES
        ),
    )


def compare(first: ConfigurationScore, second: ConfigurationScore, name: str) -> EngineComparison:
    pairs = [
        (one.counts[name], other.counts[name])
        for one, other in zip(first.prompts, second.prompts, strict=True)
        if one.counts and other.counts
    ]
    differences = [a.hits / a.of - b.hits / b.of for a, b in pairs if a.of and b.of]
    found = EngineComparison(
        first=first.configuration,
        second=second.configuration,
        measure=name,
        prompts=len(differences),
    )
    if not differences or first.measures[name].withheld or second.measures[name].withheld:
        return found
    low, high = paired_interval(differences)
    figures = {"difference": fmean(differences), "low": low, "high": high}
    return found.model_copy(update={**figures, "clear": low > 0 or high < 0})


def _standing(
    folder: RunFolder, configuration: Configuration, checker: Checker, progress: Progress
) -> ConfigurationScore:
    prompts = folder.run.suite.prompts
    saved = [
        SavedAnswer(
            file=folder.path(configuration, prompt).relative_to(folder.root).as_posix(),
            line=1,
            answer=folder.answer(configuration, prompt),
            as_of=prompt.as_of,
        )
        for prompt in prompts
    ]
    report = checker.check(SavedAnswers(saved), progress)
    checked = {answer.file: answer for answer in report.answers}
    # Configurations are compared prompt by prompt, so none may be missing.
    for fault in report.errors:
        checked[fault.file] = CheckedAnswer(
            file=fault.file,
            line=1,
            engine=configuration.engine,
            status=Status.FAILED,
            reason=fault.message,
        )
    results = [
        _result(prompt, each, checked[each.file], checker)
        for prompt, each in zip(prompts, saved, strict=True)
    ]
    answers = [result.answer for result in results]
    lost = [a for a in answers if a.status in (Status.FAILED, Status.SKIPPED)]
    origins = [result.origins for result in results if result.origins is not None]
    withheld = report.summary.withheld
    return ConfigurationScore(
        configuration=configuration.name,
        localised=configuration.localised,
        served_models=tuple(sorted({a.served_model for a in report.answers if a.served_model})),
        statuses=dict(sorted(Counter(str(answer.status) for answer in answers).items())),
        unchecked=sum(configuration.is_own or a.reason.endswith(OUR_FAULT) for a in lost),
        measures=_shares(results, withheld),
        mean_origins=fmean(origins) if origins else None,
        categories={
            category: _shares([r for r in results if r.prompt.category == category], withheld)
            for category in dict.fromkeys(prompt.category for prompt in prompts)
        },
        prompts=tuple(results),
    )


def _cited(answer: CheckedAnswer) -> Iterable[str]:
    """One URL for each distinct page."""
    urls = [source.url for claim in answer.claims for source in claim.sources if source.url]
    return {page_key(url): url for url in reversed(urls)}.values()


def _result(
    prompt: Prompt, saved: SavedAnswer, answer: CheckedAnswer, checker: Checker
) -> PromptResult:
    """An answer that trips a measure up counts as unchecked, and costs the others nothing."""
    try:
        pages = checker.cited_pages(saved.answer, _cited(answer))
        return _measured(prompt, answer, list(pages.values()))
    except STOPS_EVERYTHING:
        raise
    except Exception as error:
        why = f"Measuring it failed with {type(error).__name__}. {OUR_FAULT}"
        log.error("%s: %s", saved.file, why, exc_info=error)
        failed = answer.model_copy(update={"status": Status.FAILED, "reason": why})
        return _measured(prompt, failed, [])


def _measured(prompt: Prompt, answer: CheckedAnswer, pages: Sequence[Page]) -> PromptResult:
    if answer.status is not Status.ANSWERED:
        return PromptResult(prompt=prompt, counts={}, traits={}, origins=None, answer=answer)
    origins = len(diversity_of(pages).origins)
    return PromptResult(
        prompt=prompt,
        counts=measure(prompt, answer, pages),
        traits={trait.phrase: trait.is_met(answer, pages) for trait in prompt.expects},
        origins=origins if origins or not pages else None,
        answer=answer,
    )


def _shares(results: Sequence[PromptResult], entailment_withheld: str) -> dict[str, SuiteShare]:
    shares = {}
    for name in MEASURES:
        counts = [r.counts[name] for r in results if r.counts and r.counts[name].of]
        hits, total = sum(count.hits for count in counts), sum(count.of for count in counts)
        withheld = entailment_withheld if name == "entailment" else ""
        if withheld or not total:
            shares[name] = SuiteShare(
                hits=hits, of=total, withheld=withheld or "None could be decided."
            )
        else:
            low, high = clustered_interval(counts)
            shares[name] = SuiteShare(hits=hits, of=total, share=hits / total, low=low, high=high)
    return shares
