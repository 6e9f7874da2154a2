"""Capture against a loopback SerpApi that takes 2 s to answer, as a share of the ideal rate.

    python -m benchmarks.capture [CONCURRENCY...]

The ideal is every slot always waiting on the server. The server has a process of its own, and its
answers are synthetic, padded to 30 KB. Each slot makes about 12 calls.
"""

import json
import sys
import tempfile
import time
from collections.abc import Sequence
from math import ceil
from multiprocessing import Pipe, get_context
from multiprocessing.connection import Connection
from pathlib import Path

import httpx

from benchmarks.agency import NAMES, Internet, settings_of
from benchmarks.costs import Cost
from grounds_pipeline.audit.capture.observations import latest_captures
from grounds_pipeline.audit.capture.plan import plan_requests
from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.demo.internet import SERPAPI_URL
from grounds_pipeline.stages.context import Permit, open_context
from grounds_pipeline_tests.support.loopback import Reply, Request, serve

LATENCY, ROUNDS, QUESTIONS_PER_FIRM = 2.0, 12, 200
PADDING = {"related_questions": [{"question": f"A synthetic question, {n}?"} for n in range(700)]}


def run_server(firms: Sequence[str], pipe: Connection) -> None:
    """Sends its address, serves until it is told to stop, and sends its count of requests."""
    internet = Internet(firms, utc_now)

    def respond(request: Request) -> object:
        if request.path == "/account.json":
            return {"total_searches_left": 10**6}
        due = time.monotonic() + LATENCY
        asked = httpx.Request("GET", SERPAPI_URL + request.path, params=request.query)
        body = json.dumps(internet.handle_request(asked).json() | PADDING)
        time.sleep(max(0, due - time.monotonic()))
        return Reply(body, headers={"Content-Type": "application/json"})

    with serve(respond) as server:
        pipe.send(server.url)
        pipe.recv()
        pipe.send(sum(request.path == "/search.json" for request in server.requests))


def measure(concurrency: int) -> None:
    calls = concurrency * ROUNDS
    firms = NAMES[: ceil(calls / QUESTIONS_PER_FIRM)]
    server, theirs = Pipe()
    get_context("spawn").Process(target=run_server, args=(firms, theirs), daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        settings = settings_of(
            Path(folder), firms, serpapi_base_url=server.recv(), concurrency=concurrency
        )
        # A real transport, but named: without one, synthetic dockets are never asked about.
        transport = httpx.HTTPTransport(limits=httpx.Limits(max_connections=None))
        with open_context(settings, Permit(gather=True), transport=transport) as context:
            date = utc_now().date()
            plan = [r for docket in context.dockets.current for r in plan_requests(docket, date)]
            began = Cost.so_far()
            context.capture(plan[:calls])
            cost = began.until_now()
            attempts = latest_captures(context.store.events.find("capture")).values()
    server.send("stop")
    assert sum(attempt.settled for attempt in attempts) == server.recv() == calls
    print(
        f"Concurrency {concurrency}: {calls} answers stored in {cost}, "
        f"{ROUNDS * LATENCY / cost.wall:.1%} of the ideal (target: at least 85%)",
        flush=True,
    )


if __name__ == "__main__":
    for each in sys.argv[1:] or (8, 32, 64):
        measure(int(each))
