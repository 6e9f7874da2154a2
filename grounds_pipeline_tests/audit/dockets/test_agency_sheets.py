"""Sheets as agencies keep them, of synthetic clients."""

from pathlib import Path

import pytest

from grounds_pipeline.audit.dockets import files
from grounds_pipeline.audit.dockets.budgets import searches_a_month
from grounds_pipeline.audit.dockets.clientlists import read_client_list
from grounds_pipeline.audit.dockets.columns import ColumnChoices
from grounds_pipeline.audit.dockets.denials import denial_of
from grounds_pipeline.core.errors import InputError
from grounds_pipeline_tests.audit.dockets.loading import load_dockets
from grounds_pipeline_tests.audit.dockets.test_clientlists import as_csv, read
from grounds_pipeline_tests.support.dockets import stored_by_the_release
from grounds_pipeline_tests.support.watch import grounds

FOLDER = Path("data/dockets")
SHEET = [
    ["Client", "Website URL", "City", "Country", "Language", "Reporting", "Monthly budget"],
    ["Quillon", "https://www.quillon.example/", "Hamburg", "DE", "German", "Weekly", "$30"],
    ["Yarrow Tile", "yarrow.example", "Portland, OR", "USA", "", "Monthly", ""],
]


def imported(rows, *options, code=0):
    Path("clients.csv").write_text(as_csv(rows))
    return grounds("docket", "import", "clients.csv", *options, code=code)


def test_an_agencys_columns_are_used_and_the_month_is_priced():
    said = imported(SHEET, "--dry-run").stdout
    assert not Path("data").exists()
    assert imported(SHEET).stdout == said.replace("Would import", "Imported")
    quillon, yarrow = load_dockets(FOLDER)
    assert (quillon.domains, quillon.locations) == (("quillon.example",), ("Hamburg, Germany",))
    assert [m.key for m in quillon.markets] == ["Hamburg, Germany (de-de)"]
    assert [m.key for m in yarrow.markets] == ["Portland, Oregon, United States"]
    assert (quillon.cadence, quillon.caps.searches_per_month) == ("weekly", 2000)
    # A run is 160 to 540 searches. Quillon's 4.3 runs stop at 2,000.
    assert "A month of monitoring 2 clients costs $12.69 to $38.10." in said
    assert "In full it costs $12.69 to $42.81." in said
    assert "stop once a month's total reaches 12,000 searches" in said


HEADINGS = {
    "name": "Account name, Brand, Business Name, Organisation, Kunde, Client / Company",
    "domains": "Website URL, Site, Company website, Web address, Homepage, Primary domain",
    "city": "Town, HQ City, Location, Target cities, City/Town, Stadt",
    "country": "Country code, Target country, Land, País, Pays",
    "language": "Languages, Preferred language, Locale, Sprache, Idioma",
    "cadence": "Reporting, Frequency, Report frequency, Reporting cadence, Audit schedule",
    "budget": "Budget, Monthly Budget (USD), Budget / month, Annual budget, Spend cap, Max spend",
    "markets": "Target markets, Service area, Key market 2",
    "competitors": "Competitor 1, Main competitors, Rivals",
    "recipients": "Recipient, Alert e-mails, Send reports to, Report recipients",
    "locations": "Locations",
    "searches_per_month": "Searches per month, Searches (per month)",
    None: "Email, Contact name, Account manager, Ad spend, Client ID, Report date",
}


@pytest.mark.parametrize("column", HEADINGS)
def test_the_names_that_people_give_a_column(column):
    headings = HEADINGS[column].split(", ")
    assert {h: ColumnChoices().column(h) for h in headings} == dict.fromkeys(headings, column)


