"""Cells that run in a page, with no server."""

import base64
import gzip
import random
import re
import subprocess
from pathlib import Path

import pytest
from cells import BOARD, LESSONS, code, prose
from editing import button, editor, live_cells, retype, run
from looking import advance_to, click_through, frame
from playing import click_as_the_second, play_out, press, status
from playwright.sync_api import expect

SAVED = {"text/plain": "Saved"}
SLOW = 'octal("0.007").with_budget(100).heap(5_000_000).value()'
# Runs every cell, and gives its code with what it showed before and after.
RUN_ALL = """async () => {
    const seen = (results) => {
        const copy = results.cloneNode(true);
        copy.querySelectorAll("[data-band], script:not([type])").forEach((own) => own.remove());
        const text = copy.querySelector(".stopped") ? "stopped" : copy.textContent.trim();
        return [text, ...[...copy.querySelectorAll("img")].map((picture) => picture.src)];
    };
    const cells = [];
    for (const cell of document.querySelectorAll(".cell:has(.editor)")) {
        const results = cell.querySelector(".results");
        const saved = seen(results);
        cell.querySelector(".run").click();
        await new Promise((done) => cell.addEventListener("nimlab-shown", done));
        const fault = results.querySelector(".fault")?.textContent ?? "";
        const code = cell.querySelector("textarea").value;
        cells.push({ code, saved, live: seen(results), fault });
    }
    return cells;
}"""


def lone_cell(open_file, export, source, **options):
    return live_cells(open_file(export([code(source, shows=SAVED)]), **options))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_cells_show_what_the_kernel_did_and_can_be_edited(open_in_each, course, lesson):
    page = open_in_each(course / "site" / f"{lesson}.html")
    expect(page.get_by_text("use nimlab::prelude::*;", exact=True)).to_have_count(0)
    cells = page.evaluate(RUN_ALL)
    may_need_jupyter = lambda cell: "solver" in lesson and "Jupyter" in cell["fault"]
    differing = [cell for cell in cells if cell["saved"] != cell["live"]]
    assert [cell["code"] + cell["fault"] for cell in differing if not may_need_jupyter(cell)] == []
    assert cells or lesson == "glossary"
    for cell in live_cells(page).filter(visible=True).all()[:1]:
        # 9 + 5 + 6 is 1001 + 101 + 110 without carrying, which is 1010.
        expect(run(cell, 'println!("{}", nim([9, 5, 6]).value());')).to_have_text("*10")


def test_numbers_past_32_bits_get_the_answers_and_refusals_of_the_command(
    open_in_each, export, nimlab
):
    questions = [
        "kayles().heap(4_294_967_301).winning_moves().len() > 0",
        "subtraction([2, 3, 4_294_967_297]).values(12)",
        "kayles().values_in(0..=4_294_967_295)",
        "kayles().values_in(4_294_967_290..=4_294_967_295)",
        "primitive_nimbers(8).decomposition(4_294_967_299).is_some()",
        "nim([4_294_967_296, 1 << 40, 7]).solve()",
        "wythoff(6_949_403_087, 4_294_967_310).outcome()",
        "Nimber::from(4_294_967_299) * Nimber::from(1 << 50)",
        'game("chomp[40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40]").value()',
        'game("chomp[4294967298, 2]").value()',
        'game("moore(4294967297)[4, 8, 9]").outcome()',
        'game("silver_dollar[2, 4294967301, 8589934599]").solve()',
        'game("euclid[12884901889, 4294967297]").solve()',
        'game("fibonacci_nim[4294967301]").outcome()',
        'game("hackenbush[0-4294967296, 0-1]").value()',
        'game("cram[4294967298, 2]").value()',
        'game("turning_turtles[HTH]").after("turn coin 4294967297")',
        # The deepest nesting that is allowed must fit the browser's stack.
        f'game("{"{" * 99}{"}" * 99}").value()',
        "(1 + " * 24 + "1" + ")" * 24,
    ]
    cell = lone_cell(open_in_each, export, "0")
    for question in questions:
        source = f'println!("{{}}", {question});'
        command = [nimlab, "eval", source]
        native = subprocess.run(command, capture_output=True, text=True, check=False)
        shown = run(cell, source).text_content().strip()
        assert shown and "Jupyter" not in shown, question
        assert shown in native.stderr if native.returncode else shown == native.stdout.strip()


