"""Prices in words. It imports nothing, so that a command's `--help` stays quick."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grounds_pipeline.reports.pricelist import PriceList
    from grounds_pipeline.reports.pricing import Cost, Span
    from grounds_pipeline.reports.recheck import RecheckPrice


def span_text(span: "Span", form: str = "{:,.0f}") -> str:
    return " to ".join(dict.fromkeys(form.format(end) for end in (span.low, span.high)))


def usd_text(cost: "Cost") -> str:
    usd = span_text(cost.usd, "${:,.3f}" if 0 < cost.usd.low < 0.01 else "${:,.2f}")
    return (usd + " + unknown" * bool(cost.unpriced)).removeprefix("$0.00 + ")


def month_lines(prices: "PriceList") -> Iterator[str]:
    """What monitoring these dockets costs, and what to know about that figure."""
    watched = [price for price in prices.dockets if price.month.searches.high]
    if not watched:
        yield "No docket is audited on a schedule, so a month of monitoring costs nothing."
        yield _limit_line(prices)
        return
    clients = f"{len(watched):,} client{'s' * (len(watched) != 1)}"
    yield f"A month of monitoring {clients} costs {usd_text(prices.month_within_caps)}."
    if prices.month_within_caps.searches != prices.month.searches:
        yield f"Caps hold it there, and may skip work. In full it costs {usd_text(prices.month)}."
    elif any(p.cap is not None and p.cap < p.month.searches.high for p in watched) or (
        prices.cap is not None and prices.cap < prices.month.searches.high
    ):
        yield "Caps may hold it lower, by skipping work."
    if prices.month.unpriced:
        yield f"No price is known for: {', '.join(prices.month.unpriced)}."
    if any(price.assumed for price in watched):
        yield "Until a client's first audit, its price rests on a guess at the searches it needs."
    yield _limit_line(prices)
    if prices.outgrown:
        yield (
            "That was agreed for less work, and may be too little. To agree to this price, run "
            "`grounds monitor on`."
        )


def _limit_line(prices: "PriceList") -> str:
    searches, tokens = prices.limit.searches, prices.limit.tokens
    return (
        f"Scheduled audits stop once a month's total reaches {searches:,} searches "
        f"(${searches * prices.usd_per_search:,.2f} at SerpApi)"
        + (f" or {tokens:,} tokens." if prices.month.tokens.high else ".")
    )


def recheck_line(price: "RecheckPrice") -> str:
    from grounds_pipeline.core.text.wording import counted, engine_name, listed

    engines = listed([engine_name(engine) for engine in price.engines])
    text = (
        f"This asks {counted(len(price.questions), 'question')} about {price.entity} on {engines} "
        f"in {counted(len(price.markets), 'market')}, for {span_text(price.asks)} answers. It "
        f"stops once the claim is seen, and {price.needed} answers without it clear it. "
        f"It costs {usd_text(price.cost)}."
    )
    if price.searches_left is not None and price.searches_left < price.cost.searches.high:
        left = counted(price.searches_left, "search", "searches")
        text += f" A cap leaves {left}, which may be too few to decide."
    return text
