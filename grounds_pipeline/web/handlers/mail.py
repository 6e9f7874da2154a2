"""The mail server that recipients' alerts and digests go through. It is tried before it is kept."""

import re
from contextlib import suppress
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.settings import is_in_environment, with_entered
from grounds_pipeline.reports.mail.messages import message_of
from grounds_pipeline.reports.mail.server import is_address, mail_server
from grounds_pipeline.stages.alerts import trial_alert
from grounds_pipeline.web.bodies import PostedForm
from grounds_pipeline.web.site import site_of

_IMPLICIT_TLS_PORT = 465


def page(request: Request) -> Response:
    site, shown = site_of(request), {}
    with suppress(InputError):
        server = mail_server(site.settings)
        shown = {"host": server.host, "port": server.port, "user": server.user}
        shown["sender"] = server.sender.addr_spec
        shown["to"] = site.settings.operator_email or ""
    return site.page("mail.html", shown=shown)


def change(request: Request, form: PostedForm) -> Response:
    site, to = site_of(request), form.text("to")
    if form.text("form") == "remove":
        site.save_settings({"smtp_url": None})
        return site.go("/mail", "No more mail will be sent.")
    for address in (form.text("sender"), to):
        if not is_address(address):
            raise InputError(f'"{address[:100]}" is not an e-mail address.')
    values = {"smtp_url": _url(form), "mail_from": form.text("sender")}
    if not is_in_environment("operator_email"):
        values["operator_email"] = to
    server = mail_server(with_entered(site.settings, values))
    with site.context() as context:
        message = message_of(trial_alert(context), server.sender, to, context.clock())
    if failure := server.send(message, to):
        raise InputError(f"Nothing was saved, because {failure}.")
    site.save_settings(values)
    return site.go("/mail", f"Saved. The mail server took a test mail for {to}.")


def _url(form: PostedForm) -> str:
    host, port = form.text("host"), form.text("port")
    if not re.fullmatch(r"[\w.-]{1,253}", host, re.ASCII):
        raise InputError("Give the server’s name alone, such as smtp.agency.example.")
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 2**16):
        raise InputError("Give the port as a number. It is usually 587 or 465.")
    user, password = quote(form.text("user"), ""), quote(form.typed.get("password", ""), "")
    login = f"{user}:{password}@" if user else ""
    return f"{'smtps' if int(port) == _IMPLICIT_TLS_PORT else 'smtp'}://{login}{host}:{port}"
