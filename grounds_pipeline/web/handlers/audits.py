"""An audit's price, starting it, and watching or stopping any detached work."""

from contextlib import suppress
from itertools import islice

from starlette.requests import Request
from starlette.responses import Response

from grounds_pipeline.audit.capture.observations import latest_captures
from grounds_pipeline.audit.capture.plan import observation_id, plan_requests
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.hashing import stable_id
from grounds_pipeline.core.records.rechecks import RecheckOutcome
from grounds_pipeline.orchestration.detached import (
    AuditState,
    Errand,
    audit_status,
    errand_of,
    errands_of,
    start_audit,
    stop_audit,
)
from grounds_pipeline.orchestration.scheduler import scheduler_status
from grounds_pipeline.reports.pricing import RUNS_IN_A_MONTH
from grounds_pipeline.reports.quote import quote
from grounds_pipeline.stages.audit import require_access
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.recheck import recheck_outcome
from grounds_pipeline.watch.switch import monitoring_is_on
from grounds_pipeline.web.bodies import PostedForm
from grounds_pipeline.web.handlers.clients import current_docket
from grounds_pipeline.web.site import site_of
from grounds_pipeline.web.views.docket_form import lines_of, versions_of

RECENT = 5


def page(request: Request) -> Response:
    site = site_of(request)
    docket, settings, obstacle = site.docket(request), site.settings, ""
    try:
        require_access(settings, [current_docket(request)[1]])
    except InputError as error:
        obstacle = site.advise(error)
    own = islice(((k, e) for k, e in errands_of(settings) if docket.name in e.entities), RECENT)
    lines, monitoring = (
        lines_of(docket, settings.usd_per_search),
        monitoring_is_on(site.store),
    )
    return site.page(
        "audit.html",
        docket=docket,
        quote=quote(site.store, settings, docket, site.base.clock().date()),
        priced=stable_id(docket.model_dump_json()),
        obstacle=obstacle,
        recent=[(key, errand, audit_status(settings, key)) for key, errand in own],
        lines=lines,
        versions=versions_of(lines),
        runs_in_a_month=RUNS_IN_A_MONTH,
        sends_mail=bool(settings.smtp_url),
        monitoring=monitoring,
        scheduler_runs=monitoring and scheduler_status(settings).goes_on,
    )


def start(request: Request, form: PostedForm) -> Response:
    site = site_of(request)
    _, docket = current_docket(request)
    if form.text("priced") != stable_id(docket.model_dump_json()):
        raise InputError(
            "The client has been changed since you saw the price. This is the new one."
        )
    return site.go(f"/progress/{start_audit(site.settings, [docket])}")


def progress(request: Request) -> Response:
    site, audit_id = site_of(request), request.path_params["audit_id"]
    errand, status = errand_of(site.settings, audit_id), audit_status(site.settings, audit_id)
    polled = "hx-request" in request.headers
    if polled and status.state is not AuditState.RUNNING:
        return Response(headers={"HX-Refresh": "true"})
    with site.context() as context:
        return site.page(
            "running.html" if polled else "progress.html",
            audit_id=audit_id,
            errand=errand,
            run=status,
            docket=context.dockets.named(errand.entities[0]) if errand.entities else None,
            message=site.advise(status.message),
            answers=_answers(context, errand) if errand.kind == "audit" else None,
            outcome=None if polled else _outcome(context, audit_id, errand),
        )


def stop(request: Request, _form: PostedForm) -> Response:
    site, audit_id = site_of(request), request.path_params["audit_id"]
    stop_audit(site.settings, audit_id)
    return site.go(f"/progress/{audit_id}")


def _outcome(context: Context, audit_id: str, errand: Errand) -> RecheckOutcome | None:
    with suppress(InputError):  # A review may have cleared the finding since.
        if errand.kind == "recheck":
            return recheck_outcome(context, errand.ids[0], audit_id)
    return None


def _answers(context: Context, errand: Errand) -> tuple[int, int]:
    """How many of the day's questions have had a reply, and how many there are."""
    date, store = errand.started_at.date(), context.store
    docket = context.dockets.named(errand.entities[0])
    planned = set(map(observation_id, plan_requests(docket, date, store.folder.probe_templates)))
    captures = latest_captures(store.events.find("capture", date=date, entity=docket.name))
    return sum(captures[key].settled for key in planned & captures.keys()), len(planned)
