"""The requests that write: verifying, deciding and signing in. Each takes and gives JSON."""

import datetime as dt
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from grounds_pipeline.custody.archive import verify_observation
from grounds_pipeline.errors import InputError
from grounds_pipeline.monitoring.review import decide, find_item, verdict_named
from grounds_pipeline.records.findings import State
from grounds_pipeline.stages.findings import decide_finding, derive_findings
from grounds_pipeline.web.guards import COOKIE, MAX_BODY_BYTES
from grounds_pipeline.web.site import Site, site_of

Form = TypeVar("Form", bound=BaseModel)


class VerifyForm(BaseModel):
    id: str = Field(validation_alias=AliasChoices("id", "observation_id", "search_id"))


class ReviewForm(BaseModel):
    item_id: str
    verdict: str
    who: str
    why: str


class FindingForm(BaseModel):
    finding_id: str
    state: State
    who: str
    why: str
    on: Annotated[dt.date | None, BeforeValidator(lambda value: value or None)] = None


class SessionForm(BaseModel):
    token: str


def action(
    model: type[Form], act: Callable[[Request, Form], Response]
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(act, request, _parsed(model, await _body(request)))

    return endpoint


def verify(request: Request, form: VerifyForm) -> Response:
    with site_of(request).context() as context:
        try:
            verification = verify_observation(context, form.id)
        except InputError as error:
            raise HTTPException(404, str(error)) from None
    return JSONResponse(verification.model_dump(mode="json"))


def decide_item(request: Request, form: ReviewForm) -> Response:
    with _writable(request).context() as context:
        store, verdict = context.store, verdict_named(form.verdict)
        item = find_item(store, form.item_id)
        decision = decide(
            store, item, verdict, reviewer=form.who, why=form.why, now=context.clock()
        )
        derive_findings(context, [item.entity])
    return JSONResponse(decision.model_dump(mode="json"))


def decide_on_finding(request: Request, form: FindingForm) -> Response:
    with _writable(request).context() as context:
        finding = decide_finding(context, form.finding_id, form.state, form.who, form.why, form.on)
    return JSONResponse(finding.model_dump(mode="json"))


def sign_in(request: Request, form: SessionForm) -> Response:
    gate = site_of(request).gate
    if not gate.is_token(form.token.strip()):
        raise HTTPException(401, "That is not the token.")
    response = JSONResponse({})
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(COOKIE, gate.session, httponly=True, samesite="strict", secure=secure)
    return response


def _writable(request: Request) -> Site:
    site = site_of(request)
    if site.read_only:
        raise HTTPException(403, "The server is read-only, so it records no decision.")
    return site


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f"A request may have at most {MAX_BODY_BYTES:,} bytes.")
    return body


def _parsed(model: type[Form], body: bytes) -> Form:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        faults = (": ".join([*map(str, e["loc"]), e["msg"]]) for e in error.errors())
        raise InputError("; ".join(faults)) from None