@pytest.mark.parametrize(
    ("cells", "keys"),
    [
        ({"City": "Kleindorf", "Country": "DE"}, ["Kleindorf, Germany (de-de)"]),
        ({"City": "Kleindorf, DE", "Country": "Deutschland"}, ["Kleindorf, Germany (de-de)"]),
        ({"City": "Lewes", "State": "DE"}, ["Lewes, Delaware, United States"]),
        ({"City": "Venice", "Country": "Italy"}, ["Venice, Italy (it-it)"]),
        ({"City": "Perth", "Country": "Scotland"}, ["Perth, Scotland, United Kingdom (gb-en)"]),
        ({"City": "Perth", "State": "WA", "Country": "AU"}, ["Perth, Western Australia"]),
        ({"City": "Perth", "State": "WA"}, ["Perth, Western Australia"]),
        ({"City": "Ontario", "State": "CA", "Country": "US"}, ["Ontario, California"]),
        ({"City": "New York", "Country": "US"}, ["New York, New York, United States"]),
        ({"City": "Singapore", "Country": "Singapore"}, ["Singapore, Singapore (sg-en)"]),
        ({"City": "Lyon", "Region": "EMEA"}, ["Lyon, France (fr-fr)"]),
        ({"City": "Bonn, Kiel", "Country": "Germany"}, ["Bonn, Germany", "Kiel, Germany"]),
        ({"City": "Nationwide", "Country": "CA"}, ["Canada (ca-en)"]),
        ({"Country": "Georgia"}, ["Georgia (ge-ka)"]),
        ({"Country": "Austria, Spain"}, ["Austria (at-de)", "Spain (es-es)"]),
        ({"City": "Miami", "Language": "English / Español"}, ["Miami", "United States (us-es)"]),
        ({"City": "Bern", "Language": "fr-CH"}, ["Bern, Switzerland (ch-fr)"]),
        ({"Markets": "Celle; Vienna", "Country": "DE"}, ["Celle, Germany", "Vienna, Austria"]),
        ({"Markets": "Oslo", "City": "Bonn"}, ["Oslo, Norway (no-no)"]),
    ],
    ids=str,
)
def test_a_place_in_several_columns(cells, keys):
    [docket] = read(as_csv([["Name", *cells], ["Quillon", *cells.values()]])).new
    assert len(docket.markets) == len(keys)
    assert all(key in market.key for key, market in zip(keys, docket.markets, strict=True))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Service tier": "Gold"}, 'column "Service tier": .* may bear on cost'),
        ({"Retainer": "2000"}, "may bear on cost"),
        ({"Rhythm": "weekly"}, "it holds cadences"),
        ({"Office": "Hamburg"}, "it holds places"),
        ({"Speaks": "French"}, "it holds languages"),
        ({"MRR": "€900"}, "it holds sums of money"),
        ({"Track": "ChatGPT"}, "it holds engines"),
        ({"Reporting": "weekly", "Frequency": "daily"}, "second column for cadence"),
        ({"Reporting": "sometimes"}, 'row 2: cadence: "sometimes" is not known'),
        ({"Status": "Amber"}, "does not say whether to audit"),
        ({"City": "Kleindorf"}, "Add its country"),
        ({"City": "Paris, France", "Country": "Spain"}, "is not in Spain"),
        ({"Country": "Narnia"}, "is not a country"),
        ({"Target market": "Homeowners", "Country": "US"}, "is not a place"),
        ({"Language": "German"}, "a language but no place"),
        ({"Budget": "€500"}, "is not in US dollars"),
        ({"Budget (GBP)": "500"}, "is not in US dollars"),
        ({"Budget": "A$500"}, "is not in US dollars"),
        ({"Budget": "100-200"}, "is not an amount"),
        ({"Limit": "500"}, "could be dollars or searches"),
    ],
    ids=str,
)
def test_what_may_bear_on_cost_is_never_guessed(cells, message):
    with pytest.raises(InputError, match=message):
        read(as_csv([["Name", *cells], ["Quillon", *cells.values()]]))


@pytest.mark.parametrize(
    ("cell", "heading", "searches"),
    [
        ("$1,200.00", "Budget", 120_000),
        ("1.200,50 USD", "Budget", 120_050),
        ("US$1.5k/mo", "Annual budget", 150_000),
        ("1200", "Annual budget", 10_000),
        ("$30 per quarter", "Cap", 1_000),
        ("5,000 searches", "Budget", 5_000),
        ("5000", "Search limit", 5_000),
    ],
)
def test_a_budget_becomes_a_cap(cell, heading, searches):
    assert searches_a_month(cell, heading, 0.01) == searches


