"""The app's pages: the reports' templates and its own, with its scripts."""

from contextvars import ContextVar
from importlib import resources

from grounds_pipeline.core.hashing import sha256
from grounds_pipeline.reports.pricewords import span_text, usd_text
from grounds_pipeline.reports.rendering import Renderer
from grounds_pipeline.stages.clients.costs import without_caps
from grounds_pipeline.web.access.visitors import STRANGER, Visitor
from grounds_pipeline.web.wording import LABELS

_STATIC = resources.files(__package__) / "static"
ASSETS = {
    "htmx.js": (_STATIC / "vendor" / "htmx-2.0.11.min.js").read_bytes(),
    "forms.js": (_STATIC / "forms.js").read_bytes(),
    "forms.css": (_STATIC / "forms.css").read_bytes(),
}
_ADDRESSES = {name: f"/static/{name}?v={sha256(body)[:8]}" for name, body in ASSETS.items()}

# Not a value of the page, which an imported macro would not see.
_VISITOR: ContextVar[Visitor] = ContextVar("visitor", default=STRANGER)

PAGES = Renderer(
    __package__,
    script=(_STATIC / "grounds.js").read_text("utf-8"),
    helpers={
        "visitor": _VISITOR.get,
        "assets": _ADDRESSES,
        "labels": LABELS,
        "usd_text": usd_text,
        "span_text": span_text,
    },
)


def render_for(visitor: Visitor, template: str, **values: object) -> str:
    """A template finds who is looking with `visitor()`."""
    before = _VISITOR.set(visitor)
    try:
        return without_caps(PAGES.render(template, **values))
    finally:
        _VISITOR.reset(before)
