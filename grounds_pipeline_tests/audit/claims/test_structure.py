"""Model-written cases about made-up companies."""

import pytest

from grounds_pipeline_tests.audit.claims.answers import assert_mostly, texts_of

pytestmark = pytest.mark.model

L = "Larkspur Solar"


LISTS = [
    (f"{L} offers:\n- Panels\n- Batteries", [f"{L} offers Panels", f"{L} offers Batteries"]),
    (f"{L} does not serve:\n- Iowa", [f"{L} does not serve Iowa"]),
    (
        f"{L} has offices in two cities, including:\n- Isanti",
        [f"{L} has offices in two cities.", f"{L} has offices in two cities, including Isanti"],
    ),
    (
        f"The suit alleges that:\n- {L} misled buyers.\n- The fees were hidden.",
        [
            f"The suit alleges that: {L} misled buyers.",
            "The suit alleges that: The fees were hidden.",
        ],
    ),
    (f"According to one review:\n- {L} was late.", [f"According to one review: {L} was late."]),
    (
        f"## Rumours\n\n{L} is closing.\n\n## Facts\n\n{L} is open.",
        [f"Rumours: {L} is closing.", f"{L} is open."],
    ),
    (
        "There is no record of the following:\n- Larkspur was fined.",
        ["There is no record of the following: Larkspur was fined."],
    ),
    ("Here are the updates, with dates:\n- May 2020: New vans", ["May 2020: New vans"]),
    (f"- **Myth:** {L} is closing.", [f"Myth: {L} is closing."]),
    (f"- **2020:** {L} was fined.", [f"2020: {L} was fined."]),
    (f"- **Strong Track Record:** {L} has 40 vans.", [f"{L} has 40 vans."]),
    (
        "- **Plus plan:** It costs $130. It includes a visit.",
        ["Plus plan costs $130.", "Plus plan includes a visit."],
    ),
    (
        f"- **{L}** – Installs panels\n- **Birch Roofing**: The company was sued.",
        [f"{L} installs panels", "Birch Roofing was sued."],
    ),
    (f"## {L}\n- Founded: 2011", [f"{L} – Founded: 2011"]),
    (
        f"{L} is an installer.\n\n## Key Facts\n- Employees: 40",
        [f"{L} is an installer.", f"{L} – Employees: 40"],
    ),
    (
        "- 3kW Outlet\n  - Cost: $900\n- 6kW Box\n  - Cost: $2,000",
        ["3kW Outlet, Cost: $900", "6kW Box, Cost: $2,000"],
    ),
    (f"1. **Fleet Growth** {L} has 40 vans.", [f"{L} has 40 vans."]),
    ("**Larkspur** Solar has 40 vans.", [f"{L} has 40 vans."]),
    ("**Larkspur Solar** Inc. has 40 vans.", [f"{L} Inc. has 40 vans."]),
    (
        f"- {L}\n  - Warranty\n    - 25 years\n- Birch Roofing\n  - 12 vans",
        [f"{L} – Warranty: 25 years", "Birch Roofing: 12 vans"],
    ),
    (
        f"Here are the awards won by {L}:\n- Isanti Prize (2020)",
        [f"The awards won by {L}: Isanti Prize (2020)"],
    ),
    (f"Here's what I found:\n- {L} has 40 vans.", [f"{L} has 40 vans."]),
    (f"Let me know if you want more:\n- Prices\n\n{L} sells:\n- Panels", [f"{L} sells Panels"]),
    (f"**Company Background**\n\n{L} has 40 vans.", [f"{L} has 40 vans."]),
    (f"## {L}\n- **Financing:** Not available.", [f"{L} – Financing: Not available."]),
    (f"## {L}\n### Key Features\n- Legal: Fined $2 million.", [f"{L}: Fined $2 million."]),
    ("- **Level 1:** Charging takes 20 hours.", ["Level 1: Charging takes 20 hours."]),
    ("- **Gold Plan:** Calls are free.", ["Gold Plan: Calls are free."]),
    (f"## {L} was fined in 2020.", [f"{L} was fined in 2020."]),
    (
        f"{L} was sued by the\nMinnesota Attorney General.",
        [f"{L} was sued by the Minnesota Attorney General."],
    ),
]


