"""A route with who may use it and for which client. The app serves nothing that is not one."""

import time
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from grounds_pipeline.core.errors import GroundsError, InputError
from grounds_pipeline.storage.access.book import UserRole
from grounds_pipeline.storage.standstill import serving
from grounds_pipeline.web.access.subjects import ClientsOf, Given, RouteScope
from grounds_pipeline.web.access.visitors import Visitor
from grounds_pipeline.web.bodies import MAX_BODY_BYTES, PostedForm, read_form, read_json
from grounds_pipeline.web.demo import demo_is_ready, inside_demo
from grounds_pipeline.web.site import Site, site_of

ANYONE = None
RECHECK_SECONDS = 5.0
"""How long a stream may go on after its reader has lost access."""
_NOT_THEIRS = "That is not there, or it concerns a client that your account does not cover."


@dataclass(frozen=True)
class RouteRule:
    path: str
    handler: Callable[..., Response]
    """It runs in a thread, with the request and, for a POST, the body."""
    role: UserRole | None
    """The least that may use it."""
    about: RouteScope | ClientsOf
    takes: type[BaseModel] | type[PostedForm] | None = None
    """A POST's body: a model for JSON, or `PostedForm`. With none, the route is a GET."""
    again: Callable[[Request], Response] | None = None
    """The page that shows a refused form again, with what was typed."""
    most_bytes: int = MAX_BODY_BYTES
    when_read_only: bool = False
    """Whether a read-only server takes this POST."""

    @property
    def method(self) -> str:
        return "POST" if self.takes else "GET"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        with ExitStack() as opened:
            if self._is_for_demo(site := site_of(request)):
                request.state.site = await run_in_threadpool(
                    opened.enter_context, inside_demo(site)
                )
            await (await self._response(request))(scope, receive, send)

    def _is_for_demo(self, site: Site) -> bool:
        """What concerns the whole installation is always the real one, and leaves the demo."""
        if self.about is RouteScope.EVERY_CLIENT or site.visitor.clients is not None:
            site.session.pop("demo", None)
        shows_clients = self.about is not RouteScope.NO_CLIENT
        return shows_clients and "demo" in site.session and demo_is_ready(site.settings)

    async def _response(self, request: Request) -> Response:
        site = site_of(request)
        self._require_role(site, site.visitor)
        body = await self._read(request)
        fields = body.model_dump() if isinstance(body, BaseModel) else body.typed if body else {}
        given = {**fields, **request.path_params}
        await run_in_threadpool(self._require_clients, site, site.visitor, given)
        response = await run_in_threadpool(self._respond_undisturbed, request, body)
        if isinstance(response, StreamingResponse):
            response.body_iterator = self._while_allowed(request, given, response.body_iterator)
        return response

    async def _read(self, request: Request) -> BaseModel | PostedForm | None:
        if self.takes is None:
            return None
        if issubclass(self.takes, BaseModel):
            return await read_json(request, self.takes, self.most_bytes)
        return await read_form(request, self.most_bytes)

    def _respond_undisturbed(
        self, request: Request, body: BaseModel | PostedForm | None
    ) -> Response:
        """Even a page may write a client's rows or cache, which must not outlast its erasure."""
        if self.about is RouteScope.NO_CLIENT:
            return self._respond(request, body)
        with serving(site_of(request).store.folder):
            return self._respond(request, body)

    def _respond(self, request: Request, body: BaseModel | PostedForm | None) -> Response:
        if body is None:
            return self.handler(request)
        try:
            return self.handler(request, body)
        except (GroundsError, HTTPException) as error:
            if not (self.again and isinstance(body, PostedForm)):
                raise
            site = site_of(request)
            request.state.site = site.refusing(body, error)
            response = self.again(request)
            response.status_code = error.status_code if isinstance(error, HTTPException) else 400
            return response

    def _require_role(self, site: Site, visitor: Visitor) -> None:
        if self.role is not ANYONE and not visitor.has(self.role):
            if visitor.role is None:
                raise HTTPException(401, "Sign in first.")
            if visitor.may_unlock:
                raise HTTPException(401, "This needs the set-up link that `grounds serve` printed.")
            who = "an admin" if self.role is UserRole.ADMIN else "a reviewer or an admin"
            raise HTTPException(403, f"Only {who} can do this, and you are a {visitor.role}.")
        if self.takes and site.read_only and not self.when_read_only:
            raise HTTPException(403, "The server is read-only, so it changes nothing.")

    def _require_clients(self, site: Site, visitor: Visitor, given: Given) -> None:
        if visitor.clients is None or self.about in (RouteScope.NO_CLIENT, RouteScope.OWN_CLIENTS):
            return
        if isinstance(self.about, RouteScope):
            raise HTTPException(403, "Only an account that covers every client can do this.")
        # The same answer either way, and not the error's own words, which may name other clients.
        with suppress(InputError, KeyError), site.context() as context:
            if (entities := self.about(context, given)) and all(map(visitor.sees, entities)):
                return
        raise HTTPException(404, _NOT_THEIRS)

    async def _while_allowed(
        self, request: Request, given: Given, parts: AsyncIterable[Any]
    ) -> AsyncIterator[Any]:
        site, checked = site_of(request), time.monotonic()
        async for part in parts:
            if time.monotonic() - checked >= RECHECK_SECONDS:
                try:
                    visitor = await run_in_threadpool(site.gate.visitor, request)
                    self._require_role(site, visitor)
                    await run_in_threadpool(self._require_clients, site, visitor, given)
                except HTTPException:
                    return
                checked = time.monotonic()
            yield part
