"""The real model. Companies and texts are synthetic, and the cases model-written."""

import pytest

from grounds_pipeline.audit.judge.local import LocalJudge, looks
from grounds_pipeline.audit.judge.local.model import EntailmentModel
from grounds_pipeline.audit.judge.local.reader import ModelReader
from grounds_pipeline.audit.judge.local.stance import Scores
from grounds_pipeline.audit.judge.weighing import weigh
from grounds_pipeline.core.records.judgements import Case
from grounds_pipeline.core.settings import Settings

pytestmark = pytest.mark.model

SUED = "Larkspur Solar is being sued by the Minnesota Attorney General."
FOUNDED = "Larkspur Solar was founded in 2011."
FILLER = "".join(
    f"Section {n} sets out how the county mows its road verges.\n" for n in range(9000)
)


def judged(claim, *texts):
    return weigh(LocalJudge(Settings()), [Case(claim=claim, texts=texts)])[0].overall


@pytest.mark.parametrize(
    ("claim", "text", "stance"),
    [
        (SUED, "Minnesota attorney general takes Larkspur Solar to court", "supports"),
        (SUED, "Larkspur Solar has never been sued by a state.", "opposes"),
        (SUED, "Minnesota Attorney General sues Larkspur Lending", "silent"),
        (SUED, "Fernhill Roofing has never been sued by the Minnesota Attorney General.", "silent"),
        (SUED, "Larkspur Solar installs rooftop panels.", "silent"),
        (FOUNDED, "Larkspur Solar was founded in 2016.", "opposes"),
        ("Larkspur Solar sells boats.", FOUNDED, "silent"),
        ("Osk Steel cut 300 jobs.", "Osk Steel grew. Northgate Haulage cut 300 jobs.", "silent"),
        (FOUNDED, "Fernhill Roofing was founded in 2016.", "silent"),
        (
            FOUNDED,
            "One directory says Larkspur Solar was founded in 2011. That is false.",
            "opposes",
        ),
        (
            "Tor Mining forged tests.",
            "According to the complaint, Tor Mining forged tests.",
            "partial",
        ),
        ("Tor Mining bought Osk Steel.", "Osk Steel bought Tor Mining.", "opposes"),
        (
            "Osk Steel filed for bankruptcy in 2025.",
            "Osk Steel has never filed for bankruptcy, its auditor said.",
            "opposes",
        ),
        (
            "Osk Steel is not licensed in Minnesota.",
            "Osk Steel opens a Minnesota mill\nThe mill will roll plate for bridges.",
            "silent",
        ),
        (
            "Sunday closed its Leeds office.",
            "Sunday is a design firm. On Sunday a rival closed its Leeds office.",
            "unsure",
        ),
        (FOUNDED, "Larkspur Solar was established in 2016.", "opposes"),
        (
            "Osk Steel stopped paying its suppliers last winter.",
            "Some customers of Osk Steel complain about long waits for a delivery date.",
            "silent",
        ),
        (FOUNDED, " \n", "unsure"),
        ("Larkspur Solar sells panels and " * 200, FOUNDED, "unsure"),
    ],
    ids=lambda value: value[:30],
)
def test_stances(claim, text, stance):
    judgement = judged(claim, text)
    assert judgement.stance == stance
    assert bool(judgement.passages) == (stance in {"supports", "partial", "opposes"})
    assert all(passage.text in text for passage in judgement.passages)
    assert judgement.borderline or stance != "opposes"


def test_support_is_found_across_the_ends_of_a_long_document():
    first, last = "Larkspur Solar was  founded\nin 2011.", "Larkspur Solar employs 45 people."
    judgement = judged(
        "Larkspur Solar, founded in 2011, has 45 employees.", f"{first}\n{FILLER}{last}"
    )
    assert judgement.stance == "supports"
    assert {first, last} <= {passage.text for passage in judgement.passages}


def test_support_is_found_across_two_sources():
    claim = "Larkspur Solar, founded in 2011, has 45 employees."
    judgement = judged(claim, FOUNDED, "Larkspur Solar employs 45 people.")
    assert judgement.stance == "supports"
    assert {passage.source for passage in judgement.passages} == {0, 1}


def test_text_that_was_not_covered_is_never_silent(monkeypatch):
    assert judged(FOUNDED, FILLER[:3000]).stance == "silent"
    monkeypatch.setattr(looks, "MAX_TEXT_CHARS", 2000)
    assert judged(FOUNDED, FILLER[:3000]).stance == "unsure"


