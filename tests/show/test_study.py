"""`recourse study`, on 127.0.0.1, with simulated participants in Chromium."""

import os
import re
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

import recourse_lib as rl
from recourse_lib.toolkit.dialogue.roster import enrol, participant_with


def test_policies_are_balanced_and_a_restart_keeps_every_link(tmp_path):
    first = enrol(tmp_path, 5, ["bayesian", "hare"])
    more = enrol(tmp_path, 40, [])
    assert more[:5] == first and enrol(tmp_path, None, []) == more and len({each.key for each in more}) == 40
    assert Counter(each.policy for each in more) == {"bayesian": 20, "hare": 20}
    assert len({each.policy for each in more[::2]}) == 2
    assert participant_with(more[7].key, tmp_path) == (7, more[7]) and participant_with("é", tmp_path) is None
    for folder, policies, message in [
        (tmp_path, ["hare"], "take a new folder"),
        (tmp_path / "b", ["har"], "Did you mean"),
    ]:
        with pytest.raises(ValueError, match=message):
            enrol(folder, 2, policies)


@contextmanager
def serving(folder, port):
    command = [sys.executable, "-m", "recourse_lib.cli", "study", folder, "--participants", "3", "--port", str(port)]
    server = psutil.Popen([*command, "--policies", "bayesian,multi-hare"], stdout=subprocess.PIPE, text=True)
    try:
        links, deadline = [server.stdout.readline().split()[1] for _ in range(3)], time.monotonic() + 120
        while not (listening := [each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"]):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        assert listening == ["127.0.0.1"]
        yield links
    finally:
        family = [*server.children(recursive=True), server]
        for process in family:  # as in a power cut
            process.kill()
        psutil.wait_procs(family)


def press(page, name, then):
    page.wait_for_timeout(600)  # a person is slower than the guard against double clicks
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("body")).to_contain_text(then)


def picture(page, name):
    if folder := os.environ.get("RECOURSE_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


BROKEN_WORDS = """() => [...document.querySelectorAll('.recourse *, button')].flatMap(each => [...each.childNodes])
  .filter(node => node.nodeType == 3).flatMap(node => [...node.data.matchAll(/[A-Za-z]+/g)].filter(word => {
    const range = new Range(); range.setStart(node, word.index); range.setEnd(node, word.index + word[0].length);
    return range.getClientRects().length > 1 || range.getBoundingClientRect().right > innerWidth
  }).map(word => word[0]))"""


def test_three_participants_at_once_with_a_restart_halfway(browser, tmp_path):
    expect.set_options(timeout=180_000)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    pages = phone, keyboard, _ = [
        browser.new_page(viewport={"width": width, "height": 900}) for width in (400, 900, 900)
    ]
    with serving(tmp_path, port) as links:
        for page, link in zip(pages, links, strict=True):
            page.goto(link, wait_until="commit", timeout=180_000)
        for page in pages:
            expect(page.get_by_role("button", name="Begin")).to_be_visible()
        picture(phone, "introduction")
        waited = time.monotonic()
        for page in pages:
            press(page, "Begin", then="Question 1 of")
            press(page, "I prefer A", then=re.compile("Question 2 of|Finished"))
        waited, seen = time.monotonic() - waited, [page.locator(".recourse-card").all_inner_texts() for page in pages]
        picture(phone, "phone")
        assert phone.evaluate(BROKEN_WORDS) == [] and phone.get_by_role("button", name="Load").count() == 0
        assert "import" not in phone.locator("body").inner_text()

    with serving(tmp_path, port) as same_links:
        assert same_links == links
        for page in pages:
            page.reload(wait_until="commit", timeout=180_000)
        for page, cards in zip(pages, seen, strict=True):
            expect(page.locator(".recourse-card")).to_have_text(cards, use_inner_text=True)

        keyboard.keyboard.press("Tab")
        for _ in range(9):
            if keyboard.evaluate("document.activeElement.textContent") != "I prefer B":
                keyboard.keyboard.press("Tab")
        while (heading := keyboard.get_by_role("status").inner_text()).startswith("Question"):
            keyboard.wait_for_timeout(600)
            keyboard.keyboard.press("Enter")
            expect(keyboard.get_by_role("status")).not_to_have_text(heading)
        for rating, page in zip("357", pages, strict=True):
            if page.get_by_role("button", name="Stop now").is_enabled():
                press(page, "Stop now", then="Your advice")
            picture(page, f"closing_{rating}")
            assert page.evaluate(BROKEN_WORDS) == []
            press(page, rating, then="Thank you")

        phone.goto(links[0][:-1], timeout=180_000)
        expect(phone.locator("body")).to_contain_text("needs your own link")
        assert phone.request.get(f"http://127.0.0.1:{port}/voila/files/participant.ipynb").status == 403
    for page in pages:
        page.close()

    rows = rl.read_dialogues(tmp_path)
    assert rows.groupby("participant")["rating"].first().to_dict() == {"P001": 3, "P002": 5, "P003": 7}
    assert set(rows["policy"]) == {"bayesian", "multi-hare"}
    firsts = rows.query("step == 1")
    assert firsts["answer"].tolist() == ["a"] * 3 and firsts["seconds"].between(0.5, waited).all()
    assert set(rows.query("participant == 'P002' and step > 1")["answer"]) == {"b"}
