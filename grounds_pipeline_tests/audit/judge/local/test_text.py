"""The rules around the model. Companies here are synthetic."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounds_pipeline.audit.judge.local.hearsay import only_alleged
from grounds_pipeline.audit.judge.local.namesakes import is_about_another, without_namesakes
from grounds_pipeline.audit.judge.local.quoting import framing_of, quotable
from grounds_pipeline.audit.judge.local.sentences import as_read, sentences_of
from grounds_pipeline.core.text.words import plain, terms

PIECES = ["word", "Dr.", " ", "\n", "\r\n", ". ", "é", "😀", "\ud800", "1,000", "x" * 500, "中。"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_sentences_are_short_ordered_slices_that_lose_no_word(text):
    sentences = sentences_of(text, 0)
    assert all(0 < s.end - s.start <= 421 for s in sentences)
    assert all(a.end <= b.start for a, b in pairwise(sentences))
    assert sum(text[s.start : s.end].count("é") for s in sentences) == text.count("é")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1,200 Cafés", "1200 cafe"),
        ("eleven showrooms", "11 showroom"),
        ("2018-10-04T11:52:35Z", "Oct 4th, 2018"),
        ("4.50%", "4.5 percent"),
    ],
)
def test_spellings_of_one_thing_share_their_terms(one, other):
    assert terms(plain(one)) == terms(plain(other))


@pytest.mark.parametrize(
    ("claim", "text", "another"),
    [
        ("Osk Glazing lost its permit.", "Tor Glazing lost its permit. Osk Glazing grew.", True),
        ("The Osk Bay Lodge has 9 rooms.", "The Osk Hill Lodge Annex has 12 rooms.", True),
        ("Osk Glazing lost its permit.", "Osk Glazing grew. It never lost its permit.", False),
        ("Osk Solar is at 8 Main Street.", "Osk Solar\nAddress: 41 Heritage Blvd NE", False),
    ],
)
def test_a_clash_with_what_is_said_of_another_company_is_no_contradiction(claim, text, another):
    assert is_about_another(claim, sentences_of(text, 0), frozenset(terms(text))) == another


def test_layout_does_not_reach_the_model():
    assert plain("Tor 's  shop ( new ) ,\nopen .") == plain("Tor's shop (new), open.")


def test_a_namesake_goes_with_what_is_said_of_it():
    text = "Larkspur Lending was sued. It lost. Larkspur paid. Larkspur Solar LLC grew. It hired."
    kept = without_namesakes("Larkspur Solar was sued.", sentences_of(text, 0), "en")
    assert [s.text for s in kept] == ["Larkspur Solar LLC grew.", "It hired."]
    both = "Larkspur Solar owns Larkspur Lending."
    assert len(without_namesakes(both, sentences_of(text, 0), "en")) == 5


@pytest.mark.parametrize(
    ("claim", "text", "alleged"),
    [
        ("Tor Mining forged tests.", "According to the complaint, Tor Mining forged tests.", True),
        ("Tor Mining forged tests.", "Tor Mining forged tests, the lawsuit says.", True),
        ("Tor Mining allegedly forged tests.", "Critics claim Tor Mining forged tests.", False),
        (
            "Tor Mining forged tests.",
            "It allegedly forged tests. A jury found it forged tests.",
            False,
        ),
        ("Tor Mining runs six pits.", "Tor Mining, which runs six pits, allegedly lied.", False),
    ],
)
def test_an_allegation_is_told_from_a_statement(claim, text, alleged):
    assert bool(only_alleged(claim, sentences_of(text, 0))) == alleged


@pytest.mark.parametrize(
    ("text", "language", "read"),
    [
        ("Open 9:00 to 17:30.", "en", "Open 9:00 to 5:30 PM."),
        ("Open until 22:00 pm", "en", "Open until 10:00 PM"),
        ("Her time was 2:15:30, or 14:05:10.", "en", "Her time was 2:15:30, or 14:05:10."),
        ("Bis 17:30 geöffnet", "de", "Bis 17:30 geöffnet"),
    ],
)
def test_english_is_read_on_one_clock(text, language, read):
    assert as_read(text, language) == read


@pytest.mark.parametrize(
    ("claim", "quoted"),
    [
        ("One reviewer found glass in the soup.", ["There was glass in my soup!"]),
        ("The bakery has parking and takes cards.", ["Parking: Yes", "Takes cards: Yes"]),
        ("The soup cost $9 in 2024.", ["The soup cost $9.", "May 2, 2024"]),
    ],
)
def test_no_title_or_passing_word_is_quoted(claim, quoted):
    page = (
        "Reviewer notes on soup\nCategories: Bakery\nParking: Yes\nTakes cards: Yes\nMay 2, 2024\n"
        "There was glass in my soup! The soup cost $9. The bakery is next to a hotel."
    )
    said = dict.fromkeys(set(terms(claim)) - framing_of(claim, "en"), 1.0)
    read = {s: dict.fromkeys(s.terms & set(terms(claim)), 1.0) for s in sentences_of(page, 0)}
    assert {sentence.text for sentence in quotable(read, said, "en")} == set(quoted)
