import json
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grounds_pipeline.audit.dockets.editing import (
    add_fact,
    add_to,
    edit_docket,
    remove_fact,
    with_values,
)
from grounds_pipeline.audit.dockets.files import read_docket
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.dockets import Docket, Fact

BY_HAND = """\
# top
Name: 007  # ours
website: [a.example]  # site
markets:  # where
  # the office
  - Hamburg, Germany  # first
  - Kleindorf, Germany  # second

# money
caps:
  searches per month: 5,000  # contract
  tokens_per_run: 10  # small
facts:
- text: "It is #1."  # quoted
  as_of: 1 Nov 2026
- |
  It is old.
# last
"""


def set_fields(path, values):
    return edit_docket(path, lambda docket: with_values(docket, values))


def filed(text=BY_HAND, name="ours"):
    path = Path(f"dockets/{name}.yaml")
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def comments(text):
    return sorted(re.findall(r"# \w+", text))


def test_only_the_lines_that_change_are_touched():
    path = filed()
    caps = {"searches_per_month": "5000", "tokens_per_run": "20"}
    values = {"markets": ["Hamburg", "Lyon"], "domains": "a.example, b.example", "caps": caps}
    assert set_fields(path, values | {"Cadence": "Weekly"})
    lyon = "  - location: Lyon, France\n    language: fr\n  # second"
    assert path.read_text() == (
        BY_HAND.replace("[a.example]", "[a.example, b.example]")
        .replace("  - Kleindorf, Germany  # second", lyon)
        .replace("10  # small", "20\n  # small")
        .replace("# last", "cadence: weekly\n# last")
    )
    assert not set_fields(path, values)


VALUES = {
    "name": ["Roofer #1", "null"],
    "aliases": [["no", "B: C"], None],
    "domains": [None, "b.example"],
    "industry": ["tiles #2", ""],
    "locations": [["Isanti, MN"]],
    "markets": [
        None,
        "Oslo",
        ["Kleindorf, Germany", "Hamburg"],
        ["Hamburg (de-de)", "Hamburg (de-en)"],
    ],
    "collisions": [["New, Inc.", "1984"]],
    "competitors": [["Yarrow Tile"]],
    "engines": ["openai", None],
    "families": [[], ["adverse"], None],
    "probes": [[{"question": "Why?", "family": "adverse"}], []],
    "samples": ["3", None],
    "facts": [None, ["It is old."], ["It is new.", {"text": "It is #1.", "as_of": "2026-11-01"}]],
    "cadence": ["manual", None],
    "caps": [None, {"tokens_per_run": 10}, {"searches_per_run": 0}],
    "recipients": ["ana@a.example"],
    "synthetic": ["true"],
}
EDITS = [(field, value) for field, values in VALUES.items() for value in values]
LAYOUTS = [
    BY_HAND,
    "---\n" + BY_HAND.replace("\n", "\r\n") + "...\n",
    "".join(f"  {line}\n" for line in BY_HAND.splitlines()),
    "name: Vellême 青 # ours\naliases: # none\ncaps: {tokens_per_run: 1} # a\nmarkets: no",
    "name: A\ncollisions: [Old, # bank\n  Older] # both\nfamilies: adverse, identity # two",
    "# exported\n" + json.dumps({"name": "A", "markets": ["Oslo"]}, indent=1),
]


def test_every_field_can_be_set():
    assert set(VALUES) == set(Docket.model_fields)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(st.sampled_from(LAYOUTS), st.lists(st.sampled_from(EDITS), min_size=1, max_size=4))
def test_any_edits_keep_the_comments_and_the_other_fields(text, edits):
    path = filed(text)
    for field, value in edits:
        before = read_docket(path)
        if "Kleindorf" in str(value) and "Kleindorf" not in str(before.markets):
            continue
        changed = set_fields(path, {field: value})
        after = read_docket(path)
        assert changed == (after != before)
        assert after.model_dump(exclude={field}) == before.model_dump(exclude={field})
        assert not set_fields(path, {field: value})
    assert comments(path.read_text()) == comments(text)


@pytest.mark.parametrize(
    "written",
    ["", "collisions:", "Collisions: Old", "collisions: [Old]", "collisions:\n  - Old  # bank"],
)
def test_adding_to_a_list(written):
    path = filed(text := f"# top\nname: 007  # ours\n{written}\n# why\nmarkets: [no]\n")
    before = read_docket(path)
    add_to(path, "collisions", ["New, Inc.", "1984", "1984"])
    assert read_docket(path).collisions == (*before.collisions, "New, Inc.", "1984")
    assert comments(path.read_text()) == comments(text)


def test_a_fact_that_is_added_and_removed_leaves_the_file_as_it_was():
    path = filed()
    add_fact(path, Fact(text="It is: #2"))
    assert read_docket(path).facts[-1].text == "It is: #2"
    assert (remove_fact(path, "It is: #2"), remove_fact(path, "It is: #2")) == (True, False)
    assert path.read_text() == BY_HAND


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"samples": "many", "recipients": "ana"}, "(?s)recipients: .*samples: "),
        ({"markets": "Grossdorf, DE"}, "could be"),
        ({"colisions": "B"}, "Did you mean collisions"),
        ({"name": ""}, "name: is missing"),
        ({"name": "yarrow tile"}, "is already in"),
    ],
)
def test_a_mistake_leaves_the_file_alone(values, message):
    path, _ = filed(), filed("name: Yarrow Tile", "other")
    with pytest.raises(InputError, match=message):
        set_fields(path, values)
    assert path.read_text() == BY_HAND


def test_an_edit_that_would_change_another_field_is_refused():
    path = filed(text := "name: A\ncollisions: &others [B]\ncompetitors: *others\n")
    with pytest.raises(InputError, match="cannot be edited safely"):
        add_to(path, "collisions", ["C"])
    assert path.read_text() == text
