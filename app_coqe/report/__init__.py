"""Who beats whom, on what: extraction records as a page, a workbook or plain tables."""

from .build import Report, build_report
from .evidence import Highlighted
from .page import render_page
from .settings import Settings
from .tables import report_tables

__all__ = ["Highlighted", "Report", "Settings", "build_report", "render_page", "report_tables"]
