"""The web app on a socket."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from grounds_pipeline.core.errors import InputError
from grounds_pipeline.orchestration.scheduler import resume_scheduler
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.findings import catch_up
from grounds_pipeline.watch.switch import switch_of
from grounds_pipeline.web.access.gate import Gate
from grounds_pipeline.web.app import create_app


class Server:
    def __init__(self, context: Context, host: str) -> None:
        secret = context.settings.web_token
        token = secret.get_secret_value() if secret else None
        app = create_app(context, token, lambda: self._uvicorn.should_exit, host)
        self._gate: Gate = app.state.site.gate
        # No access log: a path names a client, and may hold the secret of a link.
        config = uvicorn.Config(app, access_log=False, log_level="warning", ws="none")
        self._uvicorn: uvicorn.Server = uvicorn.Server(config)

    def listen(self, host: str, port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._listener = socket.create_server((host, port), family=family)
        except OSError as error:
            raise InputError(
                f"cannot listen on {host}, port {port}: {error.strerror}. "
                "Try another --host or --port."
            ) from None
        return self._listener

    @property
    def url(self) -> str:
        host, port = self._listener.getsockname()[:2]
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    @property
    def setup_url(self) -> str | None:
        """It makes whoever opens it an admin, until there is a token or an admin's account."""
        key = self._gate.setup_key
        return key and f"{self.url}/unlock?key={key}"

    def run(self) -> None:
        self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


@contextmanager
def open_server(context: Context, host: str, port: int) -> Iterator[Server]:
    server = Server(context, host)
    with server.listen(host, port):
        catch_up(context)
        # In a folder that was copied or moved too, where all that it does is to say so.
        if switch_of(context.store).on and not context.settings.read_only:
            resume_scheduler(context.settings)
        yield server
