"""Near a cap, questions go in rounds, each leaving room for the evidence on what it brings."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from grounds_pipeline.audit.capture.observations import latest_captures
from grounds_pipeline.audit.capture.plan import observation_id, urgency
from grounds_pipeline.audit.capture.spending import Spending, held_for, limits_of
from grounds_pipeline.audit.engines.registry import ENGINES
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.events import Request
from grounds_pipeline.core.records.spend import Accounts, Amount

SHARE = 0.25
"""Of what is left of a cap, the most that one round's questions may take."""

_Cap = tuple[str, str]
"""An account and a unit."""


def rounds_of(
    plan: Sequence[Request],
    dockets: Mapping[str, Docket],
    spending: Spending,
    between: Callable[[], None],
) -> Iterator[list[Request]]:
    """At least one. Each is sized by what the one before, and then `between`, have left."""
    caps = {name: _caps_on(docket, spending) for name, docket in dockets.items()}
    sizes = {cap: size for own in caps.values() for cap, size in own.items()}
    made = latest_captures(spending.store.events.find("capture", keys=map(observation_id, plan)))
    settled = {key for key, attempt in made.items() if attempt.settled}
    waiting, before, share = sorted(plan, key=urgency), None, SHARE
    while True:
        spent = {account: spending.store.budget.spent(account) for account, _ in sizes}
        left = {cap: size - getattr(spent[cap[0]], cap[1]) for cap, size in sizes.items()}
        # Calls that fail for free must not be tried one round at a time to the end.
        share, before = 2 * share if left == before else SHARE, left
        now, later, planned = list[Request](), list[Request](), Counter[_Cap]()
        for request in waiting:
            engine = ENGINES[request.engine]
            held = held_for(engine.service, engine.searches_per_ask)
            needs = {c: n for c in caps[request.probe.entity] if (n := getattr(held, c[1]))}
            if observation_id(request) in settled or any(n > left[c] for c, n in needs.items()):
                needs = {}  # It will not be bought.
            fits = all(
                not planned[c] or planned[c] + n <= share * left[c] for c, n in needs.items()
            )
            (now if fits else later).append(request)
            planned.update(needs)
        yield now
        if not (waiting := later):
            return
        between()


def _caps_on(docket: Docket, spending: Spending) -> dict[_Cap, int]:
    accounts = Accounts.of(spending.audit_id, docket.name, spending.clock())
    return {
        (account, unit): size
        for account, limit in limits_of(spending.settings, accounts, docket.caps).items()
        for unit, size in zip(Amount._fields, limit, strict=True)
        if size is not None
    }