def test_a_column_can_be_ignored_or_explained_and_nobody_is_mailed_unasked():
    rows = [["Who", "Tier", "Fee", "Email", "Status"], ["A", "weekly", "$9", "a@a.example", "Live"]]
    rows.append(["B", "daily", "$9", "", "Paused"])
    options = ["--column", "who=name", "--column", "Tier=cadence", "--ignore", "fee"]
    assert 'has no column "Fees"' in imported(rows, *options, "--ignore", "Fees", code=2).stderr
    result = imported(rows, *options)
    assert '--column "Email=recipients"' in result.stderr
    assert "asked from eight US cities: A, B." in result.stderr
    assert "monitoring 1 client costs" in result.stdout
    found = [(d.cadence, d.recipients) for d in load_dockets(FOLDER)]
    assert found == [("weekly", ()), ("manual", ())]


BY_HAND = f"""\
# Signed in March.
name: Quillon
aliases: [Quill]  # from the brief
markets:
  - Hamburg, Germany  # head office
cadence: daily  # for the launch
competitors: [Yarrow Tile]
probes:
  - {{question: Was it fined, family: adverse}}
facts:
  - {{text: It is old., as_of: 2026-01-01}}
  - '{denial_of("It was fined.")}'
"""
EDITED = [
    ["Client", "City", "Reporting", "Aliases", "Rivals", "Questions", "Facts", "Alert emails"],
    ["QUILLON", "Hamburg; Lyon", "weekly", "", "none", "Was it fined", "It is old.", "a@q.example"],
    ["Aster Roofing", "Denver"],
]


@pytest.fixture
def ours():
    FOLDER.mkdir(parents=True)
    (FOLDER / "yarrow.yaml").write_text("name: Yarrow Tile")
    stored_by_the_release(path := FOLDER / "ours.yaml", BY_HAND)
    return path


def test_an_edited_sheet_is_applied_only_with_update_and_shows_its_differences(ours):
    assert "Add --update" in imported(EDITED, code=2).stderr
    imported(EDITED, "--update", "--dry-run")
    assert (ours.read_text(), len(load_dockets(FOLDER))) == (BY_HAND, 2)
    result = imported(EDITED, "--update")
    assert result.stdout.splitlines()[:9] == [
        "Quillon",
        "  locations: + Hamburg, Germany",
        "  locations: + Lyon, France",
        "  markets: + Lyon, France (fr-fr), asked in French",
        "  competitors: - Yarrow Tile",
        "  cadence: daily -> weekly",
        "  recipients: + a@q.example",
        "Imported 1 new, 1 changed, 0 already there.",
        "Not in the sheet, left as they are and counted in the total: Yarrow Tile",
    ]
    assert "row 2: aliases: a blank cell changes nothing" in result.stderr
    gone = set(BY_HAND.splitlines()) - set(ours.read_text().splitlines())
    assert gone == {"cadence: daily  # for the launch", "competitors: [Yarrow Tile]"}
    assert "cadence: weekly  # for the launch" in ours.read_text()
    assert "0 new, 2 already there" in imported(EDITED).stdout


def test_only_a_language_cell_changes_a_stored_markets_language(ours):
    said = imported([["Client", "Language"], ["Quillon", "de"]], "--update").stdout
    assert "- Hamburg, Germany (de-en)\n  markets: + Hamburg, Germany (de-de), asked in G" in said


def test_an_update_that_fails_halfway_changes_nothing(ours, monkeypatch):
    Path("clients.csv").write_text("name,samples\nNew,1\nQuillon,2\nYarrow Tile,2")
    clients = read_client_list(Path("clients.csv"), FOLDER, update=True)
    before, write = {path: path.read_text() for path in FOLDER.iterdir()}, files.write_atomically

    def refuse_the_last(path, text):
        if path.name == "yarrow.yaml":
            raise OSError("No space left on device")
        write(path, text)

    monkeypatch.setattr(files, "write_atomically", refuse_the_last)
    with pytest.raises(OSError, match="No space"):
        clients.save()
    assert {path: path.read_text() for path in FOLDER.iterdir()} == before
    ours.write_text(BY_HAND + "industry: tiles\n")
    with pytest.raises(InputError, match="changed in the meantime"):
        clients.save()
