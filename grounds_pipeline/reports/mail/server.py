"""The SMTP server. Its URL holds a password, and is never shown."""

import ipaddress
import re
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.watch.alerts.compose import plain
from grounds_pipeline.watch.alerts.destinations import TIMEOUT_SECONDS

_PORTS = {"smtp": 587, "smtps": 465}
_URL_FIX = (
    "GROUNDS_SMTP_URL must look like smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST. "
    "In the password, write / as %2F, ? as %3F and # as %23."
)


@dataclass
class MailServer:
    host: str
    port: int
    implicit_tls: bool
    user: str
    password: str = field(repr=False)
    sender: Address
    _down: str = ""
    """Once it cannot be used, the other recipients do not each wait to learn the same."""

    def send(self, message: EmailMessage, recipient: str) -> str:
        """Gives why it failed, or nothing. The server's own words may quote a secret."""
        if self._down:
            return self._down
        try:
            connection = self._connect()
        except (OSError, ValueError) as error:
            self._down = _why(error)
            return self._down
        with closing(connection):
            try:
                connection.send_message(message, self.sender.addr_spec, [recipient])
            except OSError as error:
                return _why(error)
            with suppress(OSError):  # It has the mail, however it takes its leave.
                connection.quit()
        return ""

    def _connect(self) -> smtplib.SMTP:
        tls, name = ssl.create_default_context(), self.sender.domain
        connection = (
            smtplib.SMTP_SSL(self.host, self.port, name, timeout=TIMEOUT_SECONDS, context=tls)
            if self.implicit_tls
            else smtplib.SMTP(self.host, self.port, name, TIMEOUT_SECONDS)
        )
        try:
            if not (self.implicit_tls or _is_loopback(self.host)):
                connection.starttls(context=tls)
            if self.user:
                connection.login(self.user, self.password)
        except BaseException:
            connection.close()
            raise
        return connection


def mail_server(settings: Settings) -> MailServer:
    """Raises `InputError` where the settings do not describe one."""
    if settings.smtp_url is None:
        raise InputError(f"No mail server is set. {_URL_FIX}")
    try:
        url = urlsplit(settings.smtp_url.get_secret_value())
        host, port = url.hostname, url.port or _PORTS[url.scheme]
    except (ValueError, KeyError):
        raise InputError(_URL_FIX) from None
    if url.scheme not in _PORTS or not host or url.path.strip("/") or url.query or url.fragment:
        raise InputError(_URL_FIX)
    user, password = unquote(url.username or ""), unquote(url.password or "")
    name, address = parseaddr(settings.mail_from or user)
    if not is_address(address):
        raise InputError("Set GROUNDS_MAIL_FROM to an address, such as reports@agency.example.")
    sender = Address(plain(name or settings.agency_name or "Grounds"), *address.rsplit("@", 1))
    return MailServer(host, port, url.scheme == "smtps", user, password, sender)


def operator_address(settings: Settings) -> str:
    """Empty where the operator gets no mail: there is no server, or alert URLs stand in for it."""
    if settings.smtp_url and settings.operator_email:
        return settings.operator_email
    with suppress(InputError):
        return "" if settings.alert_urls else mail_server(settings).sender.addr_spec
    return ""


def is_address(text: str) -> bool:
    return re.fullmatch(r"[\w.+'=-]+@[\w-]+(\.[\w-]+)*", text, re.ASCII) is not None


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _why(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return f"the mail server refused the login (SMTP {error.smtp_code})"
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, _ = next(iter(error.recipients.values()))
        return f"the mail server refused the address (SMTP {code})"
    if isinstance(error, smtplib.SMTPResponseException):
        return f"the mail server answered SMTP {error.smtp_code}"
    if isinstance(error, smtplib.SMTPNotSupportedError):
        return "the mail server offers no STARTTLS, or no login"
    if isinstance(error, ssl.SSLError):
        return "no trusted TLS connection to the mail server could be made"
    if isinstance(error, UnicodeError):
        return "the mail server's name, user or password has letters that SMTP cannot carry"
    return "the mail server was not reached, or it hung up"
