"""Writes the report as one HTML file that needs nothing else."""

import base64
import hashlib
import json

from jinja2 import Environment, FileSystemLoader

from .build import Report
from .page_data import ASSETS, page_data

# They share one scope. The last one starts the page.
SCRIPTS = (
    "data", "address", "parts", "search", "corrections", "count", "findings", "shown", "saving",
    "evidence", "panel", "grid", "timeline", "headlines", "overview", "profile", "compare",
    "sections", "names", "method", "filters", "app",
)  # fmt: skip
MAX_EVIDENCE = 100_000
_DATA_PLACE = "\0"
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def render_page(report: Report, title: str = "", max_evidence: int = MAX_EVIDENCE) -> str:
    return page_bytes(report, title, max_evidence).decode()


def page_bytes(report: Report, title: str = "", max_evidence: int = MAX_EVIDENCE) -> bytes:
    """The entries are encoded one by one: in a string, one emoji makes all four times as large."""
    data = page_data(report, max_evidence) | {"title": title}
    entries = b",".join(map(_json, data.pop("entries")))
    script = "\n".join((ASSETS / f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS)
    templates = Environment(loader=FileSystemLoader(ASSETS), autoescape=True)
    page = templates.get_template("page.html").render(
        data=_DATA_PLACE,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    before, after = page.encode().split(_DATA_PLACE.encode())
    return b"".join([before, b'{"entries":[', entries, b"],", _json(data)[1:], after])


def _json(value: object) -> bytes:
    # With no "<" in the data, no review can end the element that holds it.
    text = _ENCODER.encode(value).replace("<", "\\u003c")
    return text.encode(errors="replace")  # JSON input may hold half of a surrogate pair
