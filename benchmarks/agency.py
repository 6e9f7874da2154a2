"""A synthetic agency, and one day of its audits through the real pipeline.

Every firm, page and answer is made up. Each firm has 25 questions, asked of one engine in the
eight default markets. Only the network and the judge's model are stood in for.
"""

import datetime as dt
import random
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from unittest import mock

import httpx
from pydantic import SecretStr

from benchmarks.costs import Cost
from grounds_pipeline.audit.dockets.files import save_dockets
from grounds_pipeline.audit.dockets.markets import DEFAULT_MARKETS
from grounds_pipeline.audit.judge.local import LocalJudge
from grounds_pipeline.audit.judge.local.kinds import LocalClassifier
from grounds_pipeline.core.clock import Clock, utc_now
from grounds_pipeline.core.records.dockets import Docket, Family, OwnProbe
from grounds_pipeline.core.records.judgements import Case, Judgement, Passage, Stance
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.demo.internet import SERPAPI_URL, SyntheticInternet
from grounds_pipeline.demo.world import DemoLine, DemoPage, World
from grounds_pipeline.orchestration.runs import run_audit
from grounds_pipeline.stages.context import Context, Permit, open_context
from grounds_pipeline_tests.support.kinds import KEYWORDS

NAMES = [
    f"{start}{end} Homeworks"
    for end, start in product(
        ("wick", "mere", "holt", "combe", "stead"),
        ("Alder", "Bram", "Corve", "Dun", "Elver", "Fenn", "Gorse", "Hazel", "Ives", "Juni"),
    )
]
JOBS = [
    f"{part} {work}"
    for part, work in product(
        ("roof", "gutter", "furnace", "window", "chimney"),
        ("repair", "cleaning", "inspection", "replacement", "insulation"),
    )
]
FACTS = (
    ("{firm} charges ${n} for {job}.", "For {job}, {firm} charges ${n}."),
    ("{firm} gives a {n}-day warranty on {job}.", "{firm} gives {job} a {n}-day warranty."),
    ("{firm} completed {n} {job} orders in 2025.", "In 2025, {firm} completed {n} {job} orders."),
    ("{firm} employs {n} {job} technicians.", "{firm} employs {n} technicians for {job}."),
    ("{firm} has {n} customer reviews of its {job}.", "{firm} has {n} {job} customer reviews."),
    ("{firm} books {job} {n} hours ahead.", "For {job}, {firm} books {n} hours ahead."),
)
CITIES = [market.location.split(",")[0] for market in DEFAULT_MARKETS]
_PROSE = """homeowners neighbours crews ladders seasons weather storms permits estimates trucks
suppliers schedules materials attics basements porches gardens driveways notice prefer discuss
compare arrange deliver measure protect explain often rarely carefully nearby early local"""


def docket_of(firm: str) -> Docket:
    families = list(Family)
    return Docket(
        name=firm,
        synthetic=True,
        domains=(f"{_slug(firm)}.example",),
        engines=("google_ai_mode",),
        families=(),
        probes=tuple(
            OwnProbe(question=_question(firm, job), family=families[number % len(families)])
            for number, job in enumerate(JOBS)
        ),
    )


def world_of(firm: str, job: str) -> World:
    """One question's answers and three pages. About one thing in ten that is said is wrong."""
    draw, slug, pages = random.Random(f"{firm} {job}"), _slug(firm), {}
    own, guide, walled = "own", "guide", "walled"
    figures = draw.sample(range(20, 900), len(FACTS))
    truths = [f[0].format(firm=firm, job=job, n=n) for f, n in zip(FACTS, figures, strict=True)]
    for name, host, facts in (
        (own, slug, truths[:4]),
        (guide, f"guide-{draw.randrange(40)}", truths[3:]),
        (walled, f"journal-{draw.randrange(10)}", []),
    ):
        prose = (" ".join(draw.choices(_PROSE.split(), k=14)) for _ in range(30 * bool(facts)))
        pages[name] = DemoPage(
            url=f"https://{host}.example/{slug}/{job.replace(' ', '-')}",
            title=f"{firm}: {job}",
            age=draw.randrange(400, 900),
            text=(*facts, "A synthetic page.", *(f"{line.capitalize()}." for line in prose)),
            paywall=not facts,
        )
    lines = []
    for number, (wordings, figure) in enumerate(zip(FACTS, figures, strict=True)):
        right = (own,) if number < 3 else (own, guide) if number == 3 else (guide,)
        wrong = (guide,) if number < 3 else (own,)
        cites, said = draw.choices(
            [(right, figure), (wrong, figure), (right, figure + 7), ((walled,), figure)],
            weights=(84, 5, 4, 7),
        )[0]
        says = tuple(wording.format(firm=firm, job=job, n=said) for wording in wordings)
        lines.append(DemoLine(says=says, cites=cites, share=draw.uniform(0.5, 1)))
    fined = f"{firm} was fined ${draw.randrange(2, 90)},000 for unsafe {job}."
    lines += [
        DemoLine(says=(fined,), cites=(guide,), cities=tuple(draw.sample(CITIES, 3)), share=0.2),
        DemoLine(says=(f"{firm} is probably a great choice for {job}.",), share=0.3),
    ]
    return World(pages=pages, answers={_question(firm, job): tuple(lines)}, no_overview={})


