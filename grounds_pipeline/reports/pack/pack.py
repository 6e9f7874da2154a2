"""An evidence pack: one finding, with all that a stranger needs to check it."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Sequence
from importlib import metadata, resources
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_jsonable_python

from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.http.scrubbing import Scrubber
from grounds_pipeline.core.records.answers import Attachment
from grounds_pipeline.core.records.custody import RETENTION_DAYS
from grounds_pipeline.core.records.evidence import Fetch
from grounds_pipeline.core.records.findings import Finding
from grounds_pipeline.reports.dossier.page import render_dossier
from grounds_pipeline.reports.output import delivering
from grounds_pipeline.reports.pack.dating import Dating, datings_of
from grounds_pipeline.reports.pack.holdings import Holdings, holdings_of
from grounds_pipeline.reports.pack.warc import write_warc
from grounds_pipeline.reports.pack.withholding import withholding, without_costs, without_private
from grounds_pipeline.stages.context import Context
from grounds_pipeline.stages.findings import catch_up
from grounds_pipeline.stages.stamping import stamp_record
from grounds_pipeline.stages.trends import finding_timeline
from grounds_pipeline.storage.custody.chain import RecordProblem
from grounds_pipeline.storage.custody.integrity import RecordScope, check_record
from grounds_pipeline.watch.findings.decisions import decisions_of

PACK_FORMAT = 1
SUMS = "SHA256SUMS"
_ENTRIES = (
    *("README.txt", "dossier.html", "finding.json", "timeline.json", "observations.json"),
    *("answers", "pages.warc", "searches", "judgements.json", "reviews.json"),
    *("verifications.json", "timestamps", "manifest.json", SUMS),
)
_JSON = re.compile(rb"(?:\xef\xbb\xbf)?[\s\[]*\{")
_WITHHELD = "\nThe reviewers' names and reasons, and any drafted note, are withheld."
_JUDGEMENTS = ("claims", "sources", "examinations", "verdicts", "replaced_verdicts")


class Packed(NamedTuple):
    sha256: str
    """The hash of SHA256SUMS, which stands for the whole pack."""
    answers: int
    pages: int
    undated: int
    """How many of its answers, searches and pages lie under no time stamp."""
    problems: list[RecordProblem]
    """What is wrong with the record that it came from."""


def export_pack(
    context: Context, finding: Finding, out: Path, *, with_notes: bool = False, force: bool = False
) -> Packed:
    """To a folder, or to a file whose name ends in .zip."""
    data = context.store.folder
    catch_up(context)
    stamp_record(context)
    if not with_notes:
        context, finding = withholding(context), without_private(finding)
    if out.suffix.lower() != ".zip":
        with delivering(data, out, _ENTRIES, force=force) as scratch:
            return _Pack(context, finding, scratch).write(with_notes)
    with delivering(data, out.parent, [out.name], force=force) as scratch:
        packed = _Pack(context, finding, scratch / "files").write(with_notes)
        archive = shutil.make_archive(str(scratch / "pack"), "zip", scratch / "files")
        Path(archive).replace(scratch / out.name)
    return packed


class _Pack:
    def __init__(self, context: Context, finding: Finding, folder: Path) -> None:
        self._context, self._store, self._finding = context, context.store, finding
        self._folder, self._docket = folder, context.dockets.named(finding.entity)
        self._scrubber = Scrubber(context.settings.secrets())
        self._files: dict[str, str] = {}
        self._redacted: set[str] = set()

    def write(self, with_notes: bool) -> Packed:
        for name in ("answers", "searches", "timestamps"):
            (self._folder / name).mkdir(parents=True)
        held = holdings_of(self._store, self._finding)
        record = check_record(self._store.folder, RecordScope(ids=held.captures))
        searches = [s.body_sha256 for e in held.examinations for s in e.searches]
        searches += (lead.body_sha256 for e in held.examinations for lead in e.court_leads)
        stand_ins = (row.stand_in for row in held.sources if row.stand_in)
        searches += (each.body_sha256 for each in stand_ins if each.kind == "transcript")
        stored = {
            "answers": self._answers(held),
            "searches": self._blobs("searches", searches),
            "pages": self._pages(held.fetches),
        }
        self._derived(held)
        datings, undated = self._dates(held)
        self._readme(len(held.observations), with_notes, _how_to_date(datings, len(undated)))
        about = {
            "format": PACK_FORMAT,
            "grounds": metadata.version("grounds"),
            "written_at": self._context.clock(),
            "finding_id": self._finding.finding_id,
            "entity": self._finding.entity,
            "synthetic": self._docket.synthetic,
            # Not the problems themselves, which may name another client's entries.
            "record": {"head": record.head, "intact": not record.problems},
            "redacted": sorted(self._redacted),
            "with_notes": with_notes,
            "timestamps": {each.name: each.time for each in datings},
            "undated": undated,
        }
        self._json("manifest.json", about | stored | {"files": dict(sorted(self._files.items()))})
        sums = "".join(f"{digest}  {name}\n" for name, digest in sorted(self._files.items()))
        (self._folder / SUMS).write_bytes(sums.encode())
        pages = sum(bool(fetch.body_sha256) for fetch in held.fetches)
        answers = len(held.observations)
        return Packed(sha256(sums.encode()), answers, pages, len(undated), record.problems)

    def _dates(self, held: Holdings) -> tuple[list[Dating], list[str]]:
        """Writes the stamps and their proofs. Also gives the hashes of the files under none."""
        names = {d: n for n, d in self._files.items() if n.startswith(("answers/", "searches/"))}
        pages = {fetch.body_sha256 for fetch in held.fetches if fetch.body_sha256}
        undated = {*names, *pages}
        since = min((row.date for row in held.observations), default=self._finding.date)
        datings, lines = list(datings_of(self._store, undated, since)), []
        for each in datings:
            self._put(f"timestamps/{each.name}.txt", each.statement)
            self._put(f"timestamps/{each.name}.tsr", each.token)
            for digest, proof in sorted(each.proofs.items()):
                name = names.get(digest) or self._blobs("timestamps/pages", [digest])[0]
                if self._files[name] == digest:  # Or a key was taken out of it.
                    lines.append(f"{name} {each.name} {proof}\n")
                    undated.remove(digest)
        if datings:
            self._put("timestamps/proofs.txt", "".join(lines).encode())
            self._put("timestamps/check_proofs.sh", _packaged("check_proofs.sh").encode())
        return datings, sorted(undated)

    def _derived(self, held: Holdings) -> None:
        store, finding = self._store, self._finding
        dossier = render_dossier(self._context, self._docket, finding_id=finding.finding_id)
        decisions = decisions_of(store, finding.entity)[finding.finding_id]
        checks = store.events.find("verification", keys=held.captures)
        self._put("dossier.html", dossier.encode())
        self._json("finding.json", finding)
        self._json("timeline.json", finding_timeline(store, finding))
        self._json("observations.json", held.observations)
        self._json("judgements.json", {name: getattr(held, name) for name in _JUDGEMENTS})
        self._json("reviews.json", {"verdicts": held.reviews, "finding": decisions})
        self._json("verifications.json", [event.body for event in checks])

    def _answers(self, held: Holdings) -> list[dict[str, object]]:
        """From the record's own entries, which a table could disagree with."""
        return [
            {
                "observation_id": key,
                "files": self._blobs(
                    "answers", [*(r.body_sha256 for r in each.receipts), each.supplied_sha256]
                ),
                "receipts": each.receipts,
                "screenshots": self._screenshots(key),
            }
            for key, each in held.captures.items()
        ]

    def _screenshots(self, observation_id: str) -> list[str]:
        events = self._store.events.find("attachment", keys=[observation_id])
        images = (event.read(Attachment) for event in events)
        return [n for i in images for n in self._blobs("answers", [i.body_sha256], i.format)]

    def _blobs(self, folder: str, digests: Iterable[str | None], suffix: str = "") -> list[str]:
        names = []
        for digest in dict.fromkeys(filter(None, digests)):
            data = self._store.blobs.get(digest)
            # A saved web page is given as text, since opening it must run nothing.
            kind = "pdf" if data.startswith(b"%PDF") else "json" if _JSON.match(data) else "txt"
            names.append(f"{folder}/{digest}.{suffix or kind}")
            self._put(names[-1], data)
        return names

    def _pages(self, fetches: list[Fetch]) -> list[Fetch]:
        def page(fetch: Fetch) -> tuple[Fetch, bytes]:
            body = self._store.blobs.get(fetch.body_sha256) if fetch.body_sha256 else b""
            stamp = self._clean("pages.warc", fetch.model_dump_json().encode())
            return Fetch.model_validate_json(stamp), self._clean("pages.warc", body)

        with (self._folder / "pages.warc").open("w+b") as file:
            write_warc(file, map(page, fetches))
            file.seek(0)
            self._files["pages.warc"] = hashlib.file_digest(file, "sha256").hexdigest()
        return fetches

    def _readme(self, answers: int, with_notes: bool, dates: str) -> None:
        label = "\nSYNTHETIC: the company, the answers and the pages are made up.\n"
        text = _packaged("pack_readme.txt").format(
            finding_id=self._finding.finding_id,
            synthetic=label if self._docket.synthetic else "",
            entity=self._finding.entity,
            assertion=json.dumps(self._finding.assertion, ensure_ascii=False),
            written=f"{self._context.clock():%Y-%m-%d %H:%M} UTC",
            version=metadata.version("grounds"),
            answers=f"{answers:,} in all",
            retention=RETENTION_DAYS,
            dates=dates,
            withheld="" if with_notes else _WITHHELD,
        )
        self._put("README.txt", text.encode())

    def _json(self, name: str, value: object) -> None:
        text = json.dumps(without_costs(to_jsonable_python(value)), indent=2, ensure_ascii=False)
        self._put(name, f"{text}\n".encode())

    def _put(self, name: str, data: bytes) -> None:
        data = self._clean(name, data)
        (self._folder / name).parent.mkdir(exist_ok=True)
        (self._folder / name).write_bytes(data)
        self._files[name] = sha256(data)

    def _clean(self, name: str, data: bytes) -> bytes:
        """Responses are scrubbed as they arrive, but pages and people's notes are not."""
        clean = self._scrubber.body(data)
        if clean != data:
            self._redacted.add(name)
        return clean


def _how_to_date(datings: Sequence[Dating], undated: int) -> str:
    if not datings:
        return ""
    check = "    openssl ts -verify -data {0}.txt -in {0}.tsr -CAfile authority.pem"
    return _packaged("pack_dates.txt").format(
        but=f", but for the {undated:,} that\nmanifest.json lists as undated" if undated else "",
        commands="\n".join(check.format(f"timestamps/{each.name}") for each in datings),
        name=datings[0].name,
    )


def _packaged(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")
