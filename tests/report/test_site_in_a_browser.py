"""The published site, opened from its files in Chromium."""

import json
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from recourse_lib.base.places import SOURCE

REPORTS = SOURCE / "reports"
PAGES = [path for path in sorted(REPORTS.rglob("*.html")) if "runs" not in path.relative_to(REPORTS).parts]


@pytest.fixture
def page(browser):
    """A phone. It may ask for nothing but files that are there, and no script may fail."""
    page, troubles = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or troubles.append(request.url))
    page.on("requestfailed", lambda request: troubles.append(request.url))
    page.on("pageerror", lambda error: troubles.append(str(error)))
    yield page
    page.close()
    assert troubles == []


def test_no_page_scrolls_sideways_and_every_explorer_is_alive(page):
    for path in PAGES:
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert page.locator(".explorer").count() == page.locator(".explorer .view").count(), path


@pytest.mark.parametrize(
    ("name", "kind", "control", "option", "before", "after"),
    [
        ("00_start_here", "advice", "Method", "3", "only symptoms", "target"),
        ("hare/table_8_bernoulli_noise", "dialogue", "Question", None, "Question 2:", "The dialogue ends here"),
        ("hare/table_10_budget", "results", "Data set", "2", "data set: adult", "data set: credit"),
    ],
)
def test_an_explorer_follows_its_control(page, name, kind, control, option, before, after):
    page.goto((REPORTS / f"{name}.html").as_uri())
    explorer = page.locator(f"[data-kind={kind}]")
    expect(explorer.locator(".view")).to_contain_text(before)
    handle = explorer.get_by_label(control, exact=True)
    handle.select_option(option) if option else handle.press("End")
    expect(explorer.locator(".view")).to_contain_text(after)
    expect(explorer.locator(".view")).not_to_contain_text(before)


def test_a_visitor_finishes_a_dialogue(page):
    page.goto((REPORTS / "hare" / "your_turn.html").as_uri())
    explorer = page.locator("[data-kind=answers]")
    explorer.get_by_label("Person").select_option("1")
    answers = []
    while (button := explorer.get_by_role("button", name=f"I prefer {'AB'[len(answers) % 2]}")).is_enabled():
        answers.append(button.inner_text()[-1])
        button.click()
    expect(explorer).to_contain_text("Your advice")
    assert explorer.locator("table").last.locator("td:last-child").all_inner_texts() == answers != []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    explorer.get_by_role("button", name="Undo").click()
    expect(explorer).to_contain_text(f"Question {len(answers)} of")


def test_search_and_a_verdict_lead_to_their_places(page):
    page.goto((REPORTS / "icr" / "beyond" / "followers.html").as_uri())
    page.get_by_role("searchbox").fill("ABDUCTION backward")
    page.locator(".found a").first.click()
    assert page.url.endswith("01_primer.html#abduction")
    page.get_by_role("link", name="Recourse, reproduced").click()
    page.locator(".chips a", has_text=re.compile("ICR 3$")).click()
    expect(page.locator("#verdicts-icr-3")).to_be_in_viewport()


def test_every_link_has_its_file_and_anchor_and_the_site_is_small():
    texts = {path: path.read_text(encoding="utf-8") for path in PAGES}
    anchors = {path: set(re.findall(r' id="([^"]+)"', text)) | {""} for path, text in texts.items()}
    for path, text in texts.items():
        for file, anchor in set(re.findall(r' (?:href|src)="(?!data:)([^"#]*)#?([^"]*)"', text)):
            target = (path.parent / file).resolve() if file else path
            assert target.is_file() and unquote(anchor) in anchors.get(target, {""}), (path, file, anchor)
        assert not re.search(r"<th[^>]*>published\b", text), path
    files = [REPORTS / name for name in json.loads((REPORTS / "manifest.json").read_bytes())["files"]]
    assert sum(path.stat().st_size for path in files) < 35e6
