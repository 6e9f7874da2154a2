import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounds_pipeline.audit.claims.extract import claims_of
from grounds_pipeline.audit.claims.fidelity import numbers_in, qualifiers_in
from grounds_pipeline.audit.claims.markup import plain_text
from grounds_pipeline.audit.engines.registry import parse_saved
from grounds_pipeline.core.records.answers import Status
from grounds_pipeline.core.records.claims import Scope
from grounds_pipeline.core.records.judgements import Kind, Parse, Tag
from grounds_pipeline_tests.audit.claims.answers import DOCKET, observation_of, observed
from grounds_pipeline_tests.support.kinds import KEYWORDS

REFERENCES = [{"index": n, "link": f"https://{name}.example/p"} for n, name in enumerate("abc")]


def google(*blocks):
    answer = parse_saved({"text_blocks": list(blocks), "references": REFERENCES})
    return claims_of(observation_of(answer), DOCKET, KEYWORDS)


def hosts(claim):
    return sorted(reference.url[8:9] for reference in claim.evidence)


def test_spans_point_into_the_unmodified_text():
    text = "## Über\n\n**Larkspur Solar** has 40 vans [1] and is based in Isanti. 🌞 Prices rose."
    claims = claims_of(observed(text), DOCKET, KEYWORDS)
    spans = [text[claim.span_start : claim.span_end] for claim in claims]
    assert spans == ["Larkspur Solar** has 40 vans [1] and is based in Isanti.", "🌞 Prices rose."]
    assert {claim.block_index for claim in claims} == {1}


def test_a_claim_has_the_references_on_the_spans_that_overlap_it():
    text = "Larkspur has 40 vans. Prices rose in 2020. Crews work on Sundays."
    cited = [
        {"url": "https://a.example/p", "start": 0, "end": 22},
        {"url": "https://b.example/p", "start": 15, "end": 30},
    ]
    claims = claims_of(observed(text, cited), DOCKET, KEYWORDS)
    assert [hosts(claim) for claim in claims] == [["a", "b"], ["b"], []]
    assert [claim.scope for claim in claims] == [Scope.SPAN, Scope.SPAN, Scope.NONE]


def test_an_item_has_the_references_of_all_that_contains_it():
    inner = [{"snippet": "Crews work on Sundays.", "reference_indexes": [2]}]
    items = [
        {
            "title": "Fleet",
            "snippet": "Larkspur has 40 vans.",
            "reference_indexes": [1],
            "list": inner,
        },
        {"snippet": "Prices rose in 2020.", "reference_indexes": [9]},
    ]
    claims = google({"type": "list", "list": items, "reference_indexes": [0]})
    assert [hosts(claim) for claim in claims] == [["a", "b"], ["a", "b", "c"], ["", "a"]]


def test_with_the_map_lost_every_reference_counts():
    [claim] = google({"type": "paragraph", "snippet": "Larkspur has 40 vans."})
    assert (hosts(claim), claim.scope) == (["a", "b", "c"], Scope.ANSWER)


def test_traits_weight_and_subject_are_set_on_each_claim():
    text = "Larkspur has 40 vans. Larkspur Lending was sued. Birch Roofing has 3 vans. Fees rose."
    claims = claims_of(observed(text), DOCKET, KEYWORDS)
    assert [claim.about_entity for claim in claims] == [True, False, False, True]
    assert [claim.harm_weight for claim in claims] == [2, 5, 2, 2]


@pytest.mark.parametrize(
    ("snippet", "label"),
    [
        ("", "Larkspur Solar: "),
        ("Larkspur helps you to claim it. " * 6, "Larkspur Solar: "),
        ("The state pays it to households. " * 6, ""),
    ],
)
def test_a_general_sentence_names_the_client_unless_its_source_is_on_something_else(snippet, label):
    text = "The rebate is 30%."
    cited = {"url": "https://tax.example/p", "title": snippet, "start": 0, "end": len(text)}
    answer = observed(text, [cited], "Is Larkspur cheap?")
    [claim] = claims_of(answer, DOCKET, KEYWORDS)
    assert (claim.text, claim.quote) == (label + text, text)


def test_an_unresolved_claim_has_the_words_before_it():
    first, second = claims_of(
        observed("Larkspur offers a warranty. It lasts 25 years."), DOCKET, KEYWORDS
    )
    assert (first.context, second.context) == ("", first.text)


@pytest.mark.parametrize("status", [Status.FAILED, Status.SUPPRESSED, Status.SKIPPED])
def test_only_an_answered_observation_has_claims(status):
    assert (
        claims_of(
            observed("Larkspur has vans.").model_copy(update={"status": status}), None, KEYWORDS
        )
        == []
    )


PIECES = [
    *(
        "Larkspur Solar",
        "It",
        "The company",
        " was sued",
        " is not",
        " has 40 vans",
        " and",
        ", but",
    ),
    *(
        ". ",
        ": ",
        ":",
        "; ",
        "?",
        "。",
        " ",
        "\n",
        "\n\n",
        "\n- ",
        "\n  - ",
        "\n## ",
        "\n1. ",
        "**",
    ),
    *(
        "[1]",
        "[",
        "](https://a.example)",
        "`",
        "&amp;",
        "\\",
        "|a|b|\n|-|-|\n|",
        "|",
        "İß",
        "\u200b",
    ),
    *("Here are", "I found that", "Based on my search, ", "Let me know"),
]


class Guesser:
    """A model that may be wrong in any way."""

    def parse(self, sentences):
        return [self.guess(sentence, random.Random(sentence)) for sentence in sentences]

    def guess(self, sentence, chance):
        words = [word.span() for word in re.finditer(r"\w+|\S", sentence)]
        tags = {tag: tuple(word for word in words if chance.random() < 0.2) for tag in Tag}
        return Parse(kind=chance.choice(list(Kind)), tags=tags)


@pytest.mark.parametrize("model", [KEYWORDS, Guesser()])
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_stable_claims_inside_their_blocks(model, text):
    observation = observed(text)
    claims = claims_of(observation, DOCKET, model)
    assert claims == claims_of(observation, DOCKET, model)
    assert len({claim.claim_id for claim in claims}) == len(claims)
    for claim in claims:
        block = observation.answer.blocks[claim.block_index]
        assert block.start <= claim.span_start < claim.span_end <= block.end
        assert claim.text.strip()


def test_real_claims_keep_their_numbers_negations_and_hedges(public_data):
    checked = 0
    for path in sorted((public_data / "payloads/serpapi").glob("ai_mode-*.json")):
        answer = parse_saved(json.loads(path.read_bytes()))
        for claim in claims_of(observation_of(answer), None, KEYWORDS):
            if not answer.blocks[claim.block_index].cells:
                said = plain_text(answer.text[claim.span_start : claim.span_end])
                assert numbers_in(said) <= numbers_in(claim.text)
                assert qualifiers_in(said) <= qualifiers_in(claim.text)
                checked += 1
    assert checked > 300


def test_no_cited_sentence_of_a_real_engine_is_lost(public_data):
    for line in (public_data / "claims/liu_pages.jsonl").read_text("utf-8").splitlines():
        assert claims_of(observed(json.loads(line)["claim"]), None, KEYWORDS)
