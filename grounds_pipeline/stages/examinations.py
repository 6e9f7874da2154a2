"""The claims of a date's markets, and their examinations.

They are written together, so that a run that cannot judge can leave both as they were.
"""

import datetime as dt
import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grounds_pipeline.audit.examination.timing import GATHERING_WINDOW
from grounds_pipeline.core.errors import GroundsError, InconclusiveError, InputError
from grounds_pipeline.core.records.answers import Observation, Status
from grounds_pipeline.core.records.base import Row
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.examinations import Diversity, Examination, Pivot, Source
from grounds_pipeline.stages.context import Context, EntityWork
from grounds_pipeline.stages.entity import examine_claims, source_rows, split_answers
from grounds_pipeline.stages.losses import with_lost_evidence_kept
from grounds_pipeline.stages.market import by_entity, by_market
from grounds_pipeline.stages.predecessors import with_findings_kept
from grounds_pipeline.stages.unjudged import ExaminedAnswer, is_worse, stored_answers

log = logging.getLogger(__name__)


class Unjudged(NamedTuple):
    """Why a market was not derived again in full."""

    error: GroundsError
    written: bool
    """The answers that could be judged were written, beside what is stored for the rest."""


def derive_examinations(
    context: Context, date: dt.date, markets: Sequence[str]
) -> dict[str, Unjudged]:
    """Buys no search: what `gather_evidence` has not examined is examined on the record."""
    answers = [
        row
        for market in markets
        for row in context.store.tables.read(Observation, date, market)
        if row.status is Status.ANSWERED and context.permit.covers(row.entity)
    ]
    done = {}
    for entity, found in by_entity(answers).items():
        examine_claims(context, split_answers(context, found), context.recorded_evidence(date))
        done[entity] = context.examined.pop((date, entity))
    grouped = by_market(answers)
    outcomes = {market: _settle(context, date, market, grouped[market], done) for market in markets}
    return {market: outcome for market, outcome in outcomes.items() if outcome}


def _settle(
    context: Context,
    date: dt.date,
    market: str,
    answers: Sequence[Observation],
    done: dict[str, EntityWork],
) -> Unjudged | None:
    """Where the judge failed, an answer keeps what is stored of it unless it loses nothing."""
    examined = {a.observation_id: _fresh(a, done[a.entity]) for a in answers}
    examined = with_lost_evidence_kept(context, date, market, examined)
    at_risk = [answer for answer in answers if done[answer.entity].failure]
    stored = stored_answers(context.store.tables, date, market) if at_risk else {}
    new = [a for a in at_risk if a.observation_id not in stored]
    kept = [
        answer
        for answer in at_risk
        if (key := answer.observation_id) in stored and is_worse(examined[key], stored[key])
    ]
    # An audit or an import goes on whatever the judge does: a new harm must reach a person.
    recent = context.clock().date() - date <= GATHERING_WINDOW
    goes_on = context.permit.gather and not context.settings.read_only and (recent or new)
    unjudged = [*kept, *(a for a in new if examined[a.observation_id].judge_failed)]
    barred = (a for a in unjudged if not context.may_judge(context.dockets.named(a.entity)))
    if not goes_on and any(barred):
        return Unjudged(_no_leave(context), written=False)

    examined |= {answer.observation_id: stored[answer.observation_id] for answer in kept}
    examined = with_findings_kept(context, date, market, examined)
    rows = list(_rows(context, date, answers, examined))
    for model in (Claim, Source, Examination, Pivot, Diversity):
        context.replace_own(model, date, market, (row for row in rows if type(row) is model))
    if not kept:
        return None
    why = done[kept[0].entity].failure
    if goes_on:
        log.warning("%s, %s: %d answer(s) keep their verdicts. %s", date, market, len(kept), why)
        return None
    message = f"Some answers could not be judged, and keep their stored verdicts. {why}"
    return Unjudged(InconclusiveError(message), written=True)


def _fresh(answer: Observation, done: EntityWork) -> ExaminedAnswer:
    claims = done.claims[answer.observation_id]
    return ExaminedAnswer(
        claims,
        [done.examinations[claim.claim_id] for claim in claims],
        [source for claim in claims for source in done.sources[claim.claim_id]],
    )


def _rows(
    context: Context,
    date: dt.date,
    answers: Sequence[Observation],
    examined: dict[str, ExaminedAnswer],
) -> Iterator[Row]:
    for found in by_entity(answers).values():
        own = [examined[answer.observation_id] for answer in found]
        if claims := [claim for answer in own for claim in answer.claims]:
            sources = [source for answer in own for source in answer.sources]
            yield from (*claims, *sources, *(e for answer in own for e in answer.examinations))
            yield from source_rows(context, claims, sources, context.recorded_evidence(date))


def _no_leave(context: Context) -> InputError:
    if context.settings.read_only:
        cause = "GROUNDS_READ_ONLY forbids calling it. Unset that"
    elif context.permit.claude:
        cause = "is never asked about a synthetic docket. Take out `synthetic`"
    else:
        cause = (
            "this run may not call it. Give a command --yes, give a backfill `call_claude: true` "
            "under resources.work.config, let sensors spend with `grounds monitor on`"
        )
    return InputError(
        f"The stored verdicts were left as they are. Claude is the judge and {cause}, or set "
        "GROUNDS_JUDGE=local."
    )
