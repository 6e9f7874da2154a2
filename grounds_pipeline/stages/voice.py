"""The stage that counts who the answers name."""

import datetime as dt
from collections import defaultdict
from functools import partial

from grounds_pipeline.core.records.answers import Observation, Status
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.examinations import Source
from grounds_pipeline.core.records.voice import VoiceShare
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.market import Counts, by_market
from grounds_pipeline.stages.verdicts import extra_samples_in
from grounds_pipeline.storage.memory import StoredMemory
from grounds_pipeline.watch.voice.counting import voice_rows
from grounds_pipeline.watch.voice.naming import Contenders
from grounds_pipeline.watch.voice.tone import tones_of


def derive_voice(context: Context, date: dt.date) -> Counts:
    store, written = context.store, 0
    dockets = [context.dockets.named(name) for name in _audited(context, date)]
    markets = [m for day, m in store.events.partitions("capture", since=date) if day == date]
    with context.leasing((date, market) for market in markets):
        for market in markets:
            rows = [row for docket in dockets for row in _rows(context, docket, date, market)]
            if rows or store.tables.path(VoiceShare, date, market).exists():
                written += store.tables.write(VoiceShare, date, market, rows)
    return {VoiceShare.table: written}


def recent_voice(context: Context, docket: Docket, days: int) -> list[VoiceShare]:
    """The rows of so many days, up to the client's latest audit.

    A date that was counted for other competitors than today's is counted again. It buys nothing.
    """
    store, entity = context.store, docket.name
    dates = list(store.events.dates("audit", entity=entity)) if docket.competitors else []
    captured = defaultdict(list)
    for date, market in store.events.partitions("capture", since=dates[-1]) if dates else ():
        captured[date].append(market)
    found: list[VoiceShare] = []
    for date in (date for date in reversed(dates) if (dates[0] - date).days < days):
        stored = by_market(store.tables.read(VoiceShare, date, entity=entity))
        for market in captured[date] if _differs(stored, docket) else ():
            stored[market] = _rows(context, docket, date, market)
            if stored[market] and store.folder.writable:
                store.tables.write(VoiceShare, date, market, stored[market], entity=entity)
        found += (row for rows in stored.values() for row in rows)
    return found


def _differs(stored: dict[str, list[VoiceShare]], docket: Docket) -> bool:
    names = {docket.name, *docket.competitors}
    return not stored or any({row.name for row in rows} != names for rows in stored.values())


def _audited(context: Context, date: dt.date) -> list[str]:
    """On another date only some questions were asked again, which would tilt the shares."""
    return sorted({event.entity for event in context.store.events.find("audit", date=date)})


def _rows(context: Context, docket: Docket, date: dt.date, market: str) -> list[VoiceShare]:
    store, entity = context.store, docket.name
    if not docket.competitors:
        return []
    observations = store.tables.read(Observation, date, market, entity=entity)
    extra = extra_samples_in(context, date, observations)
    answers = [
        row
        for row in observations
        if row.status is Status.ANSWERED and not (row.user_supplied or row.observation_id in extra)
    ]
    if not answers:
        return []
    memory = StoredMemory(store.events, writable=store.folder.writable, entity=entity)
    return voice_rows(
        Contenders(docket),
        answers,
        store.tables.read(Claim, date, market, entity=entity),
        store.tables.read(Source, date, market, entity=entity),
        partial(tones_of, memory=memory, model_folder=context.settings.model_folder),
    )
