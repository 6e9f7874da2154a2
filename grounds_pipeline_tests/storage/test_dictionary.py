"""Every column is explained, and every documented query runs."""

import re

import pytest

from grounds_pipeline.core.records.evidence import Fetch
from grounds_pipeline.core.records.examinations import Source
from grounds_pipeline.core.records.tables import declared_tables
from grounds_pipeline.core.records.verdicts import Verdict
from grounds_pipeline.stages.links import recheck_links
from grounds_pipeline.stages.review import derive_review
from grounds_pipeline.stages.spend import derive_spend
from grounds_pipeline.storage.columns import columns_of
from grounds_pipeline.watch.review import decisions as review
from grounds_pipeline_tests.conftest import REPOSITORY
from grounds_pipeline_tests.support.monitored import HARMLESS, PAGE, day, monitored
from grounds_pipeline_tests.support.reviewing import pending

SUED = "Larkspur Solar is being sued by the state."
MANUAL = (REPOSITORY / "docs/reference/queries.md").read_text("utf-8")
QUERIES = re.findall(r"```sql\n(.*?)```", MANUAL, re.S)


def test_every_column_has_a_meaning():
    tables = declared_tables().items()
    assert [
        (name, c.name) for name, model in tables for c in columns_of(model) if not c.meaning
    ] == []


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    """A synthetic audit with something in it for every query."""
    with monitored(tmp_path_factory.mktemp("data")) as world:
        context, store = world.context, world.context.store
        world.audit(1, SUED, HARMLESS)
        derive_spend(context, day(1))
        derive_review(context, day(1))
        (item,) = (item for item in pending(store) if item.text == HARMLESS)
        review.decide(store, item, Verdict.MISCITED, reviewer="Ada", why="Unsaid.", now=world.now())
        place = item.model_dump(include={"date", "market", "entity", "claim_id", "observation_id"})
        unread = Source(**place, position=0, url=PAGE, stance="unread")
        store.tables.write(Source, day(1), item.market, [unread])
        context.fetcher.fetch = lambda url: (
            Fetch(url=url, http_status=404, obstacle="http_error"),
            b"",
        )
        world.date = day(31)
        recheck_links(context)
        with store.catalogue.connect() as connection:
            yield connection


@pytest.mark.parametrize("query", QUERIES, ids=range(len(QUERIES)))
def test_each_documented_query_finds_rows(database, query):
    assert database.execute(query).fetchall()


def test_the_page_has_queries():
    assert len(QUERIES) >= 10
