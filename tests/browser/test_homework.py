"""Homework that is answered on the class's page, and then marked."""

import csv
import json
import re
import subprocess
from pathlib import Path

import pytest
from answering import PHONE, fits, form, press, restore, says, type_in, typed
from playwright.sync_api import expect

DATA = Path(__file__).parents[1] / "data"
SHEET = DATA / "own-game-homework.toml"
PROOF = 'She says "#odd" \\ even.\n\n    証明 שלום <b>$x$</b>'


def assign(nimlab, sheet, folder):
    (folder / "class.csv").write_text("name,id\nAda Byron,4711\nБорис Делоне,4712\n")
    command = [nimlab, "assign", sheet, "--roster", "class.csv", "--out", "out"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "out" / "homework.html", *sorted((folder / "out").glob("*.ipynb"))


@pytest.fixture(scope="module")
def homework(nimlab, tmp_path_factory):
    """The page, and the two students' notebooks."""
    return assign(nimlab, SHEET, tmp_path_factory.mktemp("homework"))


def open_notebook(page, path):
    page.locator("input[type=file]").set_input_files(path)
    expect(page.locator(".opening")).not_to_contain_text("Opening", timeout=60_000)


def download(page, path):
    """Firefox's driver reports no downloads, so this reads what the page hands to the browser."""
    page.evaluate("""() => {
        const address = URL.createObjectURL;
        URL.createObjectURL = (file) => address(window.handed = file);
    }""")
    press(page, "Download your notebook")
    expect(page.locator(".outcome")).to_contain_text("Hand in", timeout=60_000)
    path.parent.mkdir(exist_ok=True)
    path.write_text(page.evaluate("handed.text()"))
    return path


def question(page, number):
    return form(page, f"Question {number}")


def test_homework_on_the_teachers_own_game_is_handed_in_and_marked(
    open_in_each, homework, nimlab, tmp_path
):
    file, ada, boris = homework
    assert not re.search("Byron|Делоне|only odd divisors|nimlab-sheet-", file.read_text())
    page = open_in_each(file, **PHONE)
    open_notebook(page, ada)
    expect(page.locator(".student")).to_contain_text("Ada Byron")
    # The odd heaps are P: an odd number has only odd divisors, and 1 divides an even one.
    press(question(page, 1), "take 3 from the first heap")
    says(question(page, 1), "I read your answer as")
    press(question(page, 2), "1", "3", "5", "7")
    heap = int(re.search(r"\[(\d+)\]", question(page, 3).inner_text())[1])
    press(question(page, 3), "The first player (N)" if heap % 2 else "The second player (P)")
    type_in(question(page, 4), PROOF, None)
    handed_in = download(page, tmp_path / "in" / ada.name)
    assert not re.search("Right|Not right|Hint|Solution", page.locator("main").inner_text())
    assert fits(page)

    before, after = (json.loads(path.read_text()) for path in [ada, handed_in])
    assert after["cells"][5]["source"][-1] == 'sheet.answer("2", r"1, 3, 5, 7")'
    for place in [3, 5, 7, 9]:
        before["cells"][place] |= {key: after["cells"][place][key] for key in ["source", "outputs"]}
    shown = after["cells"][5]["outputs"][0]["data"]
    assert all(
        "the P positions 1, 3, 5 and 7" in shown[kind] for kind in ["text/html", "text/plain"]
    )
    assert handed_in.read_text() == json.dumps(before, indent=1, ensure_ascii=False) + "\n"
    grade = [nimlab, "grade", SHEET, "in", "--assigned", file.parent, "--out", "marks"]
    subprocess.run(grade, cwd=tmp_path, check=True)
    marks = (tmp_path / "marks" / "marks.csv").read_text(encoding="utf-8-sig")
    row = next(row for row in csv.reader(marks.splitlines()) if "Ada Byron" in row)
    assert "|2|1|0|to read|" in "|".join(row)

    # The next student finds nothing of hers, and she finds it all, even from her blank notebook.
    page.reload()
    assert "Byron" not in page.locator("body").inner_text()
    open_notebook(page, boris)
    expect(page.locator("nimlab-progress")).to_contain_text("0 of 4 done")
    expect(typed(question(page, 4))).to_have_value("")
    open_notebook(page, ada)
    expect(typed(question(page, 4))).to_have_value(PROOF)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Erase my answers from this computer")
    open_notebook(page, ada)
    expect(typed(question(page, 4))).to_have_value("")
    open_notebook(page, handed_in)
    expect(typed(question(page, 4))).to_have_value(PROOF)
    expect(page.locator("nimlab-progress")).to_contain_text("4 of 4 done")


def test_work_from_jupyter_is_kept_and_never_trusted(open_offline, homework, tmp_path):
    file, ada, _ = homework
    page = open_offline(file)
    open_notebook(page, ada)
    type_in(question(page, 1), "12 -> 9", "Confirm")
    type_in(question(page, 3), "first", "Confirm")

    notebook = json.loads(ada.read_text())
    markup = "<img src=x onerror='document.title = 1'>"
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": markup}}
    notebook["cells"][3] |= {"source": 'sheet.answer("1", "12 -> 11")', "outputs": [output]}
    added = {"cell_type": "markdown", "id": "mine", "metadata": {}, "source": markup}
    notebook["cells"].insert(4, added)
    del notebook["cells"][6]
    page.evaluate(
        """(text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "mine.ipynb"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        json.dumps(notebook),
    )
    expect(typed(question(page, 1))).to_have_value("12 -> 11")
    expect(typed(question(page, 3))).to_have_value("first")
    expect(page.get_by_text(markup)).to_be_visible()
    press(page, "Use this one instead")
    press(question(page, 2), "None of them")
    with page.expect_download() as fetched:
        press(page, "Download your notebook")
    assert (fetched.value.suggested_filename, page.title()) == ("mine.ipynb", "Divisors")
    cells = json.loads(fetched.value.path().read_text())["cells"]
    assert cells[3]["source"] == ['sheet.answer("1", r"12 -> 9")']
    assert "onerror" not in json.dumps(cells[3]["outputs"])
    assert (cells[4], cells[-1]["source"]) == (added, ['sheet.answer("2", r"none")'])


def test_the_download_warns_of_a_half_filled_table(open_offline, nimlab, tmp_path):
    sheet = tmp_path / "table.toml"
    sheet.write_text('title = "Table"\n[[question]]\nkind = "table"\nrange = "0..1"\n')
    file, ada, _ = assign(nimlab, sheet, tmp_path)
    page = open_offline(file, **PHONE)
    open_notebook(page, ada)
    page.locator(".form-cells input").first.fill("0 1")
    download(page, tmp_path / "in" / ada.name)
    expect(page.locator(".outcome")).to_contain_text("Still unfinished: question 1.")
    expect(page.locator("nimlab-progress")).to_contain_text("0 of 1 done")
    page.locator(".form-cells input").first.fill("0 1 1 0")
    download(page, tmp_path / "in" / ada.name)
    expect(page.locator(".outcome")).not_to_contain_text("Still")


def test_a_wrong_or_damaged_file_is_named_as_such(open_offline, homework, tmp_path):
    file, ada, _ = homework
    page = open_offline(file)
    files = {
        "cut.ipynb": (ada.read_bytes()[:900], "It is damaged."),
        "scan.pdf": (b"%PDF-1.7\xff\xfe", "It is not a notebook."),
        "list.ipynb": (b"[1]", "It is not a Jupyter notebook."),
        "lesson.ipynb": (b'{"cells": []}', "It is not a nimlab worksheet."),
        "old.ipynb": ((DATA / "format-2.ipynb").read_bytes(), "with other questions"),
    }
    for name, (content, message) in files.items():
        (tmp_path / name).write_bytes(content)
        open_notebook(page, tmp_path / name)
        expect(page.get_by_role("alert")).to_contain_text(f"{name} was not opened.")
        expect(page.get_by_role("alert")).to_contain_text(message)


def test_a_half_done_notebook_of_format_1_opens_with_its_answers(open_offline, nimlab, tmp_path):
    page = open_offline(assign(nimlab, DATA / "homework.toml", tmp_path)[0])
    open_notebook(page, DATA / "format-1.ipynb")
    source = "".join(json.loads((DATA / "format-1.ipynb").read_text())["cells"][3]["source"])
    expect(page.locator(".form-typing input").first).to_have_value(re.findall('"(.*?)"', source)[1])
    expect(page.locator(".form-response").first).to_contain_text("I read your answer as")
    handed_in = download(page, tmp_path / "in" / "a.ipynb")
    assert handed_in.read_text().strip() == (DATA / "format-1.ipynb").read_text().strip()


def test_answers_that_were_stored_are_found(open_offline, nimlab, tmp_path):
    page = open_offline(assign(nimlab, DATA / "homework.toml", tmp_path)[0])
    restore(page, "homework")
    open_notebook(page, DATA / "format-1.ipynb")
    expect(typed(question(page, "mirror"))).to_have_value("I copy each move, so I am never stuck.")
    expect(page.locator(".restored")).to_be_visible()