class Internet(httpx.BaseTransport):
    """Sends each request to the world of the firm and the job that it names."""

    def __init__(self, firms: Sequence[str], clock: Clock) -> None:
        today = utc_now().date()  # Answers are drawn by their age, so each date has its own.
        self._worlds = {
            _slug(firm): {job: SyntheticInternet(world_of(firm, job), today, clock) for job in JOBS}
            for firm in firms
        }

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url = str(request.url).lower()
        worlds = next((worlds for slug, worlds in self._worlds.items() if slug in url), None)
        if worlds is None:
            return httpx.Response(404)
        job = max(JOBS, key=lambda job: sum(word in url for word in job.split()))
        return worlds[job].handle_request(request)


@contextmanager
def scripted_judge() -> Iterator[list[int]]:
    """Matches words in place of the local model, under its identity. Yields each batch's size."""
    batches: list[int] = []

    def judge(_self: LocalJudge, cases: Sequence[Case]) -> list[Judgement]:
        batches.append(len(cases))
        return list(map(_match, cases))

    with (
        mock.patch.object(LocalJudge, "judge", judge),
        mock.patch.object(LocalClassifier, "parse", lambda _, texts: KEYWORDS.parse(texts)),
    ):
        yield batches


def settings_of(folder: Path, firms: Sequence[str], **overrides: object) -> Settings:
    """A data folder with these firms' dockets. Nothing is taken from the environment."""
    save_dockets(folder / "dockets", list(map(docket_of, firms)))
    own = {"serpapi_base_url": SERPAPI_URL, "searches_per_hour": 10**7} | overrides
    return Settings.model_construct(data=folder, serpapi_api_key=SecretStr("no-key-needed"), **own)


@contextmanager
def open_agency(
    folder: Path, firms: Sequence[str], internet: Internet, clock: Clock
) -> Iterator[Context]:
    permit = Permit(gather=True, alerts=True)
    with open_context(settings_of(folder, firms), permit, clock=clock, transport=internet) as run:
        yield run


def audit_day(folder: Path, firms: Sequence[str], date: dt.date) -> Cost:
    """What `grounds audit --all` does, from opening the folder to the alerts."""
    clock = clock_at(date)
    internet, began = Internet(firms, clock), Cost.so_far()
    with scripted_judge(), open_agency(folder, firms, internet, clock) as context:
        run_audit(context, context.dockets.current)
    return began.until_now()


def clock_at(date: dt.date) -> Clock:
    """Runs from 06:00 on that date, so that no measurement straddles midnight."""
    start, began = dt.datetime.combine(date, dt.time(6), dt.UTC), time.monotonic()
    return lambda: start + dt.timedelta(seconds=time.monotonic() - began)


def _slug(firm: str) -> str:
    return firm.split()[0].lower()


def _question(firm: str, job: str) -> str:
    return f"What should I know about {job} from {firm}?"


def _match(case: Case) -> Judgement:
    wanted = _words(case.claim)
    found = Judgement(stance=Stance.SILENT, score=0.02)
    for source, text in enumerate(case.texts):
        for sentence in filter(re.compile(r"\d").search, re.split(r"[.\n]", text)):
            missing = wanted - _words(sentence)
            passages = (Passage(source=source, text=sentence.strip()),)
            if not missing:
                return Judgement(stance=Stance.SUPPORTS, score=0.98, passages=passages)
            if all(map(str.isdigit, missing)):
                found = Judgement(stance=Stance.OPPOSES, score=0.02, passages=passages)
    return found


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}|\d+", text.lower()))
