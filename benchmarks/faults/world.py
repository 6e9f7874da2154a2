"""The demo's synthetic world over real HTTP, with each of its sites on a loopback address."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import unquote_plus, urlencode, urlsplit

import httpx
import yaml

from grounds_pipeline.core.clock import utc_now
from grounds_pipeline.demo.internet import SERPAPI_URL, SyntheticInternet
from grounds_pipeline.demo.world import World as DemoWorld
from grounds_pipeline.demo.world import load_world, packaged
from grounds_pipeline_tests.support.loopback import Reply, Request, serve
from grounds_pipeline_tests.support.providers import KEY, FakeDataForSeo, grok_body

NAME = "Larkspur Solar"
MARKETS = ["Denver, Colorado, United States", "Houston, Texas, United States"]
ENGINES = ["google_ai_mode", "google_ai_overview", "chatgpt", "gemini_app", "grok"]
PROVIDER, SCRAPER, MODEL = "serpapi.example", "dataforseo.example", "xai.example"


@dataclass
class World:
    latency: float = 0
    meddle: Callable[[str, Request, Reply], Reply] = lambda _site, _request, reply: reply
    """May change a reply on its way out."""
    sold: dict[str, dict[str, str]] = field(default_factory=dict)
    """The parameters of each search that was billed, by search id, in order."""
    urls: dict[str, str] = field(default_factory=dict)
    """Where each site is served."""
    source: DemoWorld = field(init=False)
    internet: SyntheticInternet = field(init=False)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def environment(self) -> dict[str, str]:
        return {
            "SERPAPI_API_KEY": "synthetic-key-0123456789",
            "SERPAPI_BASE_URL": self.urls[PROVIDER],
            "DATAFORSEO_LOGIN": FakeDataForSeo.login,
            "DATAFORSEO_PASSWORD": KEY,
            "DATAFORSEO_BASE_URL": self.urls[SCRAPER],
            "XAI_API_KEY": KEY,
            "XAI_BASE_URL": self.urls[MODEL],
            "GROUNDS_ALLOW_HOSTS": ",".join(urlsplit(url).netloc for url in self.urls.values()),
            "GROUNDS_JUDGE": "local",
            "GROUNDS_WAYBACK": "false",
            "GROUNDS_RENDER_SCRIPTS": "off",
        }

    def write_docket(self, data: Path) -> Path:
        docket = yaml.safe_load(packaged("docket.yaml"))
        domains = [urlsplit(self.urls[domain]).hostname for domain in docket["domains"]]
        docket |= {"synthetic": False, "markets": MARKETS, "domains": domains, "engines": ENGINES}
        (data / "dockets").mkdir(parents=True)
        (data / "dockets" / "larkspur-solar.yaml").write_text(yaml.safe_dump(docket))
        return data

    def sales(self) -> dict[str, dict[str, str]]:
        with self._lock:
            return dict(self.sold)

    def respond(self, site: str, request: Request) -> Reply:
        answering = {SCRAPER: self._scrape, MODEL: self._generate}
        reply = answering.get(site, partial(self._browse, site))(request)
        time.sleep(self.latency)
        return self.meddle(site, request, reply)

    def _scrape(self, request: Request) -> Reply:
        body = FakeDataForSeo(self._scraped).reply(request)
        if request.method == "POST":
            [asked], [task] = request.json(), body["tasks"]
            with self._lock:
                self.sold[task["id"]] = {
                    "engine": request.path,
                    "q": asked["keyword"],
                    "location": asked["location_name"],
                }
        return Reply(json.dumps(body).encode(), 200, {"Content-Type": "application/json"})

    def _generate(self, request: Request) -> Reply:
        body = grok_body(self._lines(question := request.json()["input"], ""))
        with self._lock:
            self.sold[body["id"]] = {"engine": "grok", "q": question}
        return Reply(json.dumps(body).encode(), 200, {"Content-Type": "application/json"})

    def _scraped(self, request: Request) -> list[tuple[str, list[str]]]:
        [asked] = request.json()
        return self._lines(unquote_plus(asked["keyword"]), asked["location_name"].partition(",")[0])

    def _lines(self, question: str, city: str) -> list[tuple[str, list[str]]]:
        """The chat apps and the model say what AI Mode does."""
        engine = ENGINES[0]
        return [
            (said, [self.source.pages[name].url for name in line.cites])
            for line in self.source.lines(engine, question)
            if (said := line.wording(engine, city, 0))
        ]

    def _browse(self, site: str, request: Request) -> Reply:
        if (site, request.path) == (PROVIDER, "/account.json"):
            return Reply(
                b'{"total_searches_left": 100000}', 200, {"Content-Type": "application/json"}
            )
        url = self.urls[site] + request.path
        if site == PROVIDER:
            url = f"{SERPAPI_URL}{request.path}?{urlencode(request.query)}"
        response = self.internet.handle_request(httpx.Request("GET", url))
        if site == PROVIDER and response.is_success:
            body = response.json()
            with self._lock:
                self.sold[body["search_metadata"]["id"]] = body["search_parameters"]
        headers = {"Content-Type": response.headers["Content-Type"]}
        return Reply(response.content, response.status_code, headers)


@contextmanager
def serving(latency: float = 0) -> Iterator[World]:
    world, source = World(latency), load_world()
    hosts = (httpx.URL(page.url).host for page in source.pages.values())
    sites = dict.fromkeys((PROVIDER, SCRAPER, MODEL, *hosts))
    with ExitStack() as servers:
        for number, site in enumerate(sites, 1):
            # An address each, or they would all be one publisher.
            server = serve(partial(world.respond, site), f"127.0.0.{number}")
            world.urls[site] = servers.enter_context(server).url
        pages = {
            name: page.model_copy(update={"url": world.urls[url.host] + url.path})
            for name, page in source.pages.items()
            for url in [httpx.URL(page.url)]
        }
        world.source = source.model_copy(update={"pages": pages})
        world.internet = SyntheticInternet(world.source, utc_now().date(), utc_now)
        yield world