def test_a_cell_is_edited_run_and_reset(open_in_each, export):
    cells = [code("let g = nim([1, 2]);"), code("g.outcome()", shows=SAVED)]
    first, second = live_cells(open_in_each(export(cells))).all()
    expect(second.locator(".results")).to_have_text("Saved")
    expect(button(second, "Reset")).to_be_hidden()
    expect(run(second, key="Control+Enter")).to_contain_text("N position")
    retype(first, "let g = nim([2, 2]);")
    button(second, "Run").click()
    expect(second.locator(".results")).to_contain_text("P position")
    run(second, "g.play()")
    play_out(second.locator(BOARD), random.Random(1).choice)
    assert "cannot move" in status(second.locator(BOARD))
    button(second, "Reset").click()
    expect(editor(second)).to_have_value("g.outcome()")
    expect(second.locator(".results")).to_have_text("Saved")
    button(second, "Undo reset").click()
    expect(second.locator(BOARD)).to_be_visible()


def test_a_fault_is_marked_where_it_is_and_stays_text(open_in_each, export):
    cell = lone_cell(open_in_each, export, "0")
    fault = run(cell, 'let note = "ω 🎲";\nnim([1, 2]).outcom()').locator(".fault")
    expect(fault).to_contain_text(re.compile("Line 2: .*outcome"))
    expect(cell.locator(".editor mark")).to_have_text("outcom")
    markup = "<img src=x onerror=alert(1)>"
    for source in [f'show!["{markup}"]', f'println!("{markup}");']:
        expect(run(cell, source)).to_have_text(markup)
    expect(cell.locator(".editor mark")).to_have_count(0)


def test_stop_ends_the_work_and_the_next_cell_runs(open_in_each, export):
    slow, quick = live_cells(open_in_each(export([code(SLOW), code("1 + 1")]))).all()
    button(slow, "Run").click()
    retype(quick, "20 + 3")
    button(quick, "Run").click()
    button(slow, "Stop").click()
    expect(slow.locator(".results")).to_have_text("Interrupted.")
    expect(quick.locator(".results")).to_have_text("23")


def test_a_lack_of_memory_gets_one_sentence_and_a_fresh_engine(open_in_each, export):
    cell = lone_cell(open_in_each, export, "0")
    results = run(cell, "kayles().with_budget(1000).values(2_000_000_000)")
    expect(results).to_contain_text("needs more memory than a page has")
    expect(run(cell, "2 + 2")).to_have_text("4")


def test_a_fold_that_was_opened_stays_open(open_in_each, export):
    source = 'show![nim([3, 5]).bouton_proof(), nim([3]).outcome().folded("Answer")]'
    cell = lone_cell(open_in_each, export, source)
    run(cell).get_by_text("Step 2 of").click()
    opened = cell.locator("details[open]")
    run(cell, source.replace("5", "6"))
    expect(opened).to_have_count(2)
    cell.get_by_text("Answer", exact=True).click()
    run(cell, "nim([")
    run(cell, source)
    expect(opened).to_have_count(3)


def test_a_phone_neither_zooms_nor_corrects_nor_scrolls_sideways(open_offline, export):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    cell = lone_cell(open_offline, export, "0", **phone)
    retype(cell, "addition_table(0..=31)  // " + "long" * 30)
    button(cell, "Run").tap()
    expect(cell.locator("table:visible").first).to_be_visible()
    assert cell.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert cell.locator("table:visible").first.bounding_box()["width"] <= 390
    expect(editor(cell)).to_have_css("font-size", "16px")
    for name, value in [("autocorrect", "off"), ("autocapitalize", "off"), ("spellcheck", "false")]:
        expect(editor(cell)).to_have_attribute(name, value)


def test_a_lecturer_types_a_position_and_steps_through_its_proof(open_in_each, export, tmp_path):
    cells = [code("nim([1, 2]).bouton_proof()", "slide", SAVED), prose("The end", "slide")]
    alone = tmp_path / "alone.html"
    export(cells, "--slides").rename(alone)
    page = open_in_each(alone)
    page.locator(".nimlab-bar").wait_for()
    run(live_cells(page), "nim([29, 21, 11]).bouton_proof()")
    expect(page.get_by_text("Step 1 of 7")).to_be_visible()
    page.keyboard.press("ArrowRight")
    frames = list(click_through(page))
    steps = [re.search(r"Step (\d) of 7", own["text"])[1] for own in frames[:-1]]
    assert steps == list("234567") and frames[-1]["text"] == "The end"
    assert not any(own["tall"] or own["wide"] or own["smallest"][0] < 18 for own in frames)


def test_a_fold_on_a_slide_stays_as_the_lecturer_left_it(open_in_each, export):
    source = 'nim([1, 2]).outcome().folded("Who wins?")'
    page = open_in_each(export([code(source, "slide")], "--slides"))
    page.locator(".nimlab-bar").wait_for()
    run(live_cells(page))
    assert "N position" not in frame(page)["text"]
    advance_to(page, page.get_by_text("N position"))
    run(live_cells(page), source.replace("1", "2"))
    expect(page.get_by_text("P position")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_text("P position")).to_be_hidden()


