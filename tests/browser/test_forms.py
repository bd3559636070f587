"""Worksheets and a lesson's questions, answered on exported pages."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from answering import PHONE, fits, form, press, restore, says, type_in, typed
from playing import click_as_the_second
from playwright.sync_api import expect

DATA = Path(__file__).parents[1] / "data"
CLICKS = (DATA / "clicks.toml").read_text()
NOTEBOOK_WORDS = r"Run All|quotation|sheet\.|Shift\+Enter|Run the cell|nimlab::|question\("


@pytest.fixture
def worksheet(nimlab, tmp_path):
    """Exports this sheet's self-study notebook, over any earlier export, and gives its page."""

    def export_sheet(sheet, *options):
        (tmp_path / "clicks.toml").write_text(sheet)
        shutil.rmtree(tmp_path / "made", ignore_errors=True)
        for command in ["assign clicks.toml --out made", "export made/clicks.ipynb --out site"]:
            more = options if command.startswith("export") else []
            subprocess.run([nimlab, *command.split(), *more], cwd=tmp_path, check=True)
        return tmp_path / "site" / "clicks.html"

    return export_sheet


def label(holder, cells):
    """Clicks each cell once for N and twice for P."""
    for cell, letter in zip(holder.locator(".form-cells button").all(), cells, strict=True):
        for _ in range(" NP".index(letter)):
            cell.click()


def fill_cells(holder, numbers):
    for cell, number in zip(holder.locator(".form-cells input").all(), numbers, strict=True):
        cell.fill(str(number))


def test_a_worksheet_is_finished_by_clicks_on_a_phone(open_in_each, worksheet):
    page = open_in_each(worksheet(CLICKS), **PHONE)
    assert not re.search(NOTEBOOK_WORDS, page.locator("main").inner_text())

    press(form(page, "winner"), "The first player (N)")
    says(form(page, "winner"), "Not right.")
    press(form(page, "winner"), "Hint", "Another hint", "The second player (P)")
    expect(form(page, "winner")).to_contain_text("Who runs out first?")
    press(form(page, "move"), "take 9 from the third heap", "Check")
    says(form(page, "move"), "That leaves nim[3, 5, 5]")
    press(form(page, "move"), "take 8 from the third heap", "Check")

    # Three pins have the value 3. Only a row of two has the value 2, and only one pin has 1.
    pins = form(page, "pins").locator(".piece")
    for place in [3, 0, 1]:
        pins.nth(place).click()
    press(form(page, "pins"), "Check")
    says(form(page, "pins"), "Not right.")
    form(page, "pins").get_by_role("button", name="Take back").last.click()
    press(form(page, "pins"), "Check")
    for place in [1, 4]:
        form(page, "dominoes").locator(".piece").nth(place).click()
    press(form(page, "dominoes"), "Check")

    label(form(page, "graph"), "NPN  ")
    press(form(page, "graph"), "Check")
    says(form(page, "graph"), "Right so far, but not finished.")
    label(form(page, "graph"), "   PN")
    label(form(page, "board"), "PNPNNNPNP")
    fill_cells(form(page, "values"), [heap % 3 for heap in range(10)])
    fill_cells(form(page, "table"), [a ^ b for a in range(4) for b in range(4)])
    press(form(page, "ticks"), "9", "0", "4", "3", "6", "4")
    for name in ["graph", "board", "values", "table", "ticks"]:
        press(form(page, name), "Check")
    press(form(page, "choice"), "The second player")
    type_in(form(page, "large"), "take 400 from the first heap")

    drill = form(page, "drill")
    type_in(drill, "99")
    says(drill, "Not right.")
    press(drill, "Next question")
    expect(typed(drill)).to_have_value("")
    a, b = map(int, re.findall(r"\d+", drill.locator(".form-asked").inner_text()))
    type_in(drill, str(a ^ b))
    expect(drill).to_contain_text("1 of 2 right")
    type_in(form(page, "proof"), "Copy her move.\nPlay ends.", "Confirm")
    press(form(page, "proof"), "Solution")
    expect(form(page, "proof")).to_contain_text("It says why play ends.")

    for _ in ["as answered", "after a reload"]:
        expect(page.locator("nimlab-progress")).to_contain_text("13 of 13 done")
        expect(page.locator(".form-response", has_text="Right.")).to_have_count(12, timeout=60_000)
        assert fits(page)
        page.reload()
    expect(form(page, "ticks").locator("[aria-pressed=true]")).to_have_text(["0", "3", "6", "9"])
    expect(form(page, "move").locator(".picked")).to_have_count(8)
    page.get_by_role("link", name="Contents").first.click()
    expect(page.locator(".contents")).to_contain_text("13 of 13")


