import random
from itertools import pairwise
from pathlib import Path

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
    "blocks": "bouton_opponent(nim([3, 5, 8]))",
    "pins": "kayles().heap(7).play()",
    "splits": 'game("grundy[7] + lasker[4] + dawsons_chess[6]").play()',
    "dominoes": 'game_on_grid("..../..../..../....", |board, moves| { for a in board.places() { '
    "for b in board.neighbours(a) { moves.to(board.without(a).without(b)); } } })"
    ".falling_apart().play()",
    "triangle": 'game_on_graph("a-b-c-a", |graph, moves| { for v in graph.places() { '
    "moves.click(v, graph.without(1).without(2).without(3)); } }).play()",
    "hostile": 'game("graph(\\"</script><img src=x onerror=alert(1)> $&\\">b)'
    '[\\"</script><img src=x onerror=alert(1)> $&\\"]").play()',
}


@pytest.fixture(scope="module")
def exported(boards_page):
    return boards_page(BOARDS)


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
        ("take 1 from the heap", "Case 2", ["*2", "*2"]),
        ("choose *5 in the set", "Case 3", ["*3", "*3"]),
    ]:
        press(board, move)
        expect(board.locator(".log")).to_contain_text(case)
        assert labels(board) == reached
        play_out(board, dice.choice)
        assert status(board).endswith("The computer wins.")
        press(board, "Restart")


@pytest.mark.parametrize("name", ["nim", "mixed", "own", "misere", "splits", "dominoes"])
def test_the_computer_wins_a_won_game(open_offline, exported, name):
    board, dice = board_named(open_offline(exported), name), random.Random(3)
    board.get_by_role("button", name="Show").click()
    press(board, "The computer starts" if "N:" in status(board) else "You start")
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
    expect(board.locator(".log")).to_contain_text("6 is 110, which has a 1 in the nim-sum's")
    expect(board.locator(".log")).to_contain_text("6 ⊕ 2 = 4")
    press(board, "Undo")
    assert labels(board) == ["3", "5", "6"]

    board = board_named(page, "nim")
    press(board, "Two people")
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


def two_people(page, name):
    board = board_named(page, name)
    press(board, "Two people")
    return board


def test_pins_fall_where_they_are_clicked(open_in_each, exported):
    board = two_people(open_in_each(exported), "pins")
    lefts = [pin.bounding_box()["x"] for pin in board.locator(".stone").all()]
    assert len({round(b - a) for a, b in pairwise(lefts)}) == 1
    for pin in (5, 4):
        board.locator(".stone").nth(pin).click()
    assert labels(board) == ["4", "1"]
    board.locator(".stone").nth(1).click()
    press(board, "take 1 from the first heap, leaving 1 and 2")
    assert labels(board) == ["1", "2", "1"]


def test_a_heap_is_split_in_a_gap(open_offline, exported):
    board = two_people(open_offline(exported), "splits")
    assert "the gap at which to split" in status(board)
    assert "or a gap to split the heap there" in status(board)
    board.locator(".cut").nth(4).click()
    board.locator(".part").nth(2).locator(".cut").first.click()
    board.locator(".part").last.locator(".stone").nth(3).click()
    assert labels(board) == ["5", "2", "1", "3", "2", "1"]


def test_a_board_falls_apart_in_one_picture(open_in_each, exported):
    board = two_people(open_in_each(exported), "dominoes")
    press(board, "Show values")
    square = lambda row, column: board.locator(".square").nth(4 * row + column)
    # A square that cannot go with the first starts the move again, and a second click undoes one.
    for row, column in [(3, 3), (0, 0), (0, 0), (1, 1), (0, 1), (2, 1), (3, 1)]:
        square(row, column).click()
    assert labels(board) == [".###/.###/.###/.### + ##../##../##../##.."]
    assert board.locator("svg").count() == 1
    assert board.locator(".square").count() == 16
    assert board.locator(".value").inner_text() == "*2 + *0"
    assert board.locator(".square.open").count() == 12


def test_each_click_that_makes_a_move_works(open_offline, exported):
    board = two_people(open_offline(exported), "triangle")
    for vertex in range(3):
        board.locator(".vertex").nth(vertex).click()
        assert status(board) == "Player 2 cannot move. Player 1 wins."
        press(board, "Undo")


def test_a_double_click_makes_one_move(open_offline, exported):
    page = open_offline(exported)
    board = two_people(page, "own")
    board.locator(".part button").nth(2).dblclick()
    assert board.locator(".log li").count() == 1
    board = two_people(page, "nim")
    board.locator(".stone").nth(3).dblclick()
    assert board.locator(".log li").count() == 1


def test_the_notebook_keeps_its_keys(open_offline, exported):
    page = open_offline(exported)
    board = two_people(page, "nim")
    # Like a cell of Jupyter's, this can hold the focus and listens for shortcuts.
    board.evaluate(
        """(board) => {
          window.heard = [];
          board.parentElement.tabIndex = 0;
          board.parentElement.onkeydown = ({ key }) => key.length > 1 && heard.push(key);
        }"""
    )
    board.locator(".stone").nth(28).click()
    page.keyboard.press("ArrowDown")
    board.locator(".stone").first.focus()
    page.keyboard.press("Shift+Enter")
    assert labels(board) == ["28", "21", "11"]
    page.keyboard.press("Enter")
    assert labels(board) == ["0", "21", "11"]
    assert page.evaluate("heard") == ["ArrowDown", "Shift", "Enter"]


def test_boutons_board_shows_the_odd_columns(open_offline, exported):
    board = board_named(open_offline(exported), "blocks")
    expect(board.get_by_role("img", name="Blocks left over: 8, 4 and 2")).to_be_visible()
    board.get_by_label("take 2 from the third heap").click()
    assert labels(board) == ["2", "5", "6"]
    expect(board.get_by_role("img", name="Blocks left over: 1")).to_be_visible()


BRIGHTNESS = """async (image) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const bytes = Uint8Array.from(image);
  pen.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, 1, 1);
  return pen.getImageData(0, 0, 1, 1).data[1];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pictures_follow_the_theme(open_offline, exported, scheme):
    page = open_offline(exported, color_scheme=scheme)
    still = open_offline(exported, color_scheme=scheme, java_script_enabled=False)
    for picture in (
        board_named(page, "triangle").locator("svg"),
        board_named(still, "triangle").locator("img"),
    ):
        brightness = page.evaluate(BRIGHTNESS, list(picture.screenshot()))
        assert (brightness < 128) == (scheme == "dark")


def test_a_released_board_plays_beside_a_new_one(open_offline, exported, tmp_path):
    released = (Path(__file__).parents[1] / "data" / "board-1.html").read_text()
    both = tmp_path / "both.html"
    both.write_text(exported.read_text().replace("</main>", f"{released}</main>"))
    page = open_offline(both)
    for board in (page.locator("nimlab-board-1"), board_named(page, "pins")):
        play_out(board, random.Random(4).choice)
        assert status(board).endswith(("wins.", "win."))
