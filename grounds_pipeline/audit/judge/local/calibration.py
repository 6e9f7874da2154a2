"""The judge's fitted numbers. `benchmarks/judge_fit.py` reproduces the file that ships."""

from functools import cache
from pathlib import Path
from typing import Self

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.base import Record
from grounds_pipeline.core.textfiles import read_text

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")
RATES_FILE = CALIBRATION_FILE.with_name("error_rates.json")
METHOD_VERSION = 5
"""Raise it with any change to the code that can change a judgement."""


class Thresholds(Record):
    """Between the two, the judge is unsure."""

    accuse_below: float = Field(ge=0, le=1)
    accept_from: float = Field(ge=0, le=1)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.accuse_below > self.accept_from:
            raise ValueError("accuse_below is above accept_from")
        return self


class Scale(Record):
    """The line from one model's signals to log-odds at even prior odds, and where to cut."""

    slopes: tuple[float, ...]
    """For the raw score, and then for as many of `Look.signals` as are used."""
    offset: float
    thresholds: Thresholds


class Rate(Record):
    """A measured share of `n` claims, with its 95% interval."""

    n: int
    value: float
    low: float
    high: float


class ErrorRates(Record):
    """On claims that people had labelled, and that the judge was not fitted to."""

    measured_on: str
    supported_accused: Rate
    """The false-accusation rate."""
    unsupported_accused: Rate
    unsupported_accepted: Rate


class Calibration(Record):
    version: str
    """Changes whenever a score can."""
    english: Scale
    multilingual: Scale


class FittedThresholds(Thresholds):
    """What `grounds eval --fit` writes."""

    version: str
    """The `scoring_version` whose scores they were fitted to."""


@cache
def shipped_calibration() -> Calibration:
    return Calibration.model_validate_json(CALIBRATION_FILE.read_bytes())


def scoring_version() -> str:
    return f"{METHOD_VERSION}-{shipped_calibration().version}"


@cache
def error_rates() -> dict[str, list[ErrorRates]]:
    """By language, for the judge with its own thresholds. In any other it never accuses."""
    return TypeAdapter(dict[str, list[ErrorRates]]).validate_json(RATES_FILE.read_bytes())


def read_thresholds(path: Path) -> Thresholds:
    again = "Write it again with `grounds eval FILE --fit OUT`, or unset GROUNDS_JUDGE_THRESHOLDS."
    try:
        fitted = FittedThresholds.model_validate_json(read_text(path))
    except ValidationError as error:
        fault = error.errors()[0]
        why = " ".join([*map(str, fault["loc"]), fault["msg"]])
        raise InputError(f"{path}: is not a file of thresholds ({why}). {again}") from None
    if fitted.version != scoring_version():
        raise InputError(f"{path}: was fitted to another version of the judge. {again}")
    return fitted
