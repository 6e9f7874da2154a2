"""What is watched, where, and with which questions."""

import datetime as dt
import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, Self

from pydantic import Field, NonNegativeInt

from grounds_pipeline.core.records.base import Record, Row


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

# Dagster reads "|" as between dimensions, brackets and "..." as a range, and refuses controls.
_NOT_IN_A_KEY = re.compile(r"[|\[\]\x00-\x1f\x7f]|\.{3,}")


class Market(Record):
    """A place and language to ask from."""

    location: str
    gl: str = "us"
    hl: str = "en"
    language: str = "en"
    """The language of the template questions. `hl` alone leaves them in English."""

    @property
    def key(self) -> str:
        """The `market` column and the Dagster partition key."""
        usual = (self.gl, self.hl) == ("us", "en")
        name = self.location if usual else f"{self.location} ({self.gl}-{self.hl})"
        return " ".join(_NOT_IN_A_KEY.sub(" ", name).split()) or "Unnamed"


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

    searches_per_run: NonNegativeInt | None = None
    searches_per_month: NonNegativeInt | None = None
    tokens_per_run: NonNegativeInt | None = None
    tokens_per_month: NonNegativeInt | None = None


class Docket(Record):
    """One watched entity."""

    name: str
    aliases: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    industry: str = ""
    locations: tuple[str, ...] = ()
    markets: tuple[Market, ...] = ()
    collisions: tuple[str, ...] = ()
    competitors: tuple[str, ...] = ()
    engines: tuple[str, ...] = ("google_ai_mode", "google_ai_overview")
    families: tuple[Family, ...] = tuple(Family)
    probes: tuple[OwnProbe, ...] = ()
    samples: int = Field(default=1, ge=1, le=100)
    facts: tuple[Fact, ...] = ()
    cadence: Literal["daily", "weekly", "fortnightly", "monthly", "quarterly", "manual"] = "daily"
    caps: Caps = Caps()
    recipients: tuple[str, ...] = ()
    """The e-mail addresses that get this client's alerts and digest."""
    synthetic: bool = False
    """Marks a made-up company, which is then labelled as such wherever it appears."""
    _formerly: tuple[str, ...] = ()

    @property
    def formerly(self) -> tuple[str, ...]:
        """Its earlier names, from the first. The record has them, and its file does not."""
        return self._formerly

    @property
    def first_name(self) -> str:
        """Ids are made from this, so that a rename changes none."""
        return self._formerly[0] if self._formerly else self.name

    def once_called(self, names: Sequence[str]) -> Self:
        docket = self.model_copy()
        docket._formerly = tuple(names)
        return docket

    def is_audited_like(self, other: "Docket | None") -> bool:
        """Whether the two differ at most in what needs no new answers."""
        return other is not None and self._asked() == other._asked()

    def _asked(self) -> dict[str, object]:
        # A rename keeps the old name as an alias, and may make an alias the name.
        aliases = [each for each in self.aliases if each not in (self.name, *self.formerly)]
        aside = {"competitors", "recipients", "caps", "cadence"}
        return self.model_dump(exclude=aside) | {"aliases": aliases}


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
