"""How DataForSEO takes its login, reports errors and bills."""

from grounds_pipeline.audit.engines.client import ProviderClient, ProviderRequest
from grounds_pipeline.audit.engines.service import Fault, Service
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.payloads import Node
from grounds_pipeline.core.records.answers import Usage
from grounds_pipeline.core.settings import Settings

DONE, QUEUED, GONE = (20000,), (20100, 40601, 40602), (40401, 40403)
_NO_ACCESS = (40100, 40104, 40207)
_NO_MONEY = (40200, 40203, 40210)
_TOO_FAST = (40202, 40209)


class DataForSeo(Service):
    name = "dataforseo"
    title = "DataForSEO"
    key_page = "https://app.dataforseo.com/api-access"
    has_models = False

    def key(self, settings: Settings) -> str:
        if token := settings.dataforseo_token:
            return token
        missing = "DATAFORSEO_PASSWORD" if settings.dataforseo_login else "DATAFORSEO_LOGIN"
        raise InputError(
            f"{missing} is not set. Get an API login and password at {self.key_page}, and put "
            "them in the environment or in .env as DATAFORSEO_LOGIN and DATAFORSEO_PASSWORD."
        )

    def is_configured(self, settings: Settings) -> bool:
        return bool(settings.dataforseo_login or settings.dataforseo_password)

    def base_url(self, settings: Settings) -> str:
        return super().base_url(settings).removesuffix("/v3") + "/v3"

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Basic {key}"}

    def search_id(self, payload: Node) -> str | None:
        return payload["tasks"][0]["id"].text or None

    def usage(self, payload: Node) -> Usage:
        """A task is billed as it is posted, and collecting it is free."""
        cost = payload["cost"].number
        return Usage(searches=int(cost != 0), cost_usd=cost)

    def list_cost(self, usage: Usage, model: str, settings: Settings) -> float | None:
        return super().list_cost(usage, "dataforseo-live", settings)

    def bill_for_fault(self, payload: Node) -> Usage:
        return self.usage(payload) if payload["cost"].number else Usage(cost_usd=0)

    def fault(self, status: int, payload: Node) -> Fault | None:
        """Most errors come with HTTP 200, in the envelope or else in its task."""
        if not payload["status_code"].integer:
            no_status = Fault(f"{self.title} sent a body with no status.", transient=True)
            return super().fault(status, payload) or no_status
        part = payload["tasks"][0] if payload["status_code"].integer in DONE else payload
        code = part["status_code"].count
        if status == 200 and code in DONE + QUEUED:
            return None
        said = " ".join(part["status_message"].text.split())[:300] or "no task."
        message = f"{self.title} reported {code}: {said}"
        if code in _NO_ACCESS or status == 401:
            return Fault(message, fatal=True, misconfigured=True)
        if code in _NO_MONEY or status == 402:
            return Fault(message, fatal=True)
        return Fault(message, transient=code in (40101, *_TOO_FAST) or code >= 50000)

    def is_refusal(self, status: int, payload: Node) -> bool:
        return super().is_refusal(status, payload) or 40000 <= task_code(payload) < 50000


DATAFORSEO = DataForSeo()


def task_code(payload: Node) -> int:
    """The task's own status, or the envelope's where there is no task."""
    return (payload["tasks"][0]["status_code"] or payload["status_code"]).count


def has_ended(payload: Node) -> bool:
    """Whether a reply holds a task's last word: its result, or why it will have none."""
    code = payload["tasks"][0]["status_code"].count
    return code > 0 and code not in QUEUED + _TOO_FAST + _NO_ACCESS + _NO_MONEY


def balance(client: ProviderClient) -> float | None:
    """In dollars. Free, so not logged."""
    reply = client.for_lookups().send(ProviderRequest(DATAFORSEO, "/appendix/user_data"))
    left = Node.of(reply.body)["tasks"][0]["result"][0]["money"]["balance"].value
    return left if isinstance(left, int | float) else None
