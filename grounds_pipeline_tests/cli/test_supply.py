"""`grounds supply`, for a synthetic page behind a paywall."""

import json

import pytest
from click.testing import CliRunner

from grounds_pipeline.cli import main
from grounds_pipeline_tests.support.cited import CLAIM, article, cited_site
from grounds_pipeline_tests.support.loopback import Reply


@pytest.fixture
def site(monkeypatch):
    with cited_site(monkeypatch) as site:
        site.page = Reply("Payment required", 402)
        yield site


def supply(tmp_path, url, content, *options):
    (tmp_path / "copy.html").write_text(content)
    return CliRunner().invoke(main, ["supply", url, "copy.html", "--format", "json", *options])


def test_a_copy_is_examined_and_marked_and_nothing_is_bought(site, tmp_path):
    site.serpapi.answer = [(CLAIM, [f"{site.server.url}/moved"])]
    site.audit(0)
    calls = len(site.serpapi.requests), len(site.server.requests)
    result = supply(tmp_path, f"{site.url}/?utm_source=x", article(CLAIM))
    assert result.exit_code == 0, result.output
    changes = [(row["was"], row["verdict"]) for row in json.loads(result.stdout)]
    assert changes == [("UNVERIFIABLE", "GROUNDED")]
    assert (len(site.serpapi.requests), len(site.server.requests)) == calls
    with site.run(0) as context:
        rows = context.store.catalogue.query("SELECT user_supplied, passage FROM sources").rows
    assert rows == [{"user_supplied": True, "passage": CLAIM}]


def test_a_url_that_nothing_cites_is_pointed_out(tmp_path):
    result = supply(tmp_path, "news.example/other", article(CLAIM))
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])
    assert "no claim of the last 31 days cites that URL" in result.stderr


@pytest.mark.parametrize(
    ("url", "content", "cause"),
    [
        ("https://news.example/a", "", "cannot stand in"),
        (
            "https://news.example/a",
            "<html><h1>Please verify you are human</h1></html>",
            "challenge",
        ),
        ("ftp://news.example/a", article(CLAIM), "not a web address"),
    ],
)
def test_what_cannot_be_a_copy_is_refused_and_not_stored(tmp_path, url, content, cause):
    result = supply(tmp_path, url, content)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert list(tmp_path.glob("data/record/*/*")) == []


def test_claude_is_not_paid_without_consent(tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDS_JUDGE", "claude")
    result = supply(tmp_path, "https://news.example/a", article(CLAIM))
    assert result.exit_code == 2
    assert "--yes" in result.stderr
