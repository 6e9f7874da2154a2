"""Settings, from the environment or a `.env` file in the working folder."""

import base64
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_core import PydanticUseDefault
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from grounds_pipeline.core.envfile import read_env_file, write_env_file
from grounds_pipeline.core.errors import InputError

_ENV_FILE = Path(".env")
_SAVING = threading.Lock()


class _EnvFile(EnvSettingsSource):
    def _load_env_vars(self) -> Mapping[str, str]:
        names = {variable_name(field) for field in self.settings_cls.model_fields}
        return {name.lower(): value for name, value in read_env_file(_ENV_FILE, names).items()}


DEMO_MARKER = "SYNTHETIC"
"""The file that marks the demo's data folder."""
# Looking at the demo must not touch a real database, queue, alert channel or paid judge.
_KEPT_FROM_THE_DEMO = {
    "postgres_url": None,
    "redis_url": None,
    "alert_urls": None,
    "smtp_url": None,
    "timestamp_url": None,
    "judge": "local",
}


class Settings(BaseSettings):
    """A field is set by `GROUNDS_` plus its name, or by its alias where it has one."""

    model_config = SettingsConfigDict(
        env_prefix="GROUNDS_",
        hide_input_in_errors=True,
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        validate_by_name=True,
        use_attribute_docstrings=True,
    )

    data: Path = Path("data")
    """The data folder."""
    read_only: bool = False
    """Forbids every new search and page fetch."""
    postgres_url: SecretStr | None = None
    """Keeps Dagster's state and the ledger in PostgreSQL."""
    web_token: SecretStr | None = None
    """Admits whoever gives it to `grounds serve`, as an admin. Once set, everyone must sign in."""
    redis_url: SecretStr | None = None
    """Sends the daemon's runs to `grounds worker` processes, through Celery. Needs PostgreSQL."""
    parallel_runs: int = Field(2, ge=1, le=256)
    """Runs that the daemon keeps going at once. With workers, set it to their number."""
    allow_hosts: str = ""
    """Comma-separated private hosts that the page fetcher may reach."""
    proxy_url: SecretStr | None = None
    """An HTTP proxy through which pages are fetched, such as `http://proxy.office.example:3128`."""
    wayback: bool = True
    """Asks the Wayback Machine for its copy of a cited public page that is gone or failing."""
    wayback_url: str = "https://web.archive.org"
    """Where the Wayback Machine is."""
    render_scripts: Literal["on", "off", "unsandboxed"] = "on"
    """Reads script-only pages in Chromium, where it and the `browser` extra are installed."""
    courtlistener_api_key: SecretStr | None = Field(
        None, validation_alias="COURTLISTENER_API_TOKEN"
    )
    """Looks for US federal court cases behind a claim of a lawsuit or a bankruptcy."""
    courtlistener_base_url: str = Field(
        "https://www.courtlistener.com", validation_alias="COURTLISTENER_BASE_URL"
    )
    """Where CourtListener is."""
    concurrency: int = Field(8, ge=1, le=256)
    """HTTP calls in flight at once, in one run."""
    timeout_seconds: float = Field(90, gt=0)
    """How long one call to a provider may take."""
    attempts: int = Field(3, ge=1, le=10)
    """How many times a call to a provider is tried before it counts as failed."""
    retry_wait_seconds: float = Field(0.25, ge=0)
    """The wait before the first retry. It doubles each time, unless the provider names a wait."""

    serpapi_api_key: SecretStr | None = Field(None, validation_alias="SERPAPI_API_KEY")
    """The key for Google AI Mode, AI Overviews, Bing Copilot and corroboration searches."""
    serpapi_base_url: str = Field("https://serpapi.com", validation_alias="SERPAPI_BASE_URL")
    """Where SerpApi is."""
    searches_per_hour: int | None = Field(None, ge=1)
    """A limit below your SerpApi plan's hourly one, held across all runs and workers."""
    searches_per_run: int | None = Field(None, ge=0)
    """The most searches that one audit may buy, over all its dockets."""
    searches_per_month: int | None = Field(None, ge=0)
    """The most searches in a calendar month (UTC), over all dockets."""
    tokens_per_run: int | None = Field(None, ge=0)
    """The most model tokens, in and out, that one audit may use."""
    tokens_per_month: int | None = Field(None, ge=0)
    """The most model tokens in a calendar month (UTC)."""
    usd_per_search: float = Field(0.015, ge=0)
    """What one SerpApi search costs on your plan."""
    redeposition_samples: int = Field(7, ge=1, le=100)
    """The most samples of one question, engine and market in a day. 1 turns re-deposition off."""
    redeposition_per_day: int = Field(200, ge=0)
    """The most extra samples that re-deposition may take for one docket in a day."""
    quiet_samples: int = Field(20, ge=1)
    """The fewest valid samples without a finding before it counts as not seen lately."""

    alert_urls: SecretStr | None = None
    """Where alerts go: apprise URLs, separated by commas or spaces."""
    smtp_url: SecretStr | None = None
    """The mail server for dockets' `recipients`: `smtp://USER:PASSWORD@HOST:587` or `smtps://…`."""
    mail_from: str | None = None
    """The address that such mail comes from."""
    operator_email: str | None = Field(None, pattern=r"^[\w.+'=-]+@[\w.-]+$")
    """Gets health alerts and your digest by mail. With no alert URL, the sender does by default."""
    public_url: str | None = Field(None, pattern=r"^https?://[^\s?#@]+$")
    """Where readers reach `grounds serve`, for the links in alerts and digests."""
    agency_name: str | None = Field(None, max_length=200)
    """Who the PDF and the mail say that they are from."""
    agency_logo: Path | None = None
    """A PNG, JPEG or SVG file for the PDF's cover."""
    timestamp_url: SecretStr | None = None
    """An RFC 3161 authority that stamps the record's head. It is sent one hash at a time."""
    link_recheck_days: int = Field(30, ge=1, le=3650)
    """How long after it was cited a link is checked again."""

    dataforseo_login: str | None = Field(None, validation_alias="DATAFORSEO_LOGIN")
    """The API login for the `chatgpt` and `gemini_app` engines."""
    dataforseo_password: SecretStr | None = Field(None, validation_alias="DATAFORSEO_PASSWORD")
    """Its API password, which is not the dashboard's."""
    dataforseo_base_url: str = Field(
        "https://api.dataforseo.com", validation_alias="DATAFORSEO_BASE_URL"
    )
    """Where DataForSEO's API is."""
    queue_wait_minutes: float = Field(50, ge=0, le=720)
    """How long a scheduled run waits for all that it left in DataForSEO's queue."""

    openai_api_key: SecretStr | None = Field(None, validation_alias="OPENAI_API_KEY")
    """The key for OpenAI web search."""
    openai_base_url: str = Field("https://api.openai.com/v1", validation_alias="OPENAI_BASE_URL")
    """Where OpenAI's API is, with its `/v1`."""
    openai_model: str = "gpt-5.6-sol"
    """The model that the `openai` engine asks."""

    perplexity_api_key: SecretStr | None = Field(None, validation_alias="PERPLEXITY_API_KEY")
    """The key for Perplexity's Agent API."""
    perplexity_base_url: str = Field(
        "https://api.perplexity.ai", validation_alias="PERPLEXITY_BASE_URL"
    )
    """Where Perplexity's API is."""
    perplexity_model: str = "fast"
    """What the `perplexity` engine asks: an effort level, or a model such as `perplexity/sonar`."""

    xai_api_key: SecretStr | None = Field(None, validation_alias="XAI_API_KEY")
    """The key for Grok."""
    xai_base_url: str = Field("https://api.x.ai/v1", validation_alias="XAI_BASE_URL")
    """Where xAI's API is, with its `/v1`."""
    grok_model: str = "grok-4.3"
    """The model that the `grok` engine asks."""

    enable_gemini: bool = False
    """Allows live Gemini calls. Read Google's terms for grounded results first."""
    gemini_api_key: SecretStr | None = Field(None, validation_alias="GEMINI_API_KEY")
    """The key for both Gemini engines."""
    gemini_base_url: str = Field(
        "https://generativelanguage.googleapis.com", validation_alias="GOOGLE_GEMINI_BASE_URL"
    )
    """Where Gemini's API is."""
    gemini_model: str = "gemini-3.8-flash"
    """The model that both Gemini engines ask."""

    claude_search_model: str = "claude-sonnet-5-5"
    """The model that the `claude` engine asks. The judge has a setting of its own."""
    anthropic_api_key: SecretStr | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    """The key for the Claude judge and Claude web search."""
    anthropic_base_url: str | None = Field(None, validation_alias="ANTHROPIC_BASE_URL")
    """Where Anthropic's API is, if not at its usual address."""
    anthropic_workspace_id: str | None = Field(
        None, validation_alias="ANTHROPIC_WORKSPACE_ID", pattern=r"^[A-Za-z0-9_-]+$"
    )
    """The workspace to bill. A key that belongs to a whole organisation needs it."""
    judge: Literal["local", "claude"] | None = None
    """Which judge to use. Unset: `claude` when `ANTHROPIC_API_KEY` is set, else `local`."""
    claude_model: str = "claude-sonnet-5-5"
    """The model that splits answers, judges claims and argues against defects."""
    claude_usd_per_million_input: float | None = Field(None, ge=0)
    """That model's price for input tokens, where Grounds does not know it or yours differs."""
    claude_usd_per_million_output: float | None = Field(None, ge=0)
    """That model's price for output tokens."""
    model_folder: Path | None = None
    """A folder that holds the local judge's model, for a machine with no network."""
    judge_thresholds: Path | None = None
    """A file from `grounds eval --fit`, whose thresholds replace the local judge's own."""

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, _EnvFile(settings_cls)

    @field_validator("*", mode="before")
    @classmethod
    def _as_meant(cls, value: object, info: ValidationInfo) -> object:
        """Without the spaces and quotes that pasting adds, and a choice in any letter case."""
        if not isinstance(value, str) or not value:
            return value
        text = value.strip().strip("\"'“”‘’\u200b").strip()
        if not text:
            raise PydanticUseDefault
        kind = cls.model_fields[info.field_name or ""].annotation
        kinds = (kind, *get_args(kind))
        if Path in kinds:
            return Path(text).expanduser()
        return text.lower() if Literal in map(get_origin, kinds) else text

    @property
    def uses_claude(self) -> bool:
        return self.judge == "claude" or (self.judge is None and bool(self.anthropic_api_key))

    @property
    def allowed_hosts(self) -> frozenset[str]:
        return frozenset(filter(None, map(str.strip, self.allow_hosts.lower().split(","))))

    @property
    def dataforseo_token(self) -> str:
        """The login and password as they are sent. Empty unless both are set."""
        if not (self.dataforseo_login and self.dataforseo_password):
            return ""
        pair = f"{self.dataforseo_login}:{self.dataforseo_password.get_secret_value()}"
        return base64.b64encode(pair.encode(errors="replace")).decode()

    def secrets(self) -> list[str]:
        """Every secret value, for scrubbing from whatever is stored or shown."""
        kept = [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]
        return [*kept, self.dataforseo_token] if self.dataforseo_token else kept


