import io
import json
import re
import subprocess
import zipfile
from pathlib import Path

import pytest
from warcio.archiveiterator import ArchiveIterator

from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.core.records.evidence import Fetch
from grounds_pipeline.core.records.findings import State
from grounds_pipeline.core.records.verdicts import Verdict
from grounds_pipeline.reports.pack.warc import write_warc
from grounds_pipeline.stages.findings import decide_finding
from grounds_pipeline.stages.review import derive_review, find_item
from grounds_pipeline.watch.review.decisions import decide
from grounds_pipeline_tests.storage.custody.audits import opened, verify
from grounds_pipeline_tests.support.providers import KEY
from grounds_pipeline_tests.support.reviewing import pending
from grounds_pipeline_tests.support.watch import ABOUT, FINED, NAME, grounds, sql


@pytest.fixture
def finding(audited):
    (row,) = sql(f"SELECT finding_id FROM findings WHERE entity = '{NAME}'")
    return row["finding_id"]


def sums_hold(folder):
    done = subprocess.run(["sha256sum", "-c", "--strict", "SHA256SUMS"], cwd=folder, check=False)
    return done.returncode == 0


def records(data):
    found = []
    for record in ArchiveIterator(io.BytesIO(data), check_digests="raise"):
        found.append((record.rec_type, record.rec_headers, record.content_stream().read()))
    return found


def test_a_zip_verifies_elsewhere_with_no_key_and_no_other_client(finding, archive):
    verify()
    with opened() as context:
        decide_finding(context, finding, State.CONFIRMED, "A tester", f"Checked with {KEY}.")
        derive_review(context, context.clock().date())
        for item in pending(context.store):
            decide(context.store, item, item.verdict, reviewer="A", why="So.", now=context.clock())
    said = grounds("export", "pack", finding[:8], "--with-notes", "--out", "sent/Pack.ZIP").stdout
    with zipfile.ZipFile("sent/Pack.ZIP") as sent:
        sent.extractall(pack := Path("elsewhere"))
    files = {p.relative_to(pack).as_posix(): p.read_bytes() for p in pack.rglob("*") if p.is_file()}
    assert sums_hold(pack)
    assert sha256(files["SHA256SUMS"]) in said
    assert len(files["SHA256SUMS"].splitlines()) == len(files) - 1
    everything = b"".join(files.values()).lower()
    assert KEY.encode() not in everything
    assert b"quillfeather" not in everything

    manifest = json.loads(files["manifest.json"])
    assert manifest["record"]["intact"]
    assert "reviews.json" in manifest["redacted"]
    assert len(manifest["answers"]) == 2
    for answer in manifest["answers"]:
        (raw,) = (files[name] for name in answer["files"])
        assert FINED.encode() in raw
        assert sha256(raw) == answer["receipts"][0]["body_sha256"]
    assert manifest["searches"]
    assert set(re.findall(rb'"cost_usd": (\w+)', everything)) == {b"null"}
    assert [(kind, body) for kind, _, body in records(files["pages.warc"])[1:]] == [
        ("response", ABOUT.encode())
    ]
    assert {row["text"] for row in json.loads(files["judgements.json"])["verdicts"]} == {FINED}
    assert [row["outcome"] for row in json.loads(files["verifications.json"])] == ["match"] * 2
    assert "confirmed" in [moment["kind"] for moment in json.loads(files["timeline.json"])]
    assert [row["text"] for row in json.loads(files["reviews.json"])["verdicts"]] == [FINED]
    assert b"WHAT IT DOES NOT PROVE" in files["README.txt"]
    assert b"unsafe wiring" in files["dossier.html"]

    (pack / "pages.warc").write_bytes(files["pages.warc"].replace(b"2014", b"2015"))
    assert not sums_hold(pack)


@pytest.mark.parametrize("state", [State.CONFIRMED, State.DISMISSED])
def test_names_reasons_and_the_note_are_left_out_unless_asked_for(finding, state):
    with opened() as context:
        derive_review(context, context.clock().date())
        item = next(item for item in pending(context.store, NAME) if item.text == FINED)
        decide(
            context.store, item, Verdict.STALE, reviewer="Odile", why="Hunch", now=context.clock()
        )
        decide_finding(context, finding, state, "Ottokar", "Privileged")
    private = [b"Odile", b"Hunch", b"Ottokar", b"Privileged"]
    private += [b"Subject: "] * (state is State.CONFIRMED)
    for flags in ([], ["--with-notes"]):
        grounds("export", "pack", finding, "--out", "pack", "--force", *flags)
        held = b"".join(path.read_bytes() for path in Path("pack").rglob("*") if path.is_file())
        assert [each for each in private if each in held] == private * len(flags)
        reviews = json.loads(Path("pack/reviews.json").read_text())
        assert (reviews["verdicts"][0]["verdict"], reviews["finding"][0]["state"]) == (
            "STALE",
            state,
        )
        assert sums_hold("pack")


def test_a_pack_is_replaced_only_when_forced_and_then_wholly(finding):
    grounds("export", "pack", finding)
    pack = Path(f"evidence-{finding}")
    (stale := pack / "answers/stale.json").write_text("{}")
    assert "--force" in grounds("export", "pack", finding, code=2).stderr
    assert stale.exists()
    grounds("export", "pack", finding, "--force")
    assert not stale.exists()
    assert sums_hold(pack)


def test_damaged_evidence_is_not_packed(finding, audited):
    next(audited.glob(f"record/blobs/*/{sha256(ABOUT.encode())}")).write_text("Edited.")
    assert "no longer match" in grounds("export", "pack", finding, "--out", "a.zip", code=1).stderr
    assert [path.name for path in Path().iterdir()] == ["data"]


def test_a_pack_from_a_broken_record_says_so(finding, audited):
    (audited / "record/HEAD").unlink()
    grounds("export", "pack", finding, "--out", "pack", code=1)
    assert not json.loads(Path("pack/manifest.json").read_text())["record"]["intact"]


def test_sql_and_exports_show_a_decision_just_made(finding):
    def overturn(verdict):
        (row,) = sql(f"SELECT min(claim_id) AS id FROM verdicts WHERE text = '{FINED}'")
        with opened() as context:
            item = find_item(context.store, row["id"])
            decide(context.store, item, verdict, reviewer="A", why="So.", now=context.clock())

    overturn(Verdict.STALE)
    grounds("export", NAME, "--out", "a.csv")
    assert "STALE" in Path("a.csv").read_text()
    overturn(Verdict.MISCITED)
    assert sql(f"SELECT verdict FROM findings WHERE entity = '{NAME}'") == [{"verdict": "MISCITED"}]


def test_untrusted_urls_and_types_add_no_header_to_the_warc():
    url, media = "https://news.example/é b\r\nWARC-Type: x", "text/html\r\n\r\nForged"
    out = io.BytesIO()
    write_warc(
        out,
        [
            (Fetch(url=url, http_status=599, content_type=media), b"\x00\xff"),
            (Fetch(url=url, content_type=media, user_supplied=True), b"A copy."),
            (Fetch(url=url, obstacle="robots"), b""),
        ],
    )
    fetched, copy, unread = records(out.getvalue())[1:]
    assert [fetched[::2], copy[::2]] == [("response", b"\x00\xff"), ("resource", b"A copy.")]
    assert (unread[0], json.loads(unread[2])["obstacle"]) == ("metadata", "robots")
    assert fetched[1]["WARC-Target-URI"] == "https://news.example/%C3%A9%20b%0D%0AWARC-Type:%20x"
