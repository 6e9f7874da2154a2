"""Telling whether a judge's failure would cost an answer something that is stored."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass, field

from grounds_pipeline.audit.verdicts.decide import verdict_on
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.examinations import Attribution, Examination, Source
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Verdict
from grounds_pipeline.storage.tables import Tables


@dataclass
class ExaminedAnswer:
    """The unit that is kept or replaced, since another judge may split it into other claims."""

    claims: list[Claim] = field(default_factory=list)
    examinations: list[Examination] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)

    @property
    def judge_failed(self) -> bool:
        return any(row.judge_failed or row.advocate_failed for row in self.examinations)

    @property
    def is_whole(self) -> bool:
        return {row.claim_id for row in self.claims} == {row.claim_id for row in self.examinations}

    def examination(self, claim: Claim) -> Examination:
        return next(row for row in self.examinations if row.claim_id == claim.claim_id)

    def filed_under(self, entity: str) -> "ExaminedAnswer":
        name = {"entity": entity}
        return ExaminedAnswer(
            [row.model_copy(update=name) for row in self.claims],
            [row.model_copy(update=name) for row in self.examinations],
            [row.model_copy(update=name) for row in self.sources],
        )

    def verdicts(self) -> dict[str, ClaimVerdict]:
        found = {row.claim_id: row for row in self.examinations}
        return {
            c.claim_id: verdict_on(c, found[c.claim_id]) for c in self.claims if c.claim_id in found
        }


def stored_answers(
    tables: Tables, date: dt.date, market: str, entity: str | None = None
) -> dict[str, ExaminedAnswer]:
    """By observation id."""
    answers: dict[str, ExaminedAnswer] = defaultdict(ExaminedAnswer)
    for claim in tables.read(Claim, date, market, entity=entity):
        answers[claim.observation_id].claims.append(claim)
    for examination in tables.read(Examination, date, market, entity=entity):
        answers[examination.observation_id].examinations.append(examination)
    for source in tables.read(Source, date, market, entity=entity):
        answers[source.observation_id].sources.append(source)
    return {key: answer for key, answer in answers.items() if answer.claims and answer.examinations}


def is_worse(fresh: ExaminedAnswer, stored: ExaminedAnswer) -> bool:
    """Whether an examination in which the judge failed somewhere gives up what was decided."""
    if not fresh.claims or (fresh.judge_failed and not stored.judge_failed):
        return True
    now = fresh.verdicts()
    shaky = {k for k, row in now.items() if row.incomplete or row.verdict is Verdict.UNVERIFIABLE}
    return any(
        key in shaky and not _decided(row) <= _decided(now[key]) if key in now else shaky
        for key, row in stored.verdicts().items()
        if _decided(row)
    )


def _decided(row: ClaimVerdict) -> set[str]:
    open_ = {Verdict.UNVERIFIABLE, Verdict.OPINION, Attribution.UNKNOWN, Attribution.UNCITED}
    return {each for each in (row.verdict, row.attribution) if each not in open_}
