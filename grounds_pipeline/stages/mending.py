"""Damaged tables: what a backfill does about them, and what a live run mends by itself."""

import datetime as dt
import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path

from grounds_pipeline.core.errors import GroundsError
from grounds_pipeline.core.records.answers import Observation
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.dockets import Probe
from grounds_pipeline.core.records.examinations import Diversity, Examination, Pivot, Source
from grounds_pipeline.core.records.history import ReplacedVerdict
from grounds_pipeline.core.records.links import LinkCheck
from grounds_pipeline.core.records.spend import Spend
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Score
from grounds_pipeline.core.weeks import week_before, week_of
from grounds_pipeline.stages.alerts import raise_health_alert
from grounds_pipeline.stages.context import RECORD_ONLY, Context
from grounds_pipeline.stages.divergence import derive_divergence
from grounds_pipeline.stages.examinations import derive_examinations
from grounds_pipeline.stages.findings import derive_findings
from grounds_pipeline.stages.links import write_link_checks
from grounds_pipeline.stages.losses import standing_losses
from grounds_pipeline.stages.observations import derive_observations
from grounds_pipeline.stages.probe_grids import derive_probe_grids
from grounds_pipeline.stages.review import derive_review
from grounds_pipeline.stages.scores import derive_scores
from grounds_pipeline.stages.spend import derive_spend, update_spend
from grounds_pipeline.stages.verdicts import derive_verdicts
from grounds_pipeline.stages.voice import derive_voice
from grounds_pipeline.storage import compaction
from grounds_pipeline.storage.checksums import UNLISTED
from grounds_pipeline.storage.layout import CURRENT, file_name, period_of

log = logging.getLogger(__name__)

Covers = Callable[[dt.date, str], bool]
"""Whether the backfill takes in a date's file of this name."""

_EXAMINED = {model.table for model in (Claim, Source, Examination, Pivot, Diversity)}
_DECIDED = {*_EXAMINED, ClaimVerdict.table, ReplacedVerdict.table}
_NAMED = 10


@contextmanager
def mending(context: Context, covers: Covers) -> Iterator[None]:
    """Around the derivation. Damage outside what it covers is left, and still reported."""
    store, tables = context.store, context.store.tables
    compaction.drop_damaged(store.folder)
    covered = (path for path in tables.checksums.files() if _is_covered(path, covers))
    damaged = [path for path in covered if tables.checksums.damage(path)]
    for path in damaged:
        log.warning("Deriving %s again, as it is damaged.", path.relative_to(store.folder.root))
        tables.set_aside_if_damaged(path)
        _write_from_the_record(context, path)
    try:
        yield
    except GroundsError:
        # The run may have stopped short of the findings, which must show what is lost.
        with suppress(GroundsError, OSError):
            derive_findings(context)
        raise
    finally:
        for name in sorted({name for _, files in standing_losses(store) for name in files}):
            log.warning("Restore %s from a backup. The findings on it are marked damaged.", name)
    _remove_underived(context, damaged)
    update_spend(context)


def mend_recent_tables(context: Context, dates: Collection[dt.date]) -> None:
    """Those that a live run reads: of its own dates, of the last week, and of the present state."""
    days = {*dates, *week_before(today := context.clock().date()), today}
    patterns = [f"*/{CURRENT}/*", *(f"*/{date:%Y-%m/%d}" for date in days)]
    _mend(
        context, [path for each in patterns for path in context.store.tables.checksums.files(each)]
    )


def mend_all_tables(context: Context) -> None:
    compaction.drop_damaged(context.store.folder)
    _mend(context, context.store.tables.checksums.files())


def _mend(context: Context, files: Sequence[Path]) -> None:
    """From the record alone, and for every client, whatever the run itself is for."""
    tables, permit = context.store.tables, context.permit
    if not (damaged := [p for p in files if tables.checksums.damage(p) not in ("", UNLISTED)]):
        return
    for path in damaged:
        tables.set_aside_if_damaged(path)
    context.permit = RECORD_ONLY
    try:
        for period, paths in groupby(sorted(damaged, key=period_of), period_of):
            try:
                if period:
                    _derive_date(context, dt.date.fromisoformat(period), list(paths))
            except (GroundsError, OSError, ValueError) as error:
                log.warning("The tables of %s could not be derived again. %s", period, error)
        with suppress(GroundsError, OSError):  # An audit ends with them, and says what is wrong.
            derive_findings(context)
    finally:
        context.permit = permit
    lines = [
        f"{path.relative_to(context.store.folder.root)} was damaged, and "
        + ("needs `grounds backfill`." if tables.checksums.damage(path) else "was derived again.")
        for path in damaged
    ]
    for line in lines:
        log.warning("%s", line)
    more = [f"So were {len(lines) - _NAMED:,} more."] * (len(lines) > _NAMED)
    text = "\n".join([*lines[:_NAMED], *more])
    raise_health_alert(context, f"mended {week_of(context.clock().date())} {text}", text)


def _derive_date(context: Context, date: dt.date, paths: Sequence[Path]) -> None:
    """Claims are judged again only where their own tables are lost."""
    store = context.store
    markets = [m for day, m in store.events.partitions("capture", since=date) if day == date]
    unjudged = []
    with context.leasing((date, market) for market in markets):
        for market in markets:
            lost = {path.parents[2].name for path in paths if path.name == file_name(market)}
            if Probe.table in lost:
                derive_probe_grids(context, date, market)
            if Observation.table in lost:
                derive_observations(context, date, market)
            short = derive_examinations(context, date, [market]) if lost & _EXAMINED else {}
            if market in short and not short[market].written:
                unjudged.append(short[market].error)
                continue
            if lost & _DECIDED:
                derive_verdicts(context, date, market)
            if lost & {*_DECIDED, Score.table}:
                derive_scores(context, date, market)
        for stage in (derive_divergence, derive_review, derive_voice) if markets else ():
            stage(context, date)
    for path in paths:
        _write_from_the_record(context, path)
    if unjudged:
        raise unjudged[0]
    _remove_underived(context, paths)


def _remove_underived(context: Context, paths: Sequence[Path]) -> None:
    """Nothing in the record gives those that are still missing."""
    for path in filter(context.store.tables.checksums.damage, paths):
        context.store.tables.remove(path)


def _is_covered(path: Path, covers: Covers) -> bool:
    period = period_of(path)
    with suppress(ValueError):
        return covers(dt.date.fromisoformat(period), path.name)
    return not period


def _write_from_the_record(context: Context, path: Path) -> None:
    """These two have rows on dates with no answers, which no run derives."""
    table = path.parents[2].name
    if table == Spend.table:
        derive_spend(context, dt.date.fromisoformat(period_of(path)))
    elif table == LinkCheck.table:
        write_link_checks(context.store, dt.date.fromisoformat(period_of(path)))