def test_an_item_carries_what_it_needs_from_above():
    assert_mostly(dict(LISTS), texts_of, but=4)


@pytest.mark.parametrize(
    ("lead", "item"),
    [
        (f"{L} does not serve", "Iowa"),
        ("The suit alleges that", f"{L} misled buyers."),
        ("There is no record of the following", f"{L} was fined."),
        ("Elle ne propose pas", "Le financement des panneaux"),
        ("Laut der Klage gilt Folgendes", f"{L} hat Kunden getäuscht."),
        ("La empresa no ofrece", "Préstamos para viviendas"),
    ],
)
def test_no_item_loses_the_denial_or_the_source_that_leads_it(lead, item):
    [claim] = [text for text in texts_of(f"{lead}:\n- {item}") if item in text]
    assert lead in claim


@pytest.mark.parametrize(
    "turn",
    [
        "## Zorbex",
        "## About Zorbex",
        "Here's what I found on Zorbex:",
        "I found nothing on Zorbex.",
    ],
)
def test_another_companys_section_is_not_put_on_ours(turn):
    claims = texts_of(f"{L} installs panels.\n\n{turn}\n\nThe company was sued.\n\n- Fine: $5,000")
    assert "was sued" in claims[-2]
    assert L not in claims[-2] + claims[-1]


TABLES = [
    (["Company|Founded|Vans", f"**{L}**|2011 [1]|—"], [f"{L} – Founded: 2011"]),
    (
        [f"Feature|{L}|Birch Roofing", "Loans|Yes|No"],
        [f"{L} – Loans: Yes", "Birch Roofing – Loans: No"],
    ),
    (["Field|Value|Source", "Founded|2011|a.example"], [f"{L} – Founded: 2011"]),
    (
        ["Rank|Company|Vans", "1|Birch Roofing|12"],
        ["Birch Roofing – Rank: 1", "Birch Roofing – Vans: 12"],
    ),
    (["Year|Vans", "2020|12"], [f"{L} – Year 2020, Vans: 12"]),
    (
        ["Plan|Terms", "Basic Plan|No monthly fee. Visits cost $90."],
        [f"{L} – Basic Plan, Terms: No monthly fee.", f"{L} – Basic Plan, Terms: Visits cost $90."],
    ),
]


def table_of(header, *rows):
    rule = "|".join("-" for _ in header.split("|"))
    return "\n".join(f"|{line}|" for line in (header, rule, *rows))


def test_a_row_is_read_with_its_headers():
    wanted = {table_of(*lines): claims for lines, claims in TABLES}
    assert_mostly(wanted, lambda table: texts_of(table, f"What is {L}?"), but=1)


def test_a_row_of_another_company_is_not_put_on_ours():
    table = table_of("Company|Fines", "sunny side|$5,000")
    assert texts_of(table, f"What is {L}?") == ["sunny side – Fines: $5,000"]


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("**Larkspur** has *40* vans [1][2].", "Larkspur has 40 vans."),
        ("Larkspur has 40 vans [1], [2].", "Larkspur has 40 vans."),
        ("Larkspur has [40 vans](https://a.example/x_(y)).", "Larkspur has 40 vans."),
        (
            "Larkspur has 40 vans. ([a.example](https://a.example/?utm_source=x))",
            "Larkspur has 40 vans.",
        ),
        ("Larkspur has 40 vans.【3†source】", "Larkspur has 40 vans."),
        ("Ash &amp; Oak costs \\$5.", "Ash & Oak costs $5."),
        ("Larkspur uses `items[0]` and my_own_name.", "Larkspur uses items[0] and my_own_name."),
        ("The area is 5 * 4 * 2 m [2020].", "The area is 5 * 4 * 2 m [2020]."),
    ],
)
def test_markup_and_markers_are_no_part_of_a_claim(marked, plain):
    assert texts_of(marked) == [plain]
