"""The two jobs of an audit."""

import dagster as dg

from grounds_pipeline.orchestration import date_assets, market_assets

audit_market = dg.define_asset_job(
    "audit_market",
    dg.AssetSelection.groups(market_assets.GROUP),
    description="One market on one date, from questions to scores. Today's may buy searches.",
)

conclude = dg.define_asset_job(
    "conclude",
    dg.AssetSelection.groups(date_assets.GROUP),
    description="Divergence, findings, review, spend and alerts, over every market of a date.",
)
