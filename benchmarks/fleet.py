"""A day of 50 entities, 8 markets and 25 questions, against a tenth of it.

    python -m benchmarks.fleet [ENTITIES]

Collecting asks the questions and gathers the evidence, and a scripted judge fills the record's
cache. Deriving then opens the folder afresh and runs every asset and check through Dagster, with
the judgements from that cache.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.agency import (
    NAMES,
    Internet,
    clock_at,
    open_agency,
    scripted_judge,
)
from benchmarks.costs import Cost, peak_gigabytes
from grounds_pipeline.audit.capture.observations import latest_captures, observation_of
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.orchestration.runs import rederive
from grounds_pipeline.stages.audit import capture_grids
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.entity import split_answers
from grounds_pipeline.stages.evidence import gather_evidence
from grounds_pipeline.watch.divergence.clustering import assign_clusters


def judge_wordings(context: Context) -> None:
    """Cache the judgements that clustering will ask for, and leave the clustering undone."""
    store, date = context.store, context.clock().date()
    for docket in context.dockets.current:
        attempts = latest_captures(store.events.find("capture", date=date, entity=docket.name))
        claims = split_answers(context, [observation_of(a, store.blobs) for a in attempts.values()])
        judge = context.models(docket, date, "").judge
        assign_clusters((claim.text for claim in claims), docket, judge, store.events.find)


def measure(entities: int) -> tuple[Cost, Cost]:
    firms, clock = NAMES[:entities], clock_at(utc_now().date())
    internet, date = Internet(firms, clock), clock().date()
    with tempfile.TemporaryDirectory() as folder, scripted_judge() as batches:
        began = Cost.so_far()
        with open_agency(Path(folder), firms, internet, clock) as context:
            answers = capture_grids(context, context.dockets.current, date)
            gather_evidence(
                context, date, {m for _, m in context.store.events.partitions("capture")}
            )
            collecting = began.until_now()
            judge_wordings(context)
        cached = sum(batches)
        began = Cost.so_far()
        with open_agency(Path(folder), firms, internet, clock) as context:
            rederive(context, context.store.events.partitions("capture"))
            deriving = began.until_now()
            rows = context.store.catalogue.query("SELECT verdict FROM verdicts").rows
            findings = len(context.store.tables.read_current(Finding))
    verdicts = Counter(row["verdict"] for row in rows)
    print(
        f"{entities} entities: {answers:,} answers, {len(rows):,} claims, {findings:,} findings\n"
        f"  verdicts {dict(verdicts.most_common())}\n"
        f"  {cached:,} judgements cached, {sum(batches) - cached:,} missed\n"
        f"  collecting {collecting}, deriving {deriving}, peak {peak_gigabytes():.2f} GB",
        flush=True,
    )
    return collecting, deriving


if __name__ == "__main__":
    whole = int(sys.argv[1]) if sys.argv[1:] else len(NAMES)
    print("To warm up, or the tenth alone would pay for the imports:")
    measure(1)
    small, large = measure(max(1, whole // 10)), measure(whole)
    print(f"Collecting, whole over tenth: {large[0].over(small[0])}")
    print(f"Deriving, whole over tenth: {large[1].over(small[1])} (target: at most 12)")
    print(f"Peak memory: {peak_gigabytes():.2f} GB (target: at most 4)")
