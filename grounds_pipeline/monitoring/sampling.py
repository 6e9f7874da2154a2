"""Where another sample is worth its price."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from grounds_pipeline.divergence.statistics import wilson
from grounds_pipeline.monitoring.tally import Asking, Tally
from grounds_pipeline.records.answers import Status
from grounds_pipeline.records.clusters import Sample
from grounds_pipeline.records.verdicts import Verdict

PRECISION = 0.15
"""A frequency is known once its interval reaches no further than this to either side."""
MOST_MISSES = 2
"""A question that failed or was suppressed this often in a market rests for the day."""


def is_known(seen: int, answered: int) -> bool:
    low, high = wilson(seen, answered)
    return (high - low) / 2 <= PRECISION


def next_round(
    tallies: Iterable[Tally], samples: Sequence[Sample], *, most_samples: int, most_extra: int
) -> list[Sample]:
    """Of one entity's samples today, the latest of each question that is to be asked once more.

    A question is repeated in all its markets alike. Repeating it only where the claim was seen
    would inflate the frequency, and make a regional difference out of nothing.
    """
    if not samples or any(sample.status is Status.SKIPPED for sample in samples):
        return []
    taken: dict[Asking, dict[str, list[Sample]]] = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        taken[sample.engine, sample.probe_id][sample.market].append(sample)
    uncertain = [t for t in tallies if t.last_seen == samples[0].date and _is_uncertain(t)]
    chosen: list[Sample] = []
    askings = (a for tally in sorted(uncertain, key=_urgency) for a in sorted(tally.askings))
    for asking in dict.fromkeys(askings):
        cells = (cell for _, cell in sorted(taken[asking].items()) if _is_open(cell, most_samples))
        chosen += (max(cell, key=lambda sample: sample.sample) for cell in cells)
    return chosen[: max(most_extra, 0)]


def _is_uncertain(tally: Tally) -> bool:
    settled = tally.latest_verdict in (Verdict.GROUNDED, Verdict.OPINION) and (
        tally.latest_defect is None or tally.latest_defect.date < tally.last_seen
    )
    return tally.adverse and not settled and not is_known(tally.seen, tally.answered)


def _urgency(tally: Tally) -> tuple[float, int, str]:
    weight = tally.latest_defect.defect_weight if tally.latest_defect else 0.0
    return -weight, -tally.seen, tally.cluster_id


def _is_open(cell: Sequence[Sample], most_samples: int) -> bool:
    misses = sum(sample.status is not Status.ANSWERED for sample in cell)
    return len(cell) < most_samples and misses < MOST_MISSES
