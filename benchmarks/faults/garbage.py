"""30% of provider and page requests fail, hang or return garbage.

    python -m benchmarks.faults.garbage [SEEDS]

No claim may become a defect that was not one in the clean run, and no garbage may be read as a
silent page. Every second seed gives the provider one attempt, so that retries hide nothing.
"""

import base64
import gzip
import json
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from pydantic import SecretStr

from benchmarks.faults.audits import Tally
from benchmarks.faults.replay import replay_the_model
from benchmarks.faults.world import MODEL, PROVIDER, SCRAPER, World, serving
from grounds_pipeline.audit.sources.fetch import Limits, PageFetcher
from grounds_pipeline.core.records.examinations import Source
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Verdict
from grounds_pipeline.core.settings import Settings, load_settings
from grounds_pipeline.stages.audit import capture_grids
from grounds_pipeline.stages.context import Permit, open_context
from grounds_pipeline_tests.audit.sources.synthetic_pages import site, story
from grounds_pipeline_tests.support.loopback import Reply, Request
from grounds_pipeline_tests.support.stages import MARKET_STAGES

SHARE = 0.3
TIMEOUT = 1.5
WRONG_PAGES = (
    site(story(6)),
    "<html><body><h1>It works!</h1><p>This is the default page of this web server. The software "
    "is running, but no content has been added yet.</p></body></html>",
    json.dumps({"status": "error", "trace": "upstream pool exhausted; " * 9}),
)
WRONG_RESULTS = {
    "search_metadata": {"id": "synthetic-other", "status": "Success"},
    "search_parameters": {"engine": "google", "q": "harbour dredging schedule"},
    "organic_results": [],
}


def hanging(_: bytes) -> Iterator[bytes]:
    time.sleep(2 * TIMEOUT)
    yield b""


def cut(dice: random.Random, body: bytes) -> bytes:
    return body[: dice.randrange(1, len(body))]


Fault = Callable[[random.Random, bytes, bool], Reply]
FAULTS: dict[str, Fault] = {
    "error status": lambda dice, *_: Reply("", dice.choice([403, 404, 429, 500, 502, 503])),
    "hang": lambda _, body, __: Reply(hanging(body)),
    "reset": lambda dice, body, _: Reply(cut(dice, body), 200, {"Content-Length": str(len(body))}),
    "empty 200": lambda *_: Reply(b""),
    "truncated": lambda dice, body, _: Reply(cut(dice, body)),
    "truncated, no length": lambda dice, body, _: Reply(iter([cut(dice, body)])),
    "truncated gzip": lambda dice, body, _: Reply(
        cut(dice, gzip.compress(body)), 200, {"Content-Encoding": "gzip"}
    ),
    "random bytes": lambda dice, *_: Reply(dice.randbytes(dice.choice([40, 150, 5000]))),
    "random letters": lambda dice, *_: Reply(base64.encodebytes(dice.randbytes(900))),
    "random ending": lambda dice, body, _: Reply(cut(dice, body) + dice.randbytes(200)),
    "wrong content": lambda dice, _, provider: Reply(
        dice.choice([*WRONG_PAGES, *[WRONG_RESULTS] * 3 * provider])
    ),
}


class Meddler:
    """The same seed spoils the same requests, in whatever order the threads send them."""

    def __init__(self, seed: int, world: World, tally: Tally) -> None:
        self._seed, self._world, self._tally = seed, world, tally
        self._seen: Counter[str] = Counter()
        self._lock = threading.Lock()
        self.spoilt: dict[str, str] = {}
        """The pages whose last reply was a fault, and its kind."""

    def __call__(self, site: str, request: Request, reply: Reply) -> Reply:
        url = self._world.urls[site] + request.path
        key = f"{site}{request.path}{request.query}{request.body}"
        with self._lock:
            self._seen[key] += 1
            dice = random.Random(f"{self._seed} {key} {self._seen[key]}")
            self._tally.counts["requests"] += 1
            self.spoilt.pop(url, None)
            if dice.random() >= SHARE:
                return reply
            kind = self.spoilt[url] = dice.choice(list(FAULTS))
            self._tally.counts["requests spoilt"] += 1
            self._tally.counts[f"requests spoilt: {kind}"] += 1
        return FAULTS[kind](dice, reply.body, site == PROVIDER)


def run(world: World, data: Path, attempts: int) -> tuple[list[ClaimVerdict], list[Source]]:
    settings = Settings.model_construct(
        data=world.write_docket(data),
        model_folder=load_settings().model_folder,
        serpapi_api_key=SecretStr(world.environment["SERPAPI_API_KEY"]),
        serpapi_base_url=world.urls[PROVIDER],
        dataforseo_login=world.environment["DATAFORSEO_LOGIN"],
        dataforseo_password=SecretStr(world.environment["DATAFORSEO_PASSWORD"]),
        dataforseo_base_url=world.urls[SCRAPER],
        xai_api_key=SecretStr(world.environment["XAI_API_KEY"]),
        xai_base_url=world.urls[MODEL],
        allow_hosts=world.environment["GROUNDS_ALLOW_HOSTS"],
        wayback=False,
        render_scripts="off",
        timeout_seconds=TIMEOUT,
        retry_wait_seconds=0,
        attempts=attempts,
    )
    with (
        open_context(settings, Permit(gather=True)) as context,
        PageFetcher(settings.allowed_hosts, limits=Limits(seconds=TIMEOUT)) as context.fetcher,
    ):
        store, date = context.store, context.clock().date()
        capture_grids(context, context.dockets.current, date)
        for _, market in store.events.partitions("capture"):
            for stage in MARKET_STAGES:
                stage(context, date, market)
        for fault in store.events.find("fault"):
            raise RuntimeError(fault.body["reason"])
        return store.tables.read(ClaimVerdict, date), store.tables.read(Source, date)


def main(seeds: int = 40) -> int:
    tally = Tally()
    replay_the_model()
    with serving() as world, tempfile.TemporaryDirectory() as folder:
        clean = {r.claim_id: r for r in run(world, Path(folder, "clean"), 3)[0]}
        given = {verdict_row.verdict for verdict_row in clean.values()}
        print(f"clean: {len(clean)} claims, {', '.join(sorted(given))}")
        # Or there would be nothing for a fault to turn into a defect.
        tally.require(Verdict.GROUNDED in given, "the clean run has no GROUNDED claim")
        for seed in range(seeds):
            world.meddle = meddler = Meddler(seed, world, tally)
            verdict_rows, sources = run(world, Path(folder, str(seed)), 1 if seed % 2 else 3)
            for verdict_row in verdict_rows:
                was = clean.get(verdict_row.claim_id)
                new = verdict_row.is_defect and not (was and was.is_defect)
                tally.require(not new, f"seed {seed}: {verdict_row.text} {verdict_row.reason}")
                same = was and was.verdict is verdict_row.verdict
                outcome = "as in the clean run" if same else f"changed to {verdict_row.verdict}"
                tally.counts[f"verdicts {outcome}"] += 1
            for url, stance in {(s.url, s.stance) for s in sources if s.url in meddler.spoilt}:
                fault = f"seed {seed}: {url} is silent after {meddler.spoilt[url]}"
                tally.require(stance != "silent", fault)
            tally.counts["cited pages spoilt"] += len({s.url for s in sources} & {*meddler.spoilt})
    return tally.report()


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
