import json
import random
import subprocess

import pytest
from playing import labels, play_out, press, status
from playwright.sync_api import expect

BOARDS = {
    "nim": "nim([29, 21, 11]).play()",
    "mixed": 'game("kayles[6] + king[2,2] + chomp[3,2] + wythoff[1,2] + graph(a>b>c, a>c)[a] '
    '+ {*1, grundy[4] + *1}").play()',
    "own": "(game_from((2, 3), |&(x, y)| (0..y).map(move |b| (x, b))) "
    "+ splitting_game(|n| [[n - 3, 1, 1]]).heap(7)).play()",
    "misere": 'game("misere nim[1, 1, 4] + kayles[3]").play()',
    "mirror": 'mirror_opponent(game("kayles[5] + {*1 + *2} + king[1, 2]"))',
    "zero": "zero_opponent(subtraction([2, 3]).heap(13), nim([1, 2, 3]))",
    "mex": 'mex_opponent(game("{*0, *1, *2, *5, kayles[5]}"))',
    "bouton": "bouton_opponent(nim([3, 5, 6]))",
    "hostile": 'game("graph(\\"</script><img src=x onerror=alert(1)> $&\\">b)'
    '[\\"</script><img src=x onerror=alert(1)> $&\\"]").play()',
}


@pytest.fixture(scope="module")
def exported(nimlab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("boards")
    blank = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    cells = [blank | {"id": name, "source": code} for name, code in BOARDS.items()]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    (folder / "boards.ipynb").write_text(json.dumps(notebook))
    subprocess.run([nimlab, "run", "--save", "boards.ipynb"], cwd=folder, check=True)
    subprocess.run([nimlab, "export", "boards.ipynb", "--out", "."], cwd=folder, check=True)
    return folder / "boards.html"


def board_named(page, name):
    return page.locator("nimlab-board-2").nth(list(BOARDS).index(name))


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("mirror", {"Mirror."}),
        ("zero", {"Open in G.", "Answer in G.", "Answer in H."}),
        ("bouton", {"Return to zero."}),
    ],
)
def test_a_proofs_strategy_always_wins(open_offline, exported, name, steps):
    board, dice, seen = board_named(open_offline(exported), name), random.Random(1), set()
    for _ in range(5):
        seen |= play_out(board, dice.choice)
        assert status(board) == "You cannot move. The computer wins."
        press(board, "Restart")
    assert seen == steps


def test_the_mex_rule_answers_all_three_cases(open_offline, exported):
    board, dice = board_named(open_offline(exported), "mex"), random.Random(2)
    for move, case, reached in [
        ("choose *1 in the set", "Case 1", ["*1", "*1"]),
        ("take 1 from the heap (The heap)", "Case 2", ["*2", "*2"]),
        ("choose *5 in the set", "Case 3", ["*3", "*3"]),
    ]:
        press(board, move)
        expect(board.locator(".log")).to_contain_text(case)
        assert labels(board) == reached
        play_out(board, dice.choice)
        assert status(board).endswith("The computer wins.")
        press(board, "Restart")


@pytest.mark.parametrize("name", ["nim", "mixed", "own", "misere"])
def test_the_computer_wins_a_won_game(open_offline, exported, name):
    board, dice = board_named(open_offline(exported), name), random.Random(3)
    board.get_by_role("button", name="Show").click()
    board.locator("select").select_option(index=int("N:" in status(board)))
    for _ in range(3):
        play_out(board, dice.choice)
        assert status(board).endswith("The computer wins.")
        press(board, "Restart")


def test_hints_win_and_boards_do_not_interfere(open_offline, exported):
    page = open_offline(exported)
    board = board_named(page, "nim")
    press(board, "Show values")
    assert "*3" in status(board)
    press(board, "Hint")
    assert "take 3 from the third heap" in status(board)
    while "cannot move" not in status(board):
        press(board, "Hint")
        board.locator(".hinted").first.click()
    assert status(board) == "The computer cannot move. You win."
    assert labels(board_named(page, "bouton")) == ["3", "5", "6"]


def test_two_people_by_touch_and_keyboard_with_undo(open_offline, exported):
    page = open_offline(exported, has_touch=True, viewport={"width": 390, "height": 800})
    board = board_named(page, "bouton")
    board.locator(".stone").nth(1).tap()
    assert labels(board) == ["1", "5", "4"]
    expect(board.locator(".log")).to_contain_text("6 ⊕ 2 = 4")
    press(board, "Undo")
    assert labels(board) == ["3", "5", "6"]

    board = board_named(page, "nim")
    board.locator("select").select_option("Two people")
    board.get_by_role("button", name="Restart").focus()
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert (labels(board), status(board)[:8]) == (["1", "21", "11"], "Player 2")
    page.keyboard.press(" ")
    assert labels(board) == ["0", "21", "11"]


def test_names_stay_text(open_offline, exported):
    board = board_named(open_offline(exported), "hostile")
    assert labels(board) == ['"</script><img src=x onerror=alert(1)> $&"']


def test_without_scripts_a_picture_remains(open_offline, exported):
    board = board_named(open_offline(exported, java_script_enabled=False), "nim")
    expect(board.get_by_alt_text("Heaps of 29, 21 and 11 stones")).to_be_visible()
    expect(board.get_by_text("To play, run this cell")).to_be_visible()
