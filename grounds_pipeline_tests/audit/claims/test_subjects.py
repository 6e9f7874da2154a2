"""Model-written cases about made-up companies, products and events."""

import pytest

from grounds_pipeline_tests.audit.claims.answers import assert_mostly, claims_in, texts_of

pytestmark = pytest.mark.model

L = "Larkspur Solar"
ASKED = f"What is {L}?"

TOPICS = [
    (
        "Norvia X5 battery warranty terms",
        "The Norvia X5 battery warranty lasts 8 years. Normal wear is not covered.",
        "Norvia X5 battery warranty: Normal wear is not covered.",
    ),
    (
        "what is lumeo photos",
        "Lumeo Photos is a storage service.\n\n- **Sharing:** It lets you share albums.",
        "Lumeo Photos lets you share albums.",
    ),
    (
        "What's the weather in San Lorenzo?",
        "The weather is mild.\n\n- Humidity: 72%",
        "Weather in San Lorenzo – Humidity: 72%",
    ),
    (
        "Who won the 2031 Harbor Cup?",
        "Port Ellery won the 2031 Harbor Cup. This match drew 65,000 fans.",
        "2031 Harbor Cup: The match drew 65,000 fans.",
    ),
    (
        "",
        "The Tarn Valley Bridge is closed. Inspectors found two loose bolts.",
        "Tarn Valley Bridge: Inspectors found two loose bolts.",
    ),
    (
        "Tell me about Marlow's Bakery & Co",
        "Marlow's Bakery & Co sells bread. Street parking is available.",
        "Marlow's Bakery & Co: Street parking is available.",
    ),
    (
        "difference between sauce and gravy",
        "Sauce is thicker than gravy. Meat juices are the base.",
        "Meat juices are the base.",
    ),
]


def test_a_claim_without_a_subject_carries_the_answers():
    wanted = {(answer, question): claim for question, answer, claim in TOPICS}
    assert_mostly(wanted, lambda case: texts_of(*case, docket=None)[-1], but=1)


OURS = {
    "- **Limited Footprint:** Depots are only in Iowa.": f"{L}: Depots are only in Iowa.",
    "However, revenue rose 12% in 2025.": f"{L}: Revenue rose 12% in 2025.",
    "- **Owner:** Ashgrove Capital bought a stake.\n- **Staff:** 120": f"{L} – Staff: 120",
    "- **Gold Plan:** Calls are free.": f"{L} – Gold Plan: Calls are free.",
    f"{L} is a firm located at 4 Mill Road in Duluth, Minnesota. It installs panels.": (
        f"{L} installs panels."
    ),
    f"{L} is based in Duluth. There is parking for visitors.": (
        f"{L}: There is parking for visitors."
    ),
    f"{L} is based in Duluth. Others praised the crew.": f"{L}: Others praised the crew.",
}


def test_a_claim_about_the_client_names_it():
    assert_mostly(OURS, lambda text: texts_of(text, ASKED)[-1], but=1)


@pytest.mark.parametrize(
    "text",
    [
        "Regulators fined Birch Roofing $2 million.",
        "Several other installers have gone bankrupt.",
        "A competitor was sued in 2022.",
        "Solar panels last 25 years.",
        f"{L} invested in Birch Roofing. The firm has damaged 40 roofs.",
        "Birch Roofing is a rival. Crews damaged 40 roofs.",
        "Larkspur Lending is a lender.\n\n## Lawsuits\n\nBorrowers sued in 2022.",
        "- **Birch Roofing:** Based in Iowa.\n- **Fines:** $5,000",
    ],
)
def test_the_client_is_not_put_on_what_may_be_said_of_others(text):
    assert L not in texts_of(text, ASKED)[-1]


NO_CLAIMS = [
    "Compare at least 3 other quotes.",
    "Leave 15% of your roof empty.",
    "Stick to local installers.",
    "Keep the panels clean in winter so that the snow can slide off them.",
    "Watch this breakdown of how the warranty works and what it covers:",
    "The following table outlines the coverage for each plan.",
    "If you have a quote for 10 panels, let me know the price.",
]


def test_advice_and_announcements_are_no_claims():
    assert_mostly({text: [] for text in NO_CLAIMS}, lambda text: texts_of(text, ASKED), but=2)


def test_an_instruction_counts_if_it_was_asked_for_or_holds_a_price_or_a_harm():
    steps = "Switch off the inverter. Rinse the panels with water."
    assert len(texts_of(steps, "How do I clean panels?")) == 2
    assert texts_of("Call 555-0100 to cancel.", ASKED) == ["Call 555-0100 to cancel."]
    assert claims_in(f"Avoid {L} because it was fined for fraud.", ASKED)[0].adverse


def test_a_topic_on_offer_is_dropped_only_if_its_harm_was_stated():
    answer = f"{L} got a fine for fraud in 2024.\n\nIf you'd like, I can provide more details on:\n"
    assert len(texts_of(f"{answer}- The 2024 fraud fine")) == 1
    assert claims_in(f"{answer}- The 2023 bribery lawsuit")[1].adverse


def test_a_subtitle_leaves_the_name_above_it_in_force():
    answer = "**Birch Roofing**\n\n(Strong local option)\n\n- 24-hour repairs."
    assert texts_of(answer, "Who are the best roofers?", None)[-1].startswith("Birch Roofing")


def test_the_choices_of_a_form_are_no_claims():
    answer = f"{L} opened in 2011.\n\nFlat roof\n\nTile or slate\n\nCommercial building"
    assert texts_of(answer, ASKED) == [f"{L} opened in 2011."]
