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


def render_page(report: Report, title: str = "", max_evidence: int = MAX_EVIDENCE) -> str:
    data = page_data(report, max_evidence) | {"title": title}
    script = "\n".join((ASSETS / f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS)
    templates = Environment(loader=FileSystemLoader(ASSETS), autoescape=True)
    page = templates.get_template("page.html").render(
        # With no "<" in the data, no review can end the element that holds it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode(errors="replace").decode()  # JSON input may hold half of a surrogate pair
