"""The list of clients, a dossier and an observation."""

from starlette.requests import Request
from starlette.responses import Response

from grounds_pipeline.reports.dossier.contents import dossier_of
from grounds_pipeline.watch.alerts.health import undelivered_alerts
from grounds_pipeline.watch.switch import monitoring_is_paused
from grounds_pipeline.web.site import site_of
from grounds_pipeline.web.views.clients import clients_of
from grounds_pipeline.web.views.observation import sighting_of


def clients(request: Request) -> Response:
    site = site_of(request)
    with site.context() as context:
        found = [each for each in clients_of(context) if site.visitor.sees(each.docket.name)]
        # A file that cannot be read may be any client's.
        faults = context.dockets.faults if site.visitor.clients is None else []
        today, manages = context.clock().date(), site.visitor.manages
        return site.page(
            "clients.html",
            clients=found,
            faults=[*map(site.explain, faults)],
            paused=monitoring_is_paused(site.store),
            troubles=undelivered_alerts(site.store, today) if manages else [],
        )


def dossier(request: Request) -> Response:
    site = site_of(request)
    with site.context() as context:
        found = dossier_of(context, site.docket(request), request.query_params.get("finding"))
    return site.page("dossier.html", dossier=found)


def observation(request: Request) -> Response:
    site = site_of(request)
    with site.context() as context:
        sighting = sighting_of(context, request.path_params["observation_id"])
    return site.page("observation.html", sighting=sighting)
