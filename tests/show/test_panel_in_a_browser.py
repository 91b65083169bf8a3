"""The shipped notebook in a real JupyterLab on 127.0.0.1, driven by Chromium.

Set RECOURSE_SCREENSHOTS to a folder to keep pictures of the panel.
"""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import warnings
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from recourse_lib.core.places import NOTEBOOKS

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE_MS = 120_000
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


@pytest.fixture
def browser_path():
    if path := next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None):
        return path
    message = "THE PANEL WAS NOT TESTED IN A BROWSER: put chromium on the PATH."
    if os.environ.get("CI"):
        pytest.fail(message)
    warnings.warn(message, stacklevel=1)
    pytest.skip(message)


@pytest.fixture
def lab(browser_path, tmp_path):
    """The address of a copy of the notebook, since JupyterLab saves as it goes."""
    shutil.copy(NOTEBOOKS / "hare" / "your_turn.ipynb", tmp_path)
    settings = tmp_path / "settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false", "checkForUpdates": false}')
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--expose-app-in-browser"]
    command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    command += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    folders = {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "spaces", "JUPYTER_DATA_DIR": "data"}
    environment = os.environ | {name: str(tmp_path / folder) for name, folder in folders.items()}
    server = psutil.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not any(each.status == "LISTEN" for each in server.net_connections()):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/doc/tree/your_turn.ipynb?token={token}"
    finally:
        family = [server, *server.children(recursive=True)]
        server.terminate()
        for process in psutil.wait_procs(family, timeout=10)[1]:
            process.kill()


def test_a_person_answers_undoes_freezes_finishes_saves_and_reloads(lab, browser_path, tmp_path):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=QUIET)
        page = browser.new_page(viewport={"width": 900, "height": 1500})
        page.set_default_timeout(PATIENCE_MS)
        picker = page.locator(".jp-OutputArea-output > .widget-vbox").first

        def command(name, **arguments):
            page.evaluate("([name, given]) => { window.jupyterapp.commands.execute(name, given) }", [name, arguments])

        def run_all():
            page.wait_for_function(IDLE)
            command("notebook:run-all-cells")
            expect(page.get_by_role("button", name="Undo")).to_have_count(2)
            picker.scroll_into_view_if_needed()
            expect(picker).to_contain_text("Question 1 of at most 8")

        def press(name, then, clicks=1):
            page.wait_for_timeout(600)  # a person is slower than the guard against double clicks
            picker.get_by_role("button", name=name).click(click_count=clicks, delay=40)
            expect(picker).to_contain_text(then)

        def picture(name):
            if folder := os.environ.get("RECOURSE_SCREENSHOTS"):
                page.wait_for_timeout(2500)
                picker.screenshot(path=Path(folder, f"{name}.png"))

        page.goto(lab)
        run_all()
        press("I prefer A", then="Question 2 of")
        second = picker.locator(".recourse-card").all_inner_texts()
        picture("light")
        press("I prefer B", then="Question 3 of")
        press("Undo", then="Question 2 of")
        assert picker.locator(".recourse-card").all_inner_texts() == second

        press("About the same", then="Question 3 of", clicks=2)
        picker.get_by_label("Feature").select_option(label="capital gain")
        press("I can't change this", then="capital gain stays as it is")
        expect(picker).to_contain_text("Question 3 of")  # so the double click counted once
        command("apputils:change-theme", theme="JupyterLab Dark")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        picture("dark")
        for number in range(4, 10):
            assert "capital gain:" not in " ".join(picker.locator(".recourse-card").all_inner_texts())
            press("I prefer A", then=re.compile(f"Question {number} of|Finished after"))
            if "Finished after" in picker.inner_text():
                break
        advice = picker.locator(".recourse-card").inner_text()
        assert advice.startswith("Your advice") and "capital gain:" not in advice
        press("Save", then="Saved to dialogue.json")
        picture("finished")
        events = json.loads((tmp_path / "dialogue.json").read_text())["events"]
        assert [each.get("answer", each.get("feature")) for each in events[:4]] == ["a", "same", "capital-gain", "a"]

        run_all()
        press("Load", then="Loaded dialogue.json")
        assert picker.locator(".recourse-card").inner_text() == advice
        browser.close()
