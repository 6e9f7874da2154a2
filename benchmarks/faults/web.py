"""`kill -9` of `grounds serve` while it records what a person does, one kind of action a kill."""

import base64
import json
import random
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count, cycle, islice
from pathlib import Path

import httpx

from benchmarks.faults.audits import Process, Tally, unreadable_views
from benchmarks.faults.world import NAME, World

_ADDRESS = re.compile(r" at (http://127\.0\.0\.1:\d+)")
_TOKEN = "a-synthetic-token-0123456789"
_SUBJECTS = """SELECT
    (SELECT min(finding_id) FROM findings) AS finding,
    (SELECT max(allegation_id) FROM allegations) AS allegation,
    (SELECT min(claim_id) FROM verdicts WHERE is_defect) AS claim,
    (SELECT min(url) FROM sources WHERE page_state = 'paywall') AS url"""
_PAGE = "<html><body><article><h1>A synthetic copy</h1><p>{} was saved by hand.</p>{}</article>"
_FILLER = "<p>This made-up page speaks of ladders, seasons and the weather in the county.</p>" * 5

Action = Callable[[int, str], tuple[str, dict]]
"""From a number and some words that must then be stored, to a path and what is posted there."""


def actions(about: dict[str, str]) -> dict[str, Action]:
    def signed(path: str, ids: dict[str, str], field: str, *choices: str) -> Action:
        who = ids | {"who": "A synthetic reviewer"}
        return lambda n, words: (path, {"json": who | {field: choices[n % 2], "why": words}})

    def supply(_: int, words: str) -> tuple[str, dict]:
        copy = base64.b64encode(_PAGE.format(words, _FILLER).encode()).decode()
        return "/api/pages", {"json": {"url": about["url"], "copy": copy}}

    return {
        "deciding a finding": signed(
            "/api/findings", {"finding_id": about["finding"]}, "state", "confirmed", "dismissed"
        ),
        "reviewing a verdict": signed(
            "/api/review", {"item_id": about["claim"]}, "verdict", "GROUNDED", "UNVERIFIABLE"
        ),
        "marking an allegation": signed(
            "/api/allegations", {"allegation_id": about["allegation"]}, "mark", "false", "true"
        ),
        "supplying a page": supply,
        "sharing a dossier": lambda _, words: (
            f"/share/{NAME}",
            {"data": {"label": words, "days": "7"}},
        ),
        "adding a client": lambda _, words: ("/new-client", {"data": {"name": words}}),
    }


def interrupt_actions(
    world: World, data: Path, tally: Tally, dice: random.Random, rounds: int
) -> None:
    """Whatever was acknowledged is stored, and the last decision in the record shows."""
    about, numbers = _first_row(world, data, _SUBJECTS), count()
    known = actions(about)
    for doing, action in islice(cycle(known.items()), rounds * len(known)):
        label, acknowledged = f"serve, killed while {doing}", []
        with Process(world, data, "serve", "--port", "0", "--token", _TOKEN) as server:
            server.until(lambda: bool(_ADDRESS.search(server.output)))
            arguments = (_ADDRESS.search(server.output)[1], action, numbers, acknowledged, tally)
            began, person = server.seconds, threading.Thread(target=_repeat, args=arguments)
            person.start()
            server.until(lambda: bool(acknowledged) or not person.is_alive())  # noqa: B023
            server.work(dice.uniform(0, server.seconds - began) if acknowledged else 0)
        person.join()
        stored = _stored(data)
        tally.require(acknowledged, f"{label}: nothing was acknowledged")
        tally.require(all(w.encode() in stored for w in acknowledged), f"{label}: one was lost")
        tally.require(not unreadable_views(data), f"{label}: a view is unreadable")
        shown = _first_row(world, data, f"FROM findings WHERE finding_id = '{about['finding']}'")
        last = _decisions_on(data, about["finding"])[-1:]
        tally.require([shown["decided_why"]] == last, f"{label}: {last} does not show")
        tally.counts["kills of the web app"] += 1
        tally.counts[f"acknowledged: {doing}"] += len(acknowledged)
    with Process(world, data, "verify", "--offline") as process:
        tally.require(process.wait() == 0, f"serve: verify failed:\n{process.output}")


def _repeat(
    url: str, action: Action, numbers: count, acknowledged: list[str], tally: Tally
) -> None:
    client = httpx.Client(
        headers={"Authorization": f"Bearer {_TOKEN}"}, trust_env=False, timeout=300
    )
    with suppress(httpx.TransportError), client:
        for number in numbers:
            path, posted = action(number, words := f"Synthetic {number:05}")
            response = client.post(url + path, **posted)
            tally.require(not response.is_error, f"{path} was refused: {response.text[:600]}")
            if response.is_error:
                return
            acknowledged.append(words)


def _stored(data: Path) -> bytes:
    paths = (path for part in ("record", "dockets", "access") for path in data.glob(f"{part}/**/*"))
    return b"".join(p.read_bytes() for p in paths if p.is_file() and not p.name.startswith("."))


def _decisions_on(data: Path, finding_id: str) -> list[str]:
    days = sorted((data / "record" / "events").glob("*.jsonl"))
    events = (json.loads(line) for day in days for line in day.read_bytes().split(b"\n")[:-1])
    decisions = (event for event in events if event["kind"] == "finding_decision")
    return [event["body"]["why"] for event in decisions if event["key"] == finding_id]


def _first_row(world: World, data: Path, query: str) -> dict[str, str]:
    with Process(world, data, "sql", query, "--format", "json") as process:
        process.wait()
        return json.loads(process.output)[0]
