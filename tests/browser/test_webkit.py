"""Slides and live cells in WebKit. Playwright cannot drive the system's build, so this speaks WebDriver."""

import json
import socket
import time
import urllib.error
import urllib.request
from pathlib import Path

import psutil
import pytest
from looking import FRAME

PAGE_DOWN = "\ue00f"


def eventually(attempt):
    for _ in range(300):
        try:
            return attempt()
        except urllib.error.URLError:
            time.sleep(0.1)
    return attempt()


@pytest.fixture
def webkit():
    """Sends a command to a session."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = psutil.Popen(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"])
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(path, body):
        reply = direct.open(f"http://127.0.0.1:{port}{path}", json.dumps(body).encode(), 60)
        return json.load(reply)["value"]

    try:
        program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        session = eventually(lambda: post("/session", {"capabilities": {"alwaysMatch": options}}))
        yield lambda command, **body: post(f"/session/{session['sessionId']}/{command}", body)
    finally:
        for process in driver.children(recursive=True):
            process.terminate()
        driver.wait(30)


def test_a_clicker_gets_through_a_lesson(webkit, course):
    webkit("window/rect", width=1280, height=760)
    webkit("url", url=(course / "slides" / "07b-boutons-proof.html").as_uri())
    press = [{"type": kind, "value": PAGE_DOWN} for kind in ("keyDown", "keyUp")]
    frames = []
    while len(frames) < 2 or frames[-1] != frames[-2]:
        frames.append(
            eventually(lambda: webkit("execute/sync", script=f"return ({FRAME})()", args=[]))
        )
        webkit("actions", actions=[{"type": "key", "id": "clicker", "actions": press}])
    assert any("works: 11 → 8" in own["text"] for own in frames)
    faults = [own for own in frames if own["smallest"][0] < 18 or own["wide"] or own["tall"]]
    assert [(own["at"], own["smallest"], own["wide"], own["tall"]) for own in faults] == []


@pytest.mark.parametrize("form", ["site", "slides"])
def test_a_cell_runs_with_a_shared_engine_and_with_the_files_own(webkit, course, form):
    webkit("url", url=(course / form / "07-boutons-theorem.html").as_uri())
    script = """const [done] = arguments;
        const cell = document.querySelector(".cell:has(.editor)");
        cell.addEventListener("nimlab-shown", ({ target }) => done(target.textContent));
        cell.querySelector("textarea").value = "3 ^ 5";
        cell.querySelector(".run").click();"""
    assert webkit("execute/async", script=script, args=[]) == "6"
