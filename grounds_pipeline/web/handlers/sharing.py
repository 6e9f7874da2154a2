"""A client's results for other people: files to download, and links that need no account."""

from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.reports.dossier.page import render_dossier
from grounds_pipeline.reports.filenames import file_stem
from grounds_pipeline.reports.pack.pack import export_pack
from grounds_pipeline.reports.pdf.document import dossier_pdf
from grounds_pipeline.reports.tables import export_tables
from grounds_pipeline.stages.clients.costs import without_caps
from grounds_pipeline.stages.findings import find_finding
from grounds_pipeline.storage.access.links import link_with, links_to, make_link, revoke_link
from grounds_pipeline.web.access.origins import names_loopback
from grounds_pipeline.web.bodies import PostedForm
from grounds_pipeline.web.site import site_of
from grounds_pipeline.web.wording import address_of

TABLES = {
    "verdicts": "Every claim and its verdict",
    "findings": "Findings",
    "allegations": "Allegations",
}
"""Not `spend`: a client's own staff may have an account, and the costs are the agency's."""


def page(request: Request, new_link: str = "") -> Response:
    site = site_of(request)
    docket = site.docket(request)
    return site.page(
        "share.html",
        docket=docket,
        tables=TABLES,
        findings=sorted(site.store.tables.read_current(Finding, docket.name), key=lambda f: f.rank),
        links=links_to(site.gate.access, docket.name),
        new_link=new_link,
        only_here=names_loopback(request) and not site.settings.public_url,
    )


def share(request: Request, form: PostedForm) -> Response:
    site = site_of(request)
    if site.in_demo:
        raise InputError("The demo cannot be shared by a link.")
    days = int(text) if (text := form.text("days")[:4]).isdecimal() else 0
    entity, label = site.docket(request).name, form.text("label")
    secret = make_link(site.gate.access, entity, label, site.visitor.name, days)
    origin = site.settings.public_url or request.headers.get("origin") or str(request.base_url)
    return page(request, f"{origin.rstrip('/')}/shared/{secret}")


def revoke(request: Request, form: PostedForm) -> Response:
    site = site_of(request)
    entity = site.docket(request).name
    revoke_link(site.gate.access, entity, form.text("link_id"))
    return site.go(address_of("share", entity), "That link no longer opens.")


def shared(request: Request) -> Response:
    """As the file has it, with no form and no way into the rest of the site."""
    site = site_of(request)
    if (link := link_with(site.gate.access, request.path_params["secret"])) is None:
        raise HTTPException(404, "This link has expired or was withdrawn. Ask for a new one.")
    with site.context() as context:
        dossier = render_dossier(context, context.dockets.named(link.entity))
    return HTMLResponse(dossier, headers={"Referrer-Policy": "no-referrer"})


def pdf(request: Request) -> Response:
    site = site_of(request)
    docket = site.docket(request)
    with site.context() as context:
        body = dossier_pdf(context, docket)
    return _download(body, f"{file_stem(docket.name)}.pdf", "application/pdf")


def table(request: Request) -> Response:
    site, name = site_of(request), request.query_params.get("table", "verdicts")
    entity = site.docket(request).name
    if name not in TABLES:
        raise HTTPException(404, f"The tables are: {', '.join(TABLES)}.")
    with TemporaryDirectory() as folder:
        export_tables(site.store, entity, path := Path(folder, "table.csv"), tables=[name])
        body = without_caps(path.read_bytes().decode()).encode()
        return _download(body, f"{file_stem(entity)}-{name}.csv", "text/csv")


def pack(request: Request) -> Response:
    with site_of(request).context() as context, TemporaryDirectory() as folder:
        finding = find_finding(context.store, request.path_params["finding_id"])
        packed = export_pack(context, finding, path := Path(folder, "pack.zip"))
        # Its manifest says so too, but nobody opens that before sending it on.
        name = f"evidence-{finding.finding_id}{'-DAMAGED-RECORD' * bool(packed.problems)}.zip"
        return _download(path.read_bytes(), name, "application/zip")


def _download(body: bytes, name: str, kind: str) -> Response:
    saved_as = f"attachment; filename*=utf-8''{quote(name)}"
    return Response(body, 200, {"Content-Disposition": saved_as}, kind)
