import click

from grounds_pipeline.cli.output import progress, say
from grounds_pipeline.cli.prices import priced_today
from grounds_pipeline.reports.pricewords import month_lines


@click.command("monitor")
@click.argument(
    "action", type=click.Choice(["on", "off", "status"], case_sensitive=False), default="status"
)
def command(action: str) -> None:
    """Let schedules and sensors spend money, or stop them.

    They run inside Dagster's daemon, which `grounds ui` or `grounds daemon` starts. Turning it
    on agrees to a monthly limit, which it prints, and holds for this data folder and no copy of it.
    """
    from grounds_pipeline.audit.dockets.files import scan_dockets
    from grounds_pipeline.core.settings import load_settings
    from grounds_pipeline.storage.store import open_store
    from grounds_pipeline.watch import switch

    settings = load_settings()
    dockets, faults = scan_dockets(settings.data / "dockets") if action != "off" else ([], [])
    # Priced first, so that a mistake in the questions stops the command before it switches on.
    allowance = priced_today(settings, dockets).allowance if action == "on" else None
    with open_store(settings) as store:
        if allowance:
            switch.turn_on(store, allowance)
        elif action == "off":
            switch.turn_off(store)
        is_on, is_paused = switch.monitoring_is_on(store), switch.monitoring_is_paused(store)
    if not is_on:
        off = "Monitoring is off: no schedule or sensor spends anything."
        say(switch.PAUSED if is_paused else off)
        return
    say("Monitoring is on: dockets are audited at their cadence while the daemon is running.")
    if settings.read_only:
        progress("GROUNDS_READ_ONLY is set, so nothing will be bought.")
        return
    say("\n".join(month_lines(priced_today(settings, dockets))))
    for fault in faults:
        progress(f"Not in the price, and not audited until it is corrected: {fault}")
    if not (settings.alert_urls or settings.smtp_url):
        progress("With no alert URL or mail server, alerts wait in `grounds alerts list`.")