def test_the_keyboard_alone_answers_each_kind_of_form(open_in_each, worksheet):
    page = open_in_each(worksheet(CLICKS))

    def tab_to(question, name):
        target = form(page, question).get_by_label(name, exact=True)
        target = target.or_(form(page, question).get_by_role("button", name=name, exact=True))
        handle = target.element_handle()
        for _ in range(60):
            page.keyboard.press("Tab")
            if handle.evaluate("own => own.matches(':focus')"):
                return
        raise AssertionError(f"Tab does not reach {name}")

    steps = [
        ("winner", "The second player (P)", ["Space"]),
        ("move", "take 8 from the third heap", ["Enter"]),
        ("move", "Check", ["Enter"]),
        ("graph", "a, with moves to (b) and (c): no label", [*"npnpn", "Enter"]),
        (
            "board",
            "row 0, column 2: no label",
            [*"pnpnnnpnn", "Backspace", "Space", "Space", "Enter"],
        ),
        ("values", "0", [*"0 1 2 0 1 2 0 1 2 0", "Enter"]),
        ("ticks", "Type instead", ["Enter", *"0, 3, 6 and 9", "Enter"]),
    ]
    for question, name, keys in steps:
        tab_to(question, name)
        for key in keys:
            page.keyboard.press(key)
    for question, _, _ in steps:
        says(form(page, question), "Right.")


def test_answers_outlast_two_tabs_and_a_newer_export_but_not_their_question(
    open_in_each, worksheet
):
    first = open_in_each(worksheet(CLICKS))
    second = first.context.new_page()
    second.goto(first.url)
    press(form(second, "winner"), "The second player (P)")
    says(form(second, "winner"), "Right.")
    first.bring_to_front()
    type_in(form(first, "large"), "1000 -> 600")
    type_in(form(first, "proof"), "Half a proof", None)
    for page in [first, second]:
        expect(page.locator("nimlab-progress")).to_contain_text("2 of 13 done", timeout=60_000)
        expect(typed(form(page, "proof"))).to_have_value("Half a proof")
    second.close()
    first.get_by_role("link", name="Contents").first.click()
    expect(first.locator(".contents")).to_contain_text("2 of 13")

    newer = CLICKS.replace("nim[3, 3]", "nim[3, 4]").replace("Prove that the", "Show that the")
    page = worksheet(newer.replace("[[q", '[[question]]\nkind = "table"\nrange = "0..1"\n[[q', 1))
    first.reload()
    expect(first.locator(".contents")).to_contain_text("1 of 14")
    first.goto(page.as_uri())
    says(form(first, "large"), "Right.")
    expect(form(first, "winner").locator(".form-notice")).to_be_visible()
    expect(form(first, "winner").locator(".form-response")).to_be_empty()
    expect(typed(form(first, "proof"))).to_have_value("Half a proof")
    expect(first.locator("nimlab-progress")).to_contain_text("1 of 14 done")


def test_a_read_only_page_shows_each_question_and_holds_no_ticket(open_offline, worksheet):
    file = worksheet(CLICKS, "--read-only")
    page = open_offline(file)
    assert not re.search(NOTEBOOK_WORDS + "|Click each", page.locator("main").inner_text())
    expect(page.get_by_alt_text("Heaps of 3, 5 and 14 stones")).to_be_visible()
    expect(page.locator("main")).to_contain_text("It depends on G")
    expect(page.locator("main button")).to_have_count(0)
    assert "nimlab-sheet-" not in file.read_text()


