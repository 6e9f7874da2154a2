"""The switch for scheduled audits, the program that runs them, and the overall budget."""

from starlette.requests import Request
from starlette.responses import Response

from grounds_pipeline.orchestration.scheduler import (
    scheduler_status,
    start_scheduler,
    stop_scheduler,
)
from grounds_pipeline.reports.pricelist import PriceList, price_list
from grounds_pipeline.reports.pricewords import month_lines
from grounds_pipeline.watch.switch import monitoring_is_on, monitoring_is_paused, turn_off, turn_on
from grounds_pipeline.web.bodies import PostedForm
from grounds_pipeline.web.site import Site, site_of
from grounds_pipeline.web.views.docket_form import budget_lines, searches_for
from grounds_pipeline.web.wording import in_plain_words


def page(request: Request) -> Response:
    site = site_of(request)
    settings, is_on = site.settings, monitoring_is_on(site.store)
    prices = _prices(site)
    status = scheduler_status(settings) if is_on else None
    return site.page(
        "schedule.html",
        run=status,
        message=site.advise(status.message) if status else "",
        paused=monitoring_is_paused(site.store),
        outgrown=prices.outgrown,
        prices=prices.dockets,
        cost=list(map(in_plain_words, month_lines(prices))),
        budget="".join(budget_lines(settings.searches_per_month, settings.usd_per_search)),
    )


def switch(request: Request, form: PostedForm) -> Response:
    site, on = site_of(request), form.text("do") == "on"
    if on:
        turn_on(site.store, _prices(site).allowance)
        start_scheduler(site.settings)
    else:
        turn_off(site.store)
        stop_scheduler(site.settings)
    return site.go("/schedule", f"Scheduled audits are turned {'on' if on else 'off'}.")


def set_budget(request: Request, form: PostedForm) -> Response:
    site = site_of(request)
    cap = searches_for(form.text("budget"), site.settings.usd_per_search)
    site.save_settings({"searches_per_month": None if cap is None else str(cap)})
    said = "The agreed limit applies." if cap is None else f"It buys {cap:,} searches a month."
    return site.go("/schedule", f"Saved. {said}")


def _prices(site: Site) -> PriceList:
    with site.context() as context:
        return price_list(site.settings, context.dockets.current, context.clock().date())