def variable_name(field: str) -> str:
    """The environment variable that sets a field."""
    known = Settings.model_fields.get(field)
    if known is None:
        return field.upper()
    return str(known.validation_alias or f"GROUNDS_{field}").upper()


def is_in_environment(field: str) -> bool:
    """The environment wins over `.env`, so such a setting cannot be saved."""
    return any(k.upper() == variable_name(field) and v.strip() for k, v in os.environ.items())


def with_entered(settings: Settings, values: Mapping[str, str | None]) -> Settings:
    """With fields as a person typed them, and None for the default."""
    if fixed := next(filter(is_in_environment, values), None):
        raise InputError(
            f"{variable_name(fixed)} is set outside Grounds, by whoever started it, and can be "
            "changed only there."
        )
    given = {field: Settings.model_fields[field].default for field in values}
    entered = _validated(given | {field: text for field, text in values.items() if text})
    return settings.model_copy(update={field: getattr(entered, field) for field in values})


def save_settings(settings: Settings, values: Mapping[str, str | None]) -> Settings:
    """Keeps `with_entered` in `.env`, where every later command finds it."""
    changed = with_entered(settings, values)
    with _SAVING:
        write_env_file(_ENV_FILE, {variable_name(field): text for field, text in values.items()})
    return changed


def _validated(given: Mapping[str, Any]) -> Settings:
    try:
        return Settings(**given)
    except ValidationError as error:
        faults = (f"{variable_name(str(e['loc'][0]))}: {e['msg']}" for e in error.errors())
        raise InputError("\n".join(faults)) from None


def load_settings() -> Settings:
    settings = _validated({})
    if (settings.data / DEMO_MARKER).exists():
        return settings.model_copy(update=_KEPT_FROM_THE_DEMO)
    return settings