def test_a_notebook_of_format_1_is_a_form_too(open_offline, export):
    page = open_offline(
        export(json.loads((DATA / "format-1-every-game.ipynb").read_text())["cells"])
    )
    assert not re.search(NOTEBOOK_WORDS, page.locator("main").inner_text())
    press(form(page, "nim winner"), "The first player (N)")
    says(form(page, "nim winner"), "I read your answer as N")


@pytest.mark.parametrize("options", [[], ["--slides"]])
def test_a_question_in_a_lesson_is_a_form(open_in_each, export, options):
    source = '// Try it.\nquestion("move", "nim[5, 8]")\n    .outcomes_only()\n    .answer("")'
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "source": source}
    page = open_in_each(export([cell], *options))
    question = form(page, "Question 1")
    expect(question).to_contain_text("Find a winning move in nim[5, 8]")
    assert not re.search(NOTEBOOK_WORDS, page.locator("main").inner_text())
    press(question, "take 3 from the second heap", "Check")
    says(question, "Right.")
    expect(question.get_by_text("Right.")).to_be_in_viewport()
    press(question, "Clear")
    page.reload()
    expect(question.get_by_role("button", name="Check")).to_be_visible()
    expect(question.locator(".picked")).to_have_count(0)


def test_answers_that_were_stored_are_found(open_offline, worksheet):
    page = open_offline(worksheet(CLICKS))
    restore(page, "worksheet")
    expect(typed(form(page, "proof"))).to_have_value("Copy her move.")
    says(form(page, "winner"), "Right.")


def test_a_tap_that_follows_quickly_on_one_elsewhere_counts(open_offline, worksheet):
    move = form(open_offline(worksheet(CLICKS), **PHONE), "move")
    piece = lambda words: move.get_by_role(
        "button", name=f"{words} from the third heap", exact=True
    )
    piece("take 9").click()
    click_as_the_second(piece("take 8"))
    expect(move.locator(".picks")).to_contain_text("take 8")


def test_a_long_heap_keeps_its_stones_large_enough_for_a_finger(open_in_each, worksheet):
    page = open_in_each(worksheet(CLICKS.replace("nim[3, 5, 14]", "nim[3, 5, 39]")), **PHONE)
    sizes = page.locator(".form-moves .open:not(.cut)").evaluate_all(
        "(all) => all.map((piece) => piece.getBoundingClientRect().width)"
    )
    assert len(sizes) > 47 and min(sizes) >= 23 and fits(page)
    move = form(page, "move")
    # Firefox scrolls to a picture's start when it is asked for one of the pieces.
    move.scroll_into_view_if_needed()
    move.locator(".paper").last.evaluate("(paper) => paper.scrollBy(999, 0)")
    box = move.get_by_role("button", name="take 20 from the third heap").bounding_box()
    page.mouse.click(box["x"] + 12, box["y"] + 12)
    expect(move.locator(".picks")).to_contain_text("nim[3, 5, 19]")


def test_a_long_heap_shows_the_stones_that_can_be_taken(open_in_each, worksheet):
    sheet = CLICKS.replace("nim[3, 5, 14]", "subtraction(1, 2)[38]")
    move = form(open_in_each(worksheet(sheet), **PHONE), "move")
    move.locator(".paper").scroll_into_view_if_needed()
    expect(move.locator(".open")).to_have_count(2)
    expect(move.locator(".open").first).to_be_in_viewport()


def test_a_heap_that_is_scrolled_to_its_end_fades_where_the_rest_is(open_offline, worksheet):
    sheet = CLICKS.replace("nim[3, 5, 14]", "subtraction(1, 2)[40]")
    paper = form(open_offline(worksheet(sheet), **PHONE), "move").locator(".paper")
    expect(paper).to_have_css("mask-image", re.compile(r"to right, rgba\(0, 0, 0, 0\)"))
