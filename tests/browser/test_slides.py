"""Exported slides."""

import random
import re

import pytest
from cells import BOARD, LESSONS, NOTEBOOKS, code, from_lessons, grid, prose
from looking import advance_to, click_through, frame, printed
from playing import play_out, status
from playwright.sync_api import expect

SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]


def assert_legible(frames, screen):
    assert all(own["stage"][0] == screen["width"] for own in frames)
    assert all(own["stage"][1] > screen["height"] - 40 for own in frames)
    faults = [own for own in frames if own["smallest"][0] < 18 or own["wide"] or own["tall"]]
    assert [(own["at"], own["smallest"], own["wide"], own["tall"]) for own in faults] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_slide_fits_and_stays_legible(open_offline, course, lesson):
    frames = list(click_through(open_offline(course / "slides" / f"{lesson}.html")))
    assert len(frames) > 3
    assert [own["at"] for own in frames if own["endsInHeading"]] == []
    assert_legible(frames, SCREENS[0])


def test_slides_fill_an_older_projector(open_in_each, course):
    page = open_in_each(course / "slides" / "07b-boutons-proof.html", viewport=SCREENS[1])
    frames = list(click_through(page))
    assert_legible(frames, SCREENS[1])
    opened = [own["text"] for own in frames if "Bouton's proof for  nim[29, 21, 11]" in own["text"]]
    assert [re.search(r"Step (\d) of 7", text)[1] for text in opened] == list("1234567")


def test_a_clicker_shows_fragments_and_folds_one_at_a_time(open_in_each, export):
    cells = [
        prose("Who wins?", "slide"),
        prose("Think.", "fragment"),
        prose("<details><summary>Hint</summary>Mirror.</details>"),
        code("answer()", "fragment", shows={"text/plain": "Second"}, collapsed=True),
        prose("The end", "subslide"),
    ]
    page = open_in_each(export(cells, "--slides"))
    shown = [own["text"].split()[-1] for own in click_through(page)]
    assert shown == ["wins?", "Hint", "Mirror.", "result", "Second", "end"]
    for word in reversed(shown[:-1]):
        page.keyboard.press("PageUp")
        assert frame(page)["text"].endswith(word)
    page.get_by_role("button", name="Forward").click()
    page.get_by_text("Hint").click()
    expect(page.get_by_text("Mirror.")).to_be_visible()
    page.wait_for_url("**#1.3")
    page.reload()
    expect(page.get_by_text("Mirror.")).to_be_visible()
    page.keyboard.press("b")
    expect(page.locator(".nimlab-blank")).to_be_visible()
    page.keyboard.press("PageDown")
    assert frame(page)["text"].endswith("Mirror.")
    expect(page.locator(".nimlab-blank")).to_have_count(0)


def test_long_outputs_are_cut_and_never_shrunk(open_in_each, export):
    lines = "\n".join(f"line{number}." for number in range(60))
    cells = [
        code("table()", "slide", shows=grid(25, 16)),
        code("lines()", "slide", shows={"text/plain": lines}),
        prose("\n".join(f"1. item{number}." for number in range(30)), "slide"),
    ]
    frames = list(click_through(open_in_each(export(cells, "--slides"))))
    assert_legible(frames, SCREENS[0])
    text = " ".join(own["text"] for own in frames)
    for pattern, count in [(r"r\d+c\d+\.", 25 * 16), (r"line\d+\.", 60), (r"item\d+\.", 30)]:
        assert len(re.findall(pattern, text)) == len(set(re.findall(pattern, text))) == count
    for own in frames:
        for row, column in re.findall(r"r(\d+)c(\d+)\.", own["text"]):
            assert {f"r{row}", f"c{column}", "Caption"} <= set(own["text"].split())


@pytest.mark.parametrize("mark", ["slide", "-"])
def test_a_heading_stays_with_what_it_heads(open_offline, export, mark):
    lines = lambda count: {"text/plain": "\n".join(["line"] * count)}
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 900" width="90"></svg>'
    words = " ".join(["word"] * 190)
    bodies = [
        [code("long()", shows=lines(40))],
        [code("tall()", shows={"image/svg+xml": picture})],
        [code("", shows={"image/svg+xml": picture}), prose("Caption")],
        [prose(words)],
        [prose("### Heading\n\nText")],
        *(
            [code("a()", shows=lines(count)), prose("#### Heading"), code("b()", shows=lines(8))]
            for count in range(6, 12)
        ),
    ]
    cells = [cell for body in bodies for cell in [prose("## Heading", mark), *body]]
    page = open_offline(export(cells, "--slides"))
    assert [own["at"] for own in click_through(page) if own["endsInHeading"]] == []


