"""Dagster's resources. A field that is left unset follows the settings, as every key does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from grounds_pipeline.core.settings import Settings, load_settings
from grounds_pipeline.orchestration.liveness import alive
from grounds_pipeline.orchestration.options import RunOptions, RunOrigin, origin_of, permit_for
from grounds_pipeline.orchestration.work import Work
from grounds_pipeline.stages.context import open_context
from grounds_pipeline.stages.unattended import within_limit
from grounds_pipeline.watch.switch import monitoring_is_on


class StoreResource(dg.ConfigurableResource["StoreResource"]):
    """The data folder: the dockets, the record and the tables."""

    data: str | None = Field(default=None, description="Default: GROUNDS_DATA.")

    def settings(self) -> Settings:
        if self.data is None:
            return load_settings()
        return load_settings().model_copy(update={"data": Path(self.data).expanduser()})


class ProvidersResource(dg.ConfigurableResource["ProvidersResource"]):
    """The answer engines, SerpApi and the cited sites. A run can tighten a limit, not lift it."""

    read_only: bool = Field(default=False, description="Ask, search and fetch nothing.")
    concurrency: int | None = Field(default=None, ge=1, description="Calls in flight at once.")
    searches_per_run: int | None = Field(default=None, ge=0, description="A cap on searches.")
    tokens_per_run: int | None = Field(default=None, ge=0, description="A cap on model tokens.")

    def applied_to(self, settings: Settings) -> Settings:
        changes: dict[str, Any] = {"read_only": self.read_only or settings.read_only}
        for name in ("concurrency", "searches_per_run", "tokens_per_run"):
            limits = (getattr(each, name) for each in (self, settings))
            changes[name] = min((limit for limit in limits if limit is not None), default=None)
        return settings.model_copy(update=changes)


class JudgeResource(dg.ConfigurableResource["JudgeResource"]):
    """What reads the sources: the local model, or Claude."""

    judge: str | None = Field(
        default=None,
        pattern="^(local|claude)$",
        description="local or claude. Default: GROUNDS_JUDGE.",
    )
    claude_model: str | None = Field(default=None, description="Default: GROUNDS_CLAUDE_MODEL.")

    def applied_to(self, settings: Settings) -> Settings:
        return settings.model_copy(update=self.model_dump(exclude_none=True))


class WorkResource(RunOptions, dg.ConfigurableResource[Work]):
    """One run's options, with the store, the providers and the judge that it uses."""

    store: dg.ResourceDependency[StoreResource]
    providers: dg.ResourceDependency[ProvidersResource]
    judge: dg.ResourceDependency[JudgeResource]

    @contextmanager
    def yield_for_execution(self, init: dg.InitResourceContext) -> Iterator[Work]:
        options = RunOptions(**{name: getattr(self, name) for name in RunOptions.model_fields})
        run = init.run
        assert run is not None
        settings = self.judge.applied_to(self.providers.applied_to(self.store.settings()))
        audit_id = options.audit_id or run.root_run_id or run.run_id
        with (
            alive(load_settings(), run.run_id),
            open_context(settings, audit_id=audit_id) as context,
        ):
            monitoring = monitoring_is_on(context.store)
            context.permit = permit_for(origin_of(run), options, monitoring=monitoring)
            if origin_of(run) is RunOrigin.AUTOMATION:
                context.settings = within_limit(context)
            work = Work(context, options)
            with work.leases:
                yield work


def resources() -> dict[str, Any]:
    # At launch, or `work` would see their defaults and not what the launchpad was given.
    parts: dict[str, Any] = {
        "store": StoreResource.configure_at_launch(),
        "providers": ProvidersResource.configure_at_launch(),
        "judge": JudgeResource.configure_at_launch(),
    }
    return parts | {"work": WorkResource(**parts)}
