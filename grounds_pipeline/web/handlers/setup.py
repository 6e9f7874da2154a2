"""The way from an empty data folder to a first dossier."""

from starlette.requests import Request
from starlette.responses import Response

from grounds_pipeline.orchestration.detached import Errand, start_errand
from grounds_pipeline.watch.switch import monitoring_is_on
from grounds_pipeline.web.bodies import PostedForm
from grounds_pipeline.web.demo import demo_is_ready, is_demo
from grounds_pipeline.web.handlers import pages
from grounds_pipeline.web.site import site_of


def front(request: Request) -> Response:
    site = site_of(request)
    empty = not any(site.store.folder.dockets.glob("[!.]*"))
    if empty and site.visitor.clients is None and site.visitor.decides:
        return steps(request)
    return pages.clients(request)


def steps(request: Request) -> Response:
    site = site_of(request)
    with site.context() as context:
        dockets, events = context.dockets.current, context.store.events
    unaudited = [d for d in dockets if next(events.dates("audit", entity=d.name), None) is None]
    return site.page(
        "setup.html",
        is_demo=is_demo(site.settings),
        has_key=bool(site.settings.serpapi_api_key),
        dockets=dockets,
        unaudited=unaudited,
        monitoring=monitoring_is_on(site.store),
        people=len(site.gate.access.read().users),
    )


def open_demo(request: Request, _form: PostedForm) -> Response:
    site = site_of(request)
    if not demo_is_ready(site.settings):
        return site.go(f"/progress/{start_errand(site.settings, Errand(kind='demo'))}")
    site.session["demo"] = "on"
    return site.go("/", "This is the demo. Open its one client to see a dossier.")


def leave_demo(request: Request, _form: PostedForm) -> Response:
    site = site_of(request)
    site.session.pop("demo", None)
    return site.go("/")
