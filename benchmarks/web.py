"""How long the front page, a dossier and the review queue take, on 50 clients with 90 days each.

    python -m benchmarks.web FOLDER [CLIENTS [DAYS]]

The first run fills FOLDER. Each round starts a server and lets it prepare, as `grounds serve` does
in the background. A page is timed when it is first asked for, and again. Last comes a dossier for
which nothing was prepared, as when someone opens it while that is still going on.
"""

import sys
from pathlib import Path
from statistics import median

from starlette.testclient import TestClient

from benchmarks.agency import NAMES, settings_of
from benchmarks.costs import Cost
from benchmarks.web_fill import fill
from grounds_pipeline.stages.context import open_context
from grounds_pipeline.storage.layout import file_name
from grounds_pipeline.web.app import create_app
from grounds_pipeline.web.warming import warm

TARGET_SECONDS = 1.0
ROUNDS = 3


def timed(client: TestClient, path: str) -> Cost:
    began = Cost.so_far()
    client.get(path).raise_for_status()
    return began.until_now()


def main(folder: str, clients: str = "50", days: str = "90") -> None:
    firms = NAMES[: int(clients)]
    if not Path(folder).exists():
        fill(Path(folder), firms, int(days))
    costs: dict[tuple[str, str], list[Cost]] = {}
    for firm in firms[-ROUNDS:]:
        with open_context(settings_of(Path(folder), firms)) as context:
            began = Cost.so_far()
            warm(context.store, [firm])
            print(f"Prepared the queue and one client in {began.until_now()}", flush=True)
            client = TestClient(create_app(context), base_url="http://localhost")
            pages = {"front page": "/", "dossier": f"/dossier/{firm}", "queue": "/review"}
            for name, path in pages.items():
                for view in ("first", "again"):
                    costs.setdefault((name, view), []).append(timed(client, path))
            if firm == firms[-1]:
                (Path(folder) / "cache" / "past" / f"{file_name(firms[0])}.json").unlink(True)
                costs["dossier", "unprepared"] = [timed(client, f"/dossier/{firms[0]}")]
    print(f"Medians of {ROUNDS} (target: at most {TARGET_SECONDS:g} s)")
    for (name, view), each in costs.items():
        print(f"  {name}, {view}: {Cost(*map(median, zip(*each, strict=True)))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
