"""The bounds on what runs with nobody there, and the alerts that say when they stop it."""

from collections.abc import Iterator

from grounds_pipeline.core.records.alerts import Alert
from grounds_pipeline.core.records.spend import Accounts, Allowance
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.core.weeks import week_of
from grounds_pipeline.stages.context import Context
from grounds_pipeline.watch.alerts.health import NO_CLEARANCE, health_alert
from grounds_pipeline.watch.switch import monitoring_is_on, monthly_limit, place_of, switch_of

# Not all of it: a call is refused once its highest case no longer fits.
_SHARES = {0.98: "are used up", 0.8: "are running out"}


def within_limit(context: Context) -> Settings:
    """The settings of an unattended run."""
    caps = {f"{unit}_per_month": most for unit, most in _limit(context)}
    return context.settings.model_copy(update=caps)


def limit_alerts(context: Context) -> Iterator[Alert]:
    """Once a month for each limit, as it nears and as it is reached."""
    if not monitoring_is_on(context.store):
        return
    month = Accounts.of("", "", context.clock()).month
    spent = context.store.budget.spent(month)
    for unit, most in _limit(context):
        used = getattr(spent, unit)
        if state := next((s for share, s in _SHARES.items() if used >= share * most > 0), ""):
            yield health_alert(
                f"limit {month} {unit} {most} {state}",
                f"this month's {unit} {state}",
                f"{used:,} are spent, and scheduled audits stop at {most:,}.",
                f"GROUNDS_{unit.upper()}_PER_MONTH sets that limit. Where it is not set, "
                "`grounds monitor on` agrees to the price of today's clients.",
                NO_CLEARANCE,
            )


def moved_alert(context: Context) -> Alert:
    """All that a copy sends, since it may be a folder that was moved and should be watching."""
    folder, switch = context.store.folder, switch_of(context.store)
    when = week_of(context.clock().date()) if switch.on else "once"
    return health_alert(
        f"moved {place_of(folder)[0]} {when}",
        "monitoring is paused" if switch.on else "alerts are held back",
        f"The data folder {folder.root} was copied, moved or restored, so its daemon audits "
        "nothing and sends no other alert.",
        "If it is the one to watch from, run `grounds monitor on` there. If it is a copy, stop "
        "its daemon.",
    )


def _limit(context: Context) -> Allowance:
    allowance = switch_of(context.store).allowance
    return monthly_limit(context.settings, context.dockets.current, allowance)
