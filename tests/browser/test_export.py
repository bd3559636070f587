import random
import subprocess
from pathlib import Path

import pytest
from playing import play_out, status
from playwright.sync_api import expect

LESSONS = sorted(path.stem for path in (Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))

# Presses the arrow through every frame, and reports each frame's extent and scale.
WALK = """() => {
    const frames = [];
    for (let last; last !== location.hash; ) {
        last = location.hash;
        const slide = document.querySelector("section:not(.offstage)");
        const parts = [slide, ...slide.querySelectorAll("table, img, math, pre")];
        const boxes = parts.map((part) => part.getBoundingClientRect());
        frames.push({
            at: last,
            right: Math.max(...boxes.map((box) => box.right)),
            bottom: Math.max(...boxes.map((box) => box.bottom)),
            scale: boxes[0].width / slide.offsetWidth,
        });
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    }
    return frames;
}"""


@pytest.fixture(scope="module")
def exports(nimlab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    subprocess.run([nimlab, "export", "--out", folder / "site"], check=True)
    subprocess.run([nimlab, "export", "--out", folder / "slides", "--slides"], check=True)
    return folder


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_slide_fits_and_stays_legible(open_offline, exports, lesson):
    frames = open_offline(exports / "slides" / f"{lesson}.html").evaluate(WALK)
    assert len(frames) > 3
    assert [f for f in frames if f["right"] > 1280 or f["bottom"] > 690 or f["scale"] < 0.6] == []


def advance_to(page, target):
    for _ in range(300):
        if target.is_visible():
            return
        page.keyboard.press("ArrowRight")
    pytest.fail("the slides ended first")


def test_slides_step_through_a_proof_and_play(open_offline, exports):
    page = open_offline(exports / "slides" / "07-boutons-theorem.html")
    proof = page.locator(".nimlab", has_text="Bouton's proof for nim[29, 21, 11]").first
    advance_to(page, proof.get_by_text("Step 1 of 7"))
    for _ in range(3):
        expect(proof.get_by_text("works: 11 → 8")).to_be_hidden()
        page.keyboard.press("ArrowRight")
    expect(proof.get_by_text("works: 11 → 8")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(proof.get_by_text("Step 3 of 7")).to_be_visible()

    page.keyboard.press("Home")
    board = page.locator("nimlab-board-2", has_text="Try to refute").first
    advance_to(page, board)
    play_out(board, random.Random(1).choice)
    assert "cannot move" in status(board)


def test_the_site_steps_through_a_proof_and_plays(open_offline, exports):
    page = open_offline(exports / "site" / "index.html")
    page.get_by_role("link", name="Bouton").first.click()
    proof = page.locator(".nimlab", has_text="Bouton's proof for nim[29, 21, 11]").first
    for step in (2, 3, 4):
        expect(proof.get_by_text("works: 11 → 8")).to_be_hidden()
        proof.get_by_text(f"Step {step} of 7").click()
    expect(proof.get_by_text("works: 11 → 8")).to_be_visible()
    board = page.locator("nimlab-board-2", has_text="Try to refute").first
    play_out(board, random.Random(1).choice)
    assert "cannot move" in status(board)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_page_fits_a_phone(open_offline, exports, lesson):
    page = open_offline(exports / "site" / f"{lesson}.html", viewport={"width": 390, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