def test_what_cannot_be_cut_scrolls_by_the_clicker_and_the_wheel(open_in_each, export):
    words = " ".join(f"*word{number}*" for number in range(400))
    page = open_in_each(export([prose(words, "slide"), prose("The end", "slide")], "--slides"))
    expect(page.get_by_text("more ↓")).to_be_visible()
    seen = " ".join(own["text"] for own in click_through(page))
    assert len(set(re.findall(r"word\d+", seen))) == 400 and seen.endswith("The end")
    page.mouse.move(600, 300)
    page.mouse.wheel(0, -120)
    expect(page.get_by_text("word0")).to_be_visible()
    page.wait_for_timeout(300)
    page.mouse.wheel(0, 120)
    page.wait_for_function("document.querySelector('main').scrollTop > 0")


def test_a_board_plays_and_never_takes_the_clicker(open_in_each, export):
    cells = [from_lessons("bouton_opponent("), prose("The end", "slide")]
    page = open_in_each(export(cells, "--slides"))
    board = page.locator(BOARD)
    advance_to(page, board)
    size = frame(page)["smallest"][0]
    play_out(board, random.Random(1).choice)
    assert "cannot move" in status(board) and frame(page)["smallest"][0] >= min(size, 18)
    advance_to(page, page.get_by_text("The end"))


def test_a_released_board_still_plays_and_its_menu_leaves_the_clicker_alone(open_in_each, export):
    saved = {"text/html": (NOTEBOOKS.parent / "tests/data/board-1.html").read_text()}
    page = open_in_each(export([code("", "slide", saved), prose("The end", "slide")], "--slides"))
    board = page.locator("nimlab-board-1")
    advance_to(page, board)
    start = board.locator(".main").inner_text()
    board.locator(".open").last.click()
    played = board.locator(".main").inner_text()
    board.locator("select").focus()
    advance_to(page, page.get_by_text("The end"))
    page.keyboard.press("ArrowLeft")
    assert board.locator(".main").inner_text() == played != start


def test_a_deck_prints_a_page_for_each_frame(open_in_each, export):
    cells = [
        prose("# Who wins?", "slide"),
        prose("The first.", "fragment"),
        prose("Wait for a guess.", "notes"),
        from_lessons("nim([29, 21, 11]).bouton_proof()"),
        from_lessons("mirror_opponent(king("),
    ]
    page = open_in_each(export(cells, "--slides", "--notes"))
    expect(page.get_by_text("Wait for a guess.")).to_be_hidden()
    sheets = printed(page)
    assert len(sheets) == 10 and sheets[0].width / sheets[0].height == pytest.approx(16 / 9, 0.01)
    assert "The first." in sheets[0].text and sheets[1].text == "Wait for a guess."
    assert all(f"Step {step} of 7" in sheets[step + 1].text for step in range(1, 8))
    assert "Try to refute" in sheets[9].text
    assert frame(page)["text"] == "Who wins?"


def test_notes_follow_the_slides_in_a_window_of_their_own(open_in_each, export):
    cells = [prose("One", "slide"), prose("Smile.", "notes")]
    cells += [prose("Two", "slide"), prose("Pause.", "notes")]
    page = open_in_each(export(cells, "--slides", "--notes"))
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Open the notes").click()
    expect(opened.value.get_by_text("Smile.")).to_be_visible()
    opened.value.keyboard.press("PageDown")
    expect(opened.value.get_by_text("Pause.")).to_be_visible()
    assert frame(page)["text"] == "Two"


def test_a_proof_in_a_fold_comes_a_line_at_a_time_and_story_stays_off(open_in_each, export):
    proof = "One $x$.\n\n1. Two.\n2. Three.\n\nFour."
    cells = [
        prose("Claim.", "slide"),
        prose(f"<details><summary>Proof</summary>\n\n{proof}\n\n</details>"),
        prose("Story.", "slide", tags=["page-only"]),
        prose("Next."),
    ]
    frames = [own["text"] for own in click_through(open_in_each(export(cells, "--slides")))]
    assert [text.split()[-1] for text in frames] == [
        "Proof",
        ".",
        "Two.",
        "Three.",
        "Four.",
        "Next.",
    ]
    assert "One" in frames[4] and frames[-1] == "Next."
    page = open_in_each(export(cells))
    expect(page.get_by_text("Story.")).to_be_visible()
    page.get_by_text("Proof").click()
    expect(page.locator("details .katex-html")).to_be_visible()
