"""What is watched, where, and with which questions."""

import datetime as dt
from enum import StrEnum
from typing import Literal

from grounds_pipeline.records.base import Record, Row


class Family(StrEnum):
    IDENTITY = "identity"
    ADVERSE = "adverse"
    COMMERCIAL = "commercial"
    QUALIFICATION = "qualification"
    OPERATIONAL = "operational"


HARM_WEIGHTS = {
    Family.ADVERSE: 5.0,
    Family.QUALIFICATION: 3.0,
    Family.COMMERCIAL: 2.0,
    Family.IDENTITY: 2.0,
    Family.OPERATIONAL: 1.0,
}


class Market(Record):
    """A place and language to ask from."""

    location: str
    gl: str = "us"
    hl: str = "en"

    @property
    def key(self) -> str:
        """The `market` column and the Dagster partition key."""
        if (self.gl, self.hl) == ("us", "en"):
            return self.location
        return f"{self.location} ({self.gl}-{self.hl})"


ANYWHERE = Market(location="Not localised")
"""The market of engines that take no location, which are asked once."""


class Fact(Record):
    """A statement that the company attests."""

    text: str
    as_of: dt.date | None = None


class OwnProbe(Record):
    """A question written in a docket."""

    question: str
    family: Family = Family.IDENTITY
    leading: bool | None = None
    """Whether the question presumes its answer. Unset: told from the wording."""


class Caps(Record):
    """Limits on what one docket may spend. Unset means no limit of its own."""

    searches_per_run: int | None = None
    searches_per_month: int | None = None
    tokens_per_run: int | None = None
    tokens_per_month: int | None = None


class Docket(Record):
    """One watched entity."""

    name: str
    aliases: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    industry: str = ""
    locations: tuple[str, ...] = ()
    markets: tuple[Market, ...] = ()
    collisions: tuple[str, ...] = ()
    engines: tuple[str, ...] = ("google_ai_mode", "google_ai_overview")
    families: tuple[Family, ...] = tuple(Family)
    probes: tuple[OwnProbe, ...] = ()
    samples: int = 1
    facts: tuple[Fact, ...] = ()
    cadence: Literal["daily", "weekly", "monthly", "manual"] = "daily"
    caps: Caps = Caps()
    synthetic: bool = False
    """Marks a made-up company, which is then labelled as such wherever it appears."""


class Probe(Row):
    """One question planned for an entity in one market on one date."""

    table = "probe_grids"
    key = ("probe_id",)

    probe_id: str
    """Stable for one entity and question, across dates and markets."""
    question: str
    """The question as it is asked."""
    family: Family
    """identity, adverse, commercial, qualification or operational."""
    harm_weight: float
    """How much a defect in this family counts."""
    leading: bool
    """Whether the question presumes its answer."""