def test_any_position_is_tried_in_every_view_and_its_link_brings_it_back(open_in_each, course):
    page = open_in_each(course / "site" / "index.html")
    page.get_by_role("link", name="Try any position").click()
    field, results = page.get_by_label("A position"), page.locator(".results")
    field.fill("29 21 11")
    field.press("Enter")
    expect(results).to_contain_text("nim[29, 21, 11]")
    page.get_by_role("button", name="Bouton's proof").click()
    expect(results).to_contain_text("Step 1 of 7")
    run(live_cells(page), 'show!["Mine & yours #1"]')
    other = open_in_each(course / "site" / "index.html")
    other.goto(page.get_by_role("link", name="A link to what you see").evaluate("own => own.href"))
    expect(other.locator(".results")).to_have_text("Mine & yours #1")
    expect(other.get_by_label("A position")).to_have_value("29 21 11")
    field.fill('kyles[5] "')
    field.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(results).to_be_hidden()
    page.go_back()
    expect(results).to_have_text("Mine & yours #1")
    page.get_by_text("Examples of each game").click()
    for example in page.locator("#examples button").all():
        example.click()
        expect(editor(page.locator(".cell"))).to_have_value(
            re.compile(re.escape(example.inner_text()))
        )
        expect(page.locator("#answer")).to_be_visible()


def test_a_page_can_send_nothing(browser, course):
    page = browser.new_page()
    page.route("http://localhost/**", lambda route: route.fulfill(body="heard"))
    page.goto((course / "site" / "try.html").as_uri())
    sent = "fetch('http://localhost/', { mode: 'no-cors' }).then(() => 'sent', () => 'refused')"
    assert page.evaluate(sent) == "refused"
    page.close()


def test_the_engine_is_at_most_a_megabyte_and_names_no_home_folder(course):
    (file,) = course.glob("site/files/engine-*.js")
    packed = base64.b64decode(file.read_text().split('"')[1])
    assert len(packed) <= 1_000_000
    assert bytes(Path.home() / ".cargo") not in gzip.decompress(packed)


def test_pages_with_no_engine_say_so(open_in_each, export, course, tmp_path):
    cells = [code("nim([1])", shows=SAVED)]
    for options in [(), ("--slides",)]:
        page = open_in_each(export(cells, "--read-only", *options))
        expect(page.get_by_text(re.compile("read-only", re.IGNORECASE))).to_be_visible()
        expect(page.get_by_text("Saved")).to_be_visible()
        expect(page.locator("textarea")).to_have_count(0)
    parted = tmp_path / "parted.html"
    parted.write_bytes((course / "site" / "tour.html").read_bytes())
    expect(open_in_each(parted).get_by_role("alert")).to_contain_text("could not load its engine")


def test_cells_below_follow_a_variable_that_has_changed(open_in_each, export):
    sources = ["let n = 2;", "let m = n + 1;", "m * 10", "let n = 5; n"]
    page = open_in_each(export([code(source, shows=SAVED) for source in sources]))
    first, _, product, own = live_cells(page).all()
    run(first, "let n = 6;")
    expect(product.locator(".results")).to_have_text("70")
    button(first, "Reset").click()
    expect(product.locator(".results")).to_have_text("30")
    expect(own.locator(".results")).to_have_text("Saved")


def test_cells_below_follow_a_variable_that_is_changed_in_place(open_offline, export):
    sources = ["let mut row = vec![1];", "row.push(2);", "row.len()"]
    page = open_offline(export([code(source, shows=SAVED) for source in sources]))
    _, change, length = live_cells(page).all()
    run(change, "row.push(2); row.push(3);")
    expect(length.locator(".results")).to_have_text("3")
    run(change, "0")
    expect(length.locator(".results")).to_have_text("1")


def test_a_board_on_a_phone_takes_quick_taps_but_no_double_click(open_offline, export):
    page = open_offline(export([code("0")]), viewport={"width": 390, "height": 780})
    board = run(live_cells(page), "nim([20, 6]).play()").locator(BOARD)
    press(board, "Two people")
    stone = lambda words: board.get_by_role("button", name=f"{words} heap", exact=True)
    assert stone("take 1 from the first").bounding_box()["width"] >= 23
    stone("take 1 from the second").dblclick()
    expect(board.locator(".label")).to_have_text(["20", "5"])
    click_as_the_second(stone("take 2 from the second"))
    expect(board.locator(".label")).to_have_text(["20", "3"])
