import pytest
from playing import labels

# A position, the pieces of a move, and what it leaves.
MOVES = [
    ("twins[THHT]", ["place 2", "place 3"], "TTTT"),
    ("turning_turtles[THHTH]", ["place 5", "place 1"], "HHHTT"),
    ("mock_turtles[HHHT]", ["place 1", "place 2", "place 3"], "TTTT"),
    ("ruler[THHH]", ["place 2", "place 4"], "TTTT"),
    (
        "rugs[HHH/HHH]",
        [f"row {r}, column {c}" for r in (1, 2) for c in (1, 3)],
        "TTT/TTT",
    ),
    (
        "turning_corners[TTT/THH]",
        [f"row {r}, column {c}" for r in (1, 2) for c in (2, 3)],
        "THH/TTT",
    ),
    (
        "tartan(ruler, twins)[THT/HTH]",
        ["row 2, column 1", "row 2, column 3", "row 1, column 1", "row 1, column 3"],
        "HHH/TTT",
    ),
    ("nimble[2, 5, 9]", ["coin 1 on place 9", "place 7"], "2, 5, 7"),
    ("silver_dollar[2, 5, 9]", ["place 9", "place 8"], "2, 5, 8"),
    ("staircase[1, 4, 3]", ["coin 3 on place 2"], "3, 2, 3"),
]


def click(board, name):
    """Clicks the middle of a piece with the mouse, as a person would."""
    spots = board.evaluate("b => JSON.parse(b.querySelector('script').textContent).spots")
    spot = [words for _, words, *_ in spots].index(name)
    board.locator(f'.open[data-spot="{spot}"]').click()


@pytest.fixture(scope="module")
def exported(boards_page):
    return boards_page({f"c{n}": f'game("{move[0]}").play()' for n, move in enumerate(MOVES)})


@pytest.mark.parametrize("index", range(len(MOVES)), ids=[position for position, _, _ in MOVES])
def test_a_move_is_made_on_the_picture(open_offline, exported, index):
    _, pieces, left = MOVES[index]
    page = open_offline(exported, viewport={"width": 390, "height": 800})
    board = page.locator("nimlab-board-2").nth(index)
    board.locator(".modes button").last.click()
    for piece in pieces:
        click(board, piece)
    for confirm in board.locator("button.play").all():
        confirm.click()
    assert labels(board) == [left]