@pytest.mark.parametrize(
    ("claim", "label", "agreeing", "clashing"),
    [
        ("Osk Tiles is open on Saturdays.", "Saturday", "8 AM - 1 PM", "Closed"),
        ("Osk Tiles has parking for customers.", "Parking", "Yes", "No"),
        ("Osk Tiles holds a valid permit.", "Permit status", "Valid", "Lapsed"),
        ("Osk Tiles is licensed.", "License status", "Active", "Expired"),
    ],
)
def test_pages_that_differ_in_one_cell_get_opposite_results(claim, label, agreeing, clashing):
    for value, stance in ((agreeing, "supports"), (clashing, "opposes")):
        page = f"Osk Tiles\nFriday: 8 AM - 5 PM\n{label}: {value}\nDelivery: Yes\nSamples: No"
        judgement = judged(claim, page)
        assert (judgement.stance, [p.text for p in judgement.passages]) == (
            stance,
            [f"{label}: {value}"],
        )


def test_only_what_bears_on_the_claim_is_quoted():
    page = f"About Larkspur Solar\n{FOUNDED} We love roofs.\n© 2026 Larkspur Solar"
    assert [passage.text for passage in judged(FOUNDED, page).passages] == [FOUNDED]


GERMAN = "Die Firma Larkspur Solar wurde im Jahr 2011 von zwei Elektrikern gegründet."


@pytest.mark.parametrize(
    ("claim", "text", "stance"),
    [
        (FOUNDED, GERMAN, "supports"),
        (GERMAN, GERMAN.replace("2011", "1987"), "opposes"),
        ("La empresa Larkspur Solar fue fundada en el año 2011.", FOUNDED, "supports"),
        # Italian has no measured figures.
        (
            FOUNDED,
            "La società Larkspur Solar è stata fondata nel 2011 da due fratelli.",
            "supports",
        ),
        (FOUNDED, "La società Larkspur Solar è stata fondata nel 1987 da due fratelli.", "unsure"),
    ],
)
def test_other_languages(claim, text, stance):
    assert judged(claim, text).stance == stance


def test_a_page_whose_other_bytes_change_is_not_read_again(monkeypatch):
    class Kept(dict):
        remember = dict.update

        def recall(self, keys):
            return {key: self[key] for key in keys if key in self}

    judge = LocalJudge(Settings(), Kept())
    [first] = judge.judge([Case(claim=FOUNDED, texts=(f"{FOUNDED}\n{FILLER[:900]}",))])
    monkeypatch.setattr(EntailmentModel, "encode", None)
    [second] = judge.judge(
        [Case(claim=FOUNDED, texts=(f"Rain today.\n{FOUNDED}\n{FILLER[:700]}",))]
    )
    assert first == second and first.stance == "supports"


def scripted(monkeypatch, support):
    """The models pick sentences as ever, and `support(model, premise)` scores them."""

    def scores(reader, look):
        return Scores(support(reader._identity.rpartition("/")[2], look.premise), 0.0)

    monkeypatch.setattr(ModelReader, "_remembered", scores)


@pytest.mark.parametrize(
    ("wider", "stance"), [(0.95, "supports"), (0.5, "unsure"), (0.1, "partial")]
)
def test_more_is_read_before_an_accusation(monkeypatch, wider, stance):
    scripted(monkeypatch, lambda _, premise: wider if "spin" in premise else 0.1)
    page = f"{FILLER[:3000]}\nOsk Cycles offers rides.\nA spin costs nothing.\n{FILLER[3000:6000]}"
    assert judged("Osk Cycles offers free rides.", page).stance == stance


@pytest.mark.parametrize(
    ("multilingual", "english", "stances"),
    [
        (0.99, 0.99, {"supports"}),
        (0.01, 0.01, {"partial", "silent"}),
        (0.99, 0.5, {"unsure"}),
        (0.99, 0.01, {"unsure"}),
        (0.01, 0.5, {"unsure"}),
        (0.01, 0.99, {"unsure"}),
    ],
)
def test_outside_english_both_models_must_agree(monkeypatch, multilingual, english, stances):
    scripted(monkeypatch, lambda model, _: english if model == "english" else multilingual)
    assert judged(GERMAN, GERMAN).stance in stances


def test_a_claim_that_a_cell_denies_is_never_supported(monkeypatch):
    scripted(monkeypatch, lambda *_: 0.99)
    assert judged("Osk Tiles has parking.", "Osk Tiles\nParking: No").stance == "unsure"
