"""Starting an audit: who is due, what to ask, and what is left over from before."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from grounds_pipeline.audit.capture.observations import latest_captures
from grounds_pipeline.audit.capture.plan import plan_requests
from grounds_pipeline.audit.capture.tasks import open_tasks
from grounds_pipeline.audit.dockets.cadences import period_start
from grounds_pipeline.audit.dockets.denials import denied_by
from grounds_pipeline.audit.engines.calllog import Unlogged
from grounds_pipeline.audit.engines.registry import ENGINES
from grounds_pipeline.audit.examination.timing import GATHERING_WINDOW
from grounds_pipeline.audit.judge.models import open_models
from grounds_pipeline.core.errors import InconclusiveError, InputError
from grounds_pipeline.core.records.answers import Observation, Status
from grounds_pipeline.core.records.dockets import Docket, Family
from grounds_pipeline.core.records.events import Event
from grounds_pipeline.core.records.verdicts import ClaimVerdict
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.stages.context import Context
from grounds_pipeline.storage.checksums import DamagedTableError
from grounds_pipeline.storage.memory import StoredMemory

Partition = tuple[dt.date, str]


def capture_grids(
    context: Context,
    dockets: Sequence[Docket],
    date: dt.date,
    *,
    markets: Collection[str] | None = None,
    family: Family | None = None,
    between: Callable[[], None] | None = None,
) -> int:
    """Ask the dockets' grids, or some markets' or a family's part, and give how many were due."""
    if not context.permit.gather or date != context.clock().date():
        return 0
    templates, events = context.store.folder.probe_templates, context.store.events
    plan = [
        request
        for docket in filter(context.may_spend_on, dockets)
        for request in plan_requests(docket, date, templates)
        if (markets is None or request.probe.market in markets)
        and family in (None, request.probe.family)
    ]
    begun = {event.key for event in events.find("audit", date=date)}
    new = sorted({request.probe.entity for request in plan} - begun)
    events.append([Event(kind="audit", key=name, date=date, entity=name, body={}) for name in new])
    return context.capture(plan, between)


def require_access(settings: Settings, dockets: Sequence[Docket]) -> None:
    """Raises `InputError` for what would stop their audit, before anything is bought."""
    if settings.read_only:
        raise InputError("GROUNDS_READ_ONLY is set, which forbids new searches.")
    for docket in dockets:
        if docket.synthetic:
            raise InputError(f"{docket.name} is synthetic, so no real engine is asked about it.")
        for engine in docket.engines:
            ENGINES[engine].require(settings)
    open_models(settings, StoredMemory(), Unlogged())


def raise_if_cut_short(context: Context, dockets: Sequence[Docket], date: dt.date) -> None:
    if stopped := context.spending.stopped:
        kind = InputError if stopped.misconfigured else InconclusiveError
        lead = "the audit was cut short. What was bought is kept for the next run."
        raise kind("\n".join([lead, *dict.fromkeys(stopped.values())]))
    heard = {
        row.entity
        for row in context.store.tables.read(Observation, date)
        if row.status in (Status.ANSWERED, Status.SUPPRESSED) and not row.user_supplied
    }
    if unheard := ", ".join(sorted({docket.name for docket in dockets} - heard)):
        raise InconclusiveError(f"every question about {unheard} failed or was skipped.")


def is_watched(docket: Docket) -> bool:
    return docket.cadence != "manual" and not docket.synthetic


def due_dockets(context: Context, date: dt.date) -> list[Docket]:
    """Those whose cadence asks for an audit on this date. A missed day is made up on the next."""
    before = date - dt.timedelta(days=1)
    return [
        docket
        for docket in filter(is_watched, context.dockets.current)
        if not context.store.events.find(
            "audit", keys=[docket.name], since=period_start(docket.cadence, date), until=before
        )
    ]


def changed_dockets(context: Context) -> list[Docket]:
    """Those that are new, or edited since they were last audited."""
    return [
        docket
        for docket in filter(is_watched, context.dockets.current)
        if (last := context.dockets.last_audited(docket.name)) is None
        or not _unmarked(docket).is_audited_like(_unmarked(last))
    ]


def _unmarked(docket: Docket) -> Docket:
    """Marking an allegation edits the facts, and a reviewer who does that may not spend."""
    return docket.model_copy(update={"facts": tuple(f for f in docket.facts if not denied_by(f))})


def unfinished(context: Context, date: dt.date) -> dict[str, set[Partition]]:
    """By entity, the days before `date` that lack verdicts or corroboration that can yet be had."""
    store, left = context.store, defaultdict(set)
    for day, market in store.events.partitions("capture", since=date - GATHERING_WINDOW):
        if day < date:
            try:
                verdict_rows = store.tables.read(ClaimVerdict, day, market)
                observations = store.tables.read(Observation, day, market)
            except DamagedTableError:
                verdict_rows, observations = [], []  # The run mends them before it goes on.
            decided = {row.observation_id for row in verdict_rows}
            derived = {
                (row.observation_id, row.observed_at)
                for row in observations
                if row.observation_id in decided or row.status is not Status.ANSWERED
            }
            captures = latest_captures(store.events.find("capture", date=day, market=market))
            for entity in {row.entity for row in verdict_rows if row.incomplete} | {
                attempt.request.probe.entity
                for key, attempt in captures.items()
                if (key, attempt.observed_at) not in derived
            }:
                left[entity].add((day, market))
    for probe in (task.request.probe for task in open_tasks(store.events, date)):
        if probe.date < date:
            left[probe.entity].add((probe.date, probe.market))
    return {entity: days for entity, days in left.items() if entity not in context.dockets.departed}
