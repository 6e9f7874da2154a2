"""How SerpApi takes its key, reports errors and bills."""

from dataclasses import replace

from grounds_pipeline.audit.engines.service import Fault, Service, error_in
from grounds_pipeline.core.payloads import Node
from grounds_pipeline.core.records.answers import Usage
from grounds_pipeline.core.settings import Settings


class SerpApi(Service):
    name = "serpapi"
    title = "SerpApi"
    key_page = "https://serpapi.com/manage-api-key"
    has_models = False

    def headers(self, key: str) -> dict[str, str]:
        return {}

    def key_parameters(self, key: str) -> dict[str, str]:
        return {"api_key": key}

    def search_id(self, payload: Node) -> str | None:
        return payload["search_metadata"]["id"].text or None

    def usage(self, payload: Node) -> Usage:
        return Usage(searches=1)

    def bill(self, payload: Node, settings: Settings) -> Usage:
        return Usage(searches=1, cost_usd=settings.usd_per_search)

    def list_cost(self, usage: Usage, model: str, settings: Settings) -> float:
        return usage.searches * settings.usd_per_search

    def fault(self, status: int, payload: Node) -> Fault | None:
        fault = super().fault(status, payload) or self._fault_within(payload)
        if fault and not fault.fatal and "throttled" in error_in(payload):
            return replace(fault, throttled=True)
        return fault

    def _fault_within(self, payload: Node) -> Fault | None:
        state = payload["search_metadata"]["status"].text[:40]
        if state not in ("", "Success"):
            said = error_in(payload) or f"its status is {state}."
            return Fault(f"SerpApi's search did not succeed: {said}", transient=True)
        if payload["error"] and not state and not found_nothing(payload):
            fatal = "run out of searches" in error_in(payload)
            return Fault(f"SerpApi reported: {error_in(payload)}", fatal=fatal)
        return None


SERPAPI = SerpApi()


def succeeded(payload: Node) -> bool:
    """Only a search that says it succeeded can show that something was absent."""
    status = payload["search_metadata"]["status"].text
    return status == "Success" and (not payload["error"] or found_nothing(payload))


def found_nothing(payload: Node) -> bool:
    return "returned any results" in payload["error"].text
