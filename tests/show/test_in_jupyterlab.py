"""The shipped notebooks in a real JupyterLab on 127.0.0.1, driven by Chromium.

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
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from recourse_lib.base.places import NOTEBOOKS
from recourse_lib.cli import KEEP_PICTURES
from recourse_lib.show.downloads import WIDGET

PATIENCE_MS = 120_000
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(browser, folder):
    """The address of copies of the notebooks, since JupyterLab saves as it goes."""
    for name in (
        "hare/your_turn",
        "hare/table_10_budget",
        "01_primer",
        "icr/claim_4_cost",
        "own_data/your_causal_graph",
    ):
        shutil.copy(NOTEBOOKS / f"{name}.ipynb", folder)
    settings = folder / "settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false", "checkForUpdates": false}')
    (notebooks := settings.with_name("notebook-extension")).mkdir()
    (notebooks / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--expose-app-in-browser"]
    command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    command += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        KEEP_PICTURES,
    ]
    folders = {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "spaces", "JUPYTER_DATA_DIR": "data"}
    environment = os.environ | {name: str(folder / part) for name, part in folders.items()}
    server = psutil.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not any(each.status == "LISTEN" for each in server.net_connections()):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        yield lambda name: f"http://127.0.0.1:{port}/doc/workspaces/{name}/tree/{name}.ipynb?token={token}"
    finally:
        family = [server, *server.children(recursive=True)]
        server.terminate()
        for process in psutil.wait_procs(family, timeout=10)[1]:
            process.kill()


@pytest.fixture
def page(browser):
    expect.set_options(timeout=PATIENCE_MS)
    page = browser.new_page(viewport={"width": 600, "height": 1500})
    page.set_default_timeout(PATIENCE_MS)
    yield page
    page.close()


def command(page, name, **arguments):
    page.evaluate("([name, given]) => { window.jupyterapp.commands.execute(name, given) }", [name, arguments])


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("01_primer", {"advice": ("Method", "only symptoms", "target")}),
        (
            "table_10_budget",
            {"dialogue": ("", "Question 2:", "Question 3:"), "results": ("Data set", ": adult", ": compas")},
        ),
    ],
)
def test_each_kind_of_explorer_moves_and_is_saved_as_a_picture(lab, page, folder, name, moves):
    page.goto(lab(name))
    page.wait_for_function(IDLE)
    command(page, "notebook:run-all-cells")
    for kind, (menu, before, after) in moves.items():
        explorer = page.locator(f".explorer-{kind}")
        expect(view := explorer.locator(".widget-html-content")).to_contain_text(before)
        page.wait_for_function(IDLE)
        if menu:
            explorer.get_by_label(menu).select_option(index=3 if kind == "advice" else 1)
        else:
            explorer.locator(".noUi-handle").last.press("ArrowRight")
        expect(view).to_contain_text(after)
        expect(view).not_to_contain_text(before)
        if pictures := os.environ.get("RECOURSE_SCREENSHOTS"):
            explorer.screenshot(path=Path(pictures, f"{kind}.png"))
    shown = page.evaluate("window.jupyterapp.shell.currentWidget.context.model.toString()")
    page.evaluate("window.jupyterapp.shell.currentWidget.context.save()")
    saved = (folder / f"{name}.ipynb").read_text(encoding="utf-8")
    assert shown.count(WIDGET) == len(moves) and WIDGET not in saved
    assert sum(
        '"image/png"' in json.dumps(cell) for cell in json.loads(saved)["cells"] if "explore" in str(cell["source"])
    ) == len(moves)


@pytest.mark.parametrize(("name", "cell"), [("claim_4_cost", "explore"), ("your_causal_graph", "fitted = rl.fit_scm")])
def test_a_notebook_that_nobody_has_signed_shows_its_pictures(lab, page, name, cell):
    page.goto(lab(name))
    page.wait_for_function(IDLE)
    assert not page.evaluate(
        "[...window.jupyterapp.shell.currentWidget.model.cells].some(cell => cell.outputs?.length && cell.trusted)"
    )
    for each in (cells := page.locator(".jp-CodeCell", has=page.locator(".jp-InputArea", has_text=cell))).all():
        expect(image := each.locator(".jp-OutputArea img").last).to_be_visible()
        assert image.evaluate("image => image.naturalWidth") > 300
    assert cells.count()


def test_a_person_answers_undoes_freezes_saves_and_reloads_and_shares_the_file(lab, page, folder):
    picker = page.locator(".jp-OutputArea-output > .widget-vbox").first

    def run_all():
        page.wait_for_function(IDLE)
        command(page, "notebook:run-all-cells")
        expect(page.get_by_role("button", name="Undo")).to_have_count(3)
        picker.scroll_into_view_if_needed()
        expect(picker).to_contain_text("Question 1 of at most 8")

    def press(name, then, clicks=1):
        page.wait_for_timeout(600)  # a person is slower than the guard against double clicks
        picker.get_by_role("button", name=name).click(click_count=clicks, delay=40)
        expect(picker).to_contain_text(then)

    def picture(name):
        if pictures := os.environ.get("RECOURSE_SCREENSHOTS"):
            page.wait_for_timeout(2500)
            picker.screenshot(path=Path(pictures, f"{name}.png"))

    page.goto(lab("your_turn"))
    run_all()
    press("I prefer A", then="Question 2 of")
    second = picker.locator(".recourse-card").all_inner_texts()
    picture("light")
    page.reload()
    run_all()
    press("Continue it", then="Question 2 of")
    press("I prefer B", then="Question 3 of")
    press("Undo", then="Question 2 of")
    assert picker.locator(".recourse-card").all_inner_texts() == second

    press("About the same", then="Question 3 of", clicks=2)
    picker.get_by_label("Feature").select_option("capital gain")
    press("I can't change this", then="capital gain stays as it is")
    expect(picker).to_contain_text("Question 3 of")  # so the double click counted once
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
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
    events = json.loads((folder / "dialogue.json").read_text())["events"]
    assert [each.get("answer", each.get("feature")) for each in events[:4]] == ["a", "same", "capital-gain", "a"]

    run_all()
    press("Load", then="Loaded dialogue.json")
    assert picker.locator(".recourse-card").inner_text() == advice

    # A second person, with the credit table, saves to the same file.
    picker.get_by_label("Data").select_option(label="credit")
    expect(picker).to_contain_text("monthly income")
    press("I prefer B", then="Question 2 of")
    picture("credit")
    for option in picker.locator(".recourse-card").all():
        box = option.bounding_box()
        assert box["x"] + box["width"] <= 600 and option.evaluate("card => card.scrollWidth <= card.clientWidth")
    press("Save", then="Saved to dialogue-2.json")
    picker.get_by_label("Data").select_option(label="adult")
    expect(picker).to_contain_text("Your advice")
    picker.get_by_label("File").fill("dialogue-2.json")
    press("Load", then="Question 2 of")
    expect(picker.get_by_label("Data")).to_have_value("credit")
