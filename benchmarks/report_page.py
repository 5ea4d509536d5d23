"""How fast the report's page opens and answers, and the picture of it that the docs show.

    python benchmarks/report_page.py speed
    python benchmarks/report_page.py screenshot

Both need the dev extra and a `chromium` on PATH.
"""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import typer
from playwright.sync_api import Page, sync_playwright

from app_coqe.report import Settings, build_report, render_page

ROOT = Path(__file__).resolve().parents[1]
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
BRANDS = ["Lumora", "Veltro", "Norvik", "Orbix", "Tessel", "Quanta"]
NAMES = [f"{brand} {brand[0]}{number}" for number, brand in product(range(10, 50), BRANDS)]
REVIEWED = 40
ASPECTS = [
    *("battery", "screen", "price", "zoom", "weight", "video", "autofocus", "flash", "menu"),
    *("grip", "strap", "speed", "colour", "sound", "design", "service", "lid", "hinge", "app"),
]
# Sets a control or clicks it, and waits until the page's content is replaced and painted.
ANSWER = """([selector, value]) => new Promise((done) => {
    const control = document.querySelector(selector);
    const painted = () => requestAnimationFrame(() => setTimeout(done));
    new MutationObserver((_, observer) => (observer.disconnect(), painted()))
        .observe(document.body, { childList: true, subtree: true });
    if (value === null) return control.click();
    control.value = value;
    control.dispatchEvent(new Event("input"));
})"""
OPEN = "Open the page"
ACTIONS = {
    "Tick a rating": ("[aria-label=rating] label:last-child input", None),
    "Set a first date, which leaves 97%": ("[type=date]", "2024-02-01"),
    "Raise the least score, which leaves all": ("[type=range]", "0.05"),
    "Search a word that all sentences have": ("[type=search]", "than"),
    "Search a phrase": ("[type=search]", '"better battery"'),
    "Open a cell": (".cell", None),
    "Open a product": (".grid tbody a", None),
}
app = typer.Typer(help=__doc__, add_completion=False)


@contextmanager
def _browser_page(**options: Any) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser.new_page(**options)


def _records(count: int) -> Iterator[dict[str, Any]]:
    """Made-up reviews with one comparison each. A few names and aspects take most of them."""
    chance = random.Random(0)

    def popular(choices: list[str]) -> str:
        return chance.choices(choices, [1 / rank for rank in range(1, len(choices) + 1)])[0]

    for row in range(count):
        owned, aspect = popular(NAMES[:REVIEWED]), popular(ASPECTS)
        rival = popular([name for name in NAMES if name != owned])
        merit = random.Random(owned + aspect).random() - random.Random(rival + aspect).random()
        opinion = "better" if chance.random() < 0.75 + merit / 3 else "worse"
        text = f"After {row} shots I can say that it has a {opinion} {aspect} than the {rival}."
        words = {"subject": "it", "object": rival, "aspect": aspect, "opinion": opinion}
        starts = {role: text.index(f" {word}") + 1 for role, word in words.items()}
        spans = {
            role: {"text": word, "start": starts[role], "end": starts[role] + len(word)}
            for role, word in words.items()
        }
        day = date(2024, 1, 1) + timedelta(chance.randrange(1000))
        yield {
            "row": row,
            "text": text,
            "meta": {"product": owned, "rating": chance.randint(1, 5), "date": day.isoformat()},
            "quintuples": [spans | {"preference": opinion, "score": chance.uniform(0.6, 1)}],
        }


def _timed(page: Page, step: Callable[[], Any]) -> tuple[float, float]:
    """Seconds on the clock, and of processor time, which other programs' load does not add to."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    start = time.perf_counter()
    step()
    waited = time.perf_counter() - start
    metrics = {
        one["name"]: one["value"] for one in session.send("Performance.getMetrics")["metrics"]
    }
    session.detach()
    return waited, metrics["TaskDuration"]


def _open(page: Page, path: Path) -> None:
    page.goto(path.as_uri())
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


@app.command()
def speed(comparisons: int = 100_000, repeats: int = 5) -> None:
    """Print median seconds. Each action is the first after opening the page, so nothing is warm."""
    with tempfile.TemporaryDirectory() as folder, _browser_page() as page:
        path = Path(folder, "report.html")
        report = build_report(_records(comparisons), Settings(filters=["rating", "date"]))
        path.write_text(render_page(report), "utf-8")
        paired = sum(bool(entry.rival) for entry in report.entries)
        print(f"{paired:,} head-to-head comparisons, {path.stat().st_size / 1e6:.0f} MB\n")
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in (OPEN, *ACTIONS)}
        for _, (name, action) in product(range(repeats), ACTIONS.items()):
            page.goto("about:blank")
            times[OPEN].append(_timed(page, partial(_open, page, path)))
            times[name].append(_timed(page, partial(page.evaluate, ANSWER, list(action))))
    print("| Step | Seconds | Of them, the page's thread at work |\n|---|---|---|")
    for name, pairs in times.items():
        waited, worked = map(statistics.median, zip(*pairs, strict=True))
        print(f"| {name} | {waited:.2f} | {worked:.2f} |")


@app.command()
def screenshot(output: Path = ROOT / "docs/report.png") -> None:
    """Report on the example reviews, and picture the overview down to its time chart."""
    size = {"width": 1280, "height": 800}
    with tempfile.TemporaryDirectory() as folder, _browser_page(viewport=size) as page:
        path, coqe = Path(folder, "report.html"), Path(sys.executable).with_name("coqe")
        filters = "--filter", "rating", "--filter", "date"
        subprocess.run(
            [coqe, "report", ROOT / "examples/reviews.csv", "-o", path, *filters], check=True
        )
        _open(page, path)
        bottom = page.locator(".card:has(.charts)").evaluate(
            "e => e.getBoundingClientRect().bottom"
        )
        clip: Any = {"x": 0, "y": 0, "width": size["width"], "height": bottom + 14}
        page.screenshot(path=output, full_page=True, clip=clip)


if __name__ == "__main__":
    app()
