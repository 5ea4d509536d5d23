import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from app_coqe.report import render_page

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("there is no chromium on PATH")
    assert chromium, "CI must install chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and fails the test on any script error or any request."""
    context, faults = browser.new_context(), []
    context.set_default_timeout(10_000)
    page, path = context.new_page(), tmp_path / "report.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.url.startswith((path.as_uri(), "data:")) or faults.append(r.url))

    def open_report(report, route="", **options):
        path.write_text(render_page(report, **options), "utf-8")
        page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{route}")
        return page

    yield open_report
    context.close()
    assert faults == []
