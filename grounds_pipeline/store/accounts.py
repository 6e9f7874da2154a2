"""Running totals of searches and tokens, and the holds that keep parallel runs under a cap."""

import datetime as dt
from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from grounds_pipeline.records.answers import Receipt
from grounds_pipeline.store.ledger import Ledger, ticks, totals

_HOUR = 3600.0


class Amount(NamedTuple):
    searches: int = 0
    tokens: int = 0


class Limit(NamedTuple):
    searches: int | None = None
    tokens: int | None = None


class Accounts(NamedTuple):
    """The four totals that one call counts toward."""

    run: str
    month: str
    docket_run: str
    docket_month: str

    @classmethod
    def of(cls, audit_id: str, entity: str, when: dt.date) -> "Accounts":
        run, month = f"run {audit_id}", f"month {when:%Y-%m}"
        return cls(run, month, f"{run} of {entity}", f"{month} of {entity}")


def billed(receipt: Receipt) -> Amount:
    usage = receipt.usage
    return Amount(usage.searches, usage.input_tokens + usage.output_tokens)


def charge(connection: sa.Connection, account: str, amount: Amount) -> None:
    added = connection.execute(
        totals.update()
        .where(totals.c.account == account)
        .values(
            searches=totals.c.searches + amount.searches, tokens=totals.c.tokens + amount.tokens
        )
    )
    if not added.rowcount:
        connection.execute(totals.insert().values(account=account, **amount._asdict()))


class Purse:
    """A hold that a killed run leaves behind stays counted, as its call was probably billed."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def spent(self, account: str) -> Amount:
        with self._ledger.reading() as connection:
            return _total(connection, account)

    def hold(self, limits: Mapping[str, Limit], amount: Amount) -> tuple[str, str, int] | None:
        """Hold `amount` in each account, or give the account, unit and cap that forbid it."""
        with self._ledger.writing() as connection:
            for account, limit in limits.items():
                used = _total(connection, account)
                for unit, cap, had, more in zip(Amount._fields, limit, used, amount, strict=True):
                    if cap is not None and more and had + more > cap:
                        return account, unit, cap
            for account in limits:
                charge(connection, account, amount)
        return None

    def release(self, limits: Mapping[str, Limit], amount: Amount) -> None:
        with self._ledger.writing() as connection:
            for account in limits:
                charge(connection, account, Amount(-amount.searches, -amount.tokens))

    def take_turn(self, searches: int, per_hour: int, now: float) -> float:
        """Count searches toward the hourly limit and give 0, or give the seconds to wait."""
        with self._ledger.writing() as connection:
            connection.execute(ticks.delete().where(ticks.c.at <= now - _HOUR))
            window = sa.select(sa.func.count(), sa.func.min(ticks.c.at))
            count, oldest = connection.execute(window).one()
            if count and count + searches > per_hour:
                return float(oldest) + _HOUR - now
            connection.execute(ticks.insert(), [{"at": now}] * searches)
        return 0.0


def _total(connection: sa.Connection, account: str) -> Amount:
    query = sa.select(totals.c.searches, totals.c.tokens).where(totals.c.account == account)
    return Amount(*(connection.execute(query).first() or ()))
