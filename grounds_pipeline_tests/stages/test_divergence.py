import pytest

from grounds_pipeline.audit.capture.plan import observation_id, plan_requests
from grounds_pipeline.audit.engines.neutral import parse_neutral
from grounds_pipeline.core.records.clusters import ClaimCluster, Cluster
from grounds_pipeline.core.records.dockets import OwnProbe
from grounds_pipeline.core.records.events import Capture, Event
from grounds_pipeline.core.records.examinations import Source
from grounds_pipeline.core.records.verdicts import ClaimVerdict, Score
from grounds_pipeline.core.statistics import wilson
from grounds_pipeline.stages.divergence import derive_divergence
from grounds_pipeline.stages.findings import derive_findings
from grounds_pipeline.stages.probe_grids import derive_probe_grids
from grounds_pipeline_tests.support.monitored import (
    HARMLESS,
    NAME,
    SUED,
    day,
    docket_of,
    monitored,
)

DOCKET = docket_of(4)
FIRST, SECOND, THIRD, FOURTH = (market.key for market in DOCKET.markets)


def counts(world, number=1):
    rows = world.context.store.tables.read(Cluster, day(number))
    return {row.market: (row.seen, row.answered) for row in rows if row.adverse}


def test_denominators_hold_only_answers_to_the_questions_that_elicited_it(tmp_path):
    docket = docket_of(4, probes=(*DOCKET.probes, OwnProbe(question="What is {name}?")))
    replies = {FIRST: [SUED], SECOND: ["The state is suing Larkspur."], THIRD: [HARMLESS]}
    with monitored(tmp_path, docket) as world:
        world.says = lambda where, asked: replies.get(where, 500) if "sued" in asked else [HARMLESS]
        world.audit(1)
        assert counts(world) == {FIRST: (1, 1), SECOND: (1, 1), THIRD: (0, 1)}
        assert [(f.seen, f.answered, f.state) for f in world.findings()] == [(2, 3, "open")]

        world.judge.cases.clear()
        before = world.context.store.tables.read(Cluster, day(1))
        derive_divergence(world.context, day(1))
        assert world.context.store.tables.read(Cluster, day(1)) == before
        assert world.judge.cases == []


def test_an_imported_answer_has_a_cluster_but_enters_no_frequency(tmp_path):
    with monitored(tmp_path, docket_of(1)) as world:
        request = plan_requests(docket_of(1), day(1))[0].model_copy(update={"sample": 50})
        answer = parse_neutral({"answer": SUED, "citations": [{"url": "https://news.example/a"}]})
        attempt = Capture(request=request, observed_at=world.now(), supplied=answer, settled=True)
        place = {"date": day(1), "market": FIRST, "entity": NAME}
        world.context.store.events.append(
            [Event.of("capture", observation_id(request), attempt, **place)]
        )
        world.audit(1, SUED)
        links = world.context.store.tables.read(ClaimCluster, day(1))
        assert (len(links), len({link.cluster_id for link in links})) == (2, 1)
        assert counts(world) == {FIRST: (1, 1)}
        assert [finding.state for finding in world.findings()] == ["open"]


def test_a_market_that_fails_a_check_or_is_not_derived_keeps_its_rows_and_findings(tmp_path):
    with monitored(tmp_path, docket_of(2)) as world:
        world.audit(1, SUED)
        tables, before = world.context.store.tables, world.findings()
        tables.write(ClaimVerdict, day(1), SECOND, [])
        tables.remove(tables.path(Score, day(1), FIRST))
        assert derive_divergence(world.context, day(1))["markets_left_out"] == 2
        assert counts(world) == {FIRST: (1, 1), SECOND: (1, 1)}
        derive_findings(world.context)
        assert world.findings() == before != []


def test_a_date_with_no_captures_stays_a_gap(tmp_path):
    with monitored(tmp_path) as world:
        assert not any(derive_divergence(world.context, day(1)).values())
        assert world.context.store.tables.dates(Cluster) == []


def test_the_views(tmp_path):
    other = "Larkspur Lending makes loans."
    with monitored(tmp_path, docket_of(2)) as world:
        store = world.context.store
        world.says = lambda where, asked: [SUED] if where == FIRST else [other]
        world.audit(1)
        world.audit(2, HARMLESS)
        world.audit(3, SUED)
        derive_probe_grids(world.context, day(3), FIRST)
        for link in store.tables.read(ClaimCluster, day(3)):
            shared = link.model_dump(include=set(Source.model_fields))
            sources = [
                Source(**shared, position=n, url="", publisher=publisher, stance="silent")
                for n, publisher in enumerate(("news.example", "news.example", ""))
            ]
            store.tables.write(Source, day(3), link.market, sources)

        with store.catalogue.connect() as sql:

            def rows(query, *parameters):
                return sql.execute(query, parameters).fetchall()

            query = "SELECT first_seen, last_seen, days_seen, seen FROM sightings WHERE adverse"
            assert rows(query) == [(day(1), day(3), 2, 3)]
            query = """SELECT seen, answered, frequency_low, frequency_high
                       FROM market_divergence WHERE assertion = ? ORDER BY seen"""
            assert rows(query, SUED) == [pytest.approx((n, 3, *wilson(n, 3))) for n in (1, 2)]
            query = "SELECT name, mentions, answered, question FROM mentions WHERE market = ?"
            assert sorted(rows(query, SECOND)) == [
                ("Larkspur Lending", 1, 3, f"Has {NAME} been sued?"),
                (NAME, 2, 3, f"Has {NAME} been sued?"),
            ]
            query = "SELECT publisher, answers, claims_cited_for, rank FROM cited_publishers"
            assert rows(query) == [("news.example", 1, 1, 1)] * 2
