"""A sheet of clients: what it would change and cost, and then the change."""

import base64
import binascii
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from grounds_pipeline.audit.dockets.clientlists import ClientList, read_client_list
from grounds_pipeline.audit.dockets.columns import ColumnChoices
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.sheets import MAX_BYTES
from grounds_pipeline.core.text.wording import counted
from grounds_pipeline.reports.pricelist import price_list
from grounds_pipeline.reports.pricewords import month_lines
from grounds_pipeline.watch.switch import monitoring_is_on
from grounds_pipeline.web.bodies import PostedForm
from grounds_pipeline.web.handlers.clients import require_lasting_folder
from grounds_pipeline.web.site import Site, site_of
from grounds_pipeline.web.wording import in_plain_words

MAX_FORM_BYTES = 3 * MAX_BYTES
"""Room for a new sheet beside the earlier one, which the page holds in base 64."""


def page(request: Request) -> Response:
    site = site_of(request)
    return site.page("sheet.html", clients=None, **_held(site.refused))


def upload(request: Request, form: PostedForm) -> Response:
    site = site_of(request)
    require_lasting_folder(site.settings)
    clients = _read(site, form)
    if form.text("do") == "import":
        clients.save()
        counts = f"{counted(len(clients.new), 'new client')} and {len(clients.changed):,} changed"
        return site.go("/schedule", f"The sheet is imported, with {counts}.")
    clients.edits()
    prices = price_list(site.settings, [*clients.listed, *clients.absent], site.base.clock().date())
    return site.page(
        "sheet.html",
        clients=clients,
        prices=prices.dockets[: len(clients.listed)],
        cost=list(map(in_plain_words, month_lines(prices))),
        warnings=list(map(in_plain_words, clients.warnings)),
        changes={c.after.name: list(map(in_plain_words, c.lines())) for c in clients.changed},
        monitoring=monitoring_is_on(site.store),
        **_held(form),
    )


def _held(form: PostedForm) -> dict[str, Any]:
    """A browser cannot be handed a file back, so the page carries it."""
    name, data = _sheet_in(form)
    return {"held_name": name, "held": base64.b64encode(data).decode(), "entered": form.typed}


def _sheet_in(form: PostedForm) -> tuple[str, bytes]:
    try:
        held = form.text("held_name"), base64.b64decode(form.text("held"))
    except (binascii.Error, ValueError):
        held = "", b""
    name, data = form.files.get("file", held)
    return (name, data) if len(data) <= MAX_BYTES else (name, b"")


def _read(site: Site, form: PostedForm) -> ClientList:
    name, data = _sheet_in(form)
    if not data:
        raise InputError(f"Choose a CSV or Excel file of up to {MAX_BYTES // 10**6} MB.")
    with TemporaryDirectory() as folder:
        path = Path(folder, "sheet")
        path.write_bytes(data)
        try:
            return read_client_list(
                path,
                site.store.folder.dockets,
                form.text("sheet") or None,
                choices=ColumnChoices.of(form.lines("ignore"), form.lines("column")),
                update=True,
                usd_per_search=site.settings.usd_per_search,
            )
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None
