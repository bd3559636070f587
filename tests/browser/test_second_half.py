"""Hackenbush, Cram, Moore's Nim, Fibonacci Nim and Euclid's game, played by clicking."""

import pytest
from playing import press, status

# Each position, the pieces that are clicked, and the move that this makes.
PLAYS = {
    "cram[4, 4]": (["row 2, column 2", "column 2, rows 2 and 3"], "cover column 2, rows 2 and 3"),
    "hackenbush[0-1-2-0, 2-3, 3-3, 0-4]": (["cut 2-3"], "cut 2-3 in the drawing"),
    "moore(2)[2, 3, 4]": (
        ["number 3 in row 2", "take 1 from the second heap and 2 from the third"],
        "take 1 from the second heap and 2 from the third heap",
    ),
    "fibonacci_nim[17, 6]": (["take 4"], "take 4 from the pile"),
    "euclid[25, 7]": (["take 2 × 7"], "take 2 × 7 from 25"),
}


@pytest.fixture(scope="module")
def exported(boards_page):
    return boards_page({f"c{n}": f'game("{text}").play()' for n, text in enumerate(PLAYS)})


def click(page, piece):
    """With the mouse, since an upright edge has no width for Playwright to find."""
    x, y = piece.evaluate("""piece => {
        piece.scrollIntoView({ block: "center" });
        const line = piece.querySelector("polyline, path");
        const box = piece.getBoundingClientRect();
        if (!line) return [box.x + box.width / 2, box.y + box.height / 2];
        const middle = line.getPointAtLength(line.getTotalLength() / 2);
        const { x, y } = middle.matrixTransform(line.getScreenCTM());
        return [x, y];
    }""")
    page.mouse.click(x, y)


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize("position", PLAYS)
def test_a_game_is_played_on_its_picture(open_offline, exported, position, width):
    page = open_offline(exported, viewport={"width": width, "height": 800})
    board = page.locator("nimlab-board-2").nth(list(PLAYS).index(position))
    press(board, "Two people")
    pieces, words = PLAYS[position]
    for piece in pieces:
        click(page, board.locator(f'.open[aria-label*="{piece}"]'))
    assert f"Player 1: {words}" in board.locator(".log").inner_text()
    for _ in range(40):
        for wish in [".next", ".play", ".open"]:
            if board.locator(wish).count():
                click(page, board.locator(wish).first)
                break
    assert "cannot move" in status(board)
