def status(board):
    return board.locator(".status").inner_text()


def labels(board):
    return board.locator(".label").all_text_contents()


def press(board, name):
    board.get_by_role("button", name=name, exact=True).click()


def make_move(board, choose):
    """Clicks until a move has been made. It also works on a board of format 1."""
    choose(board.locator(".part .open, .part button").all()).click()
    while rest := board.locator(".part .next, .part .play").all():
        choose(rest).click()


def play_out(board, choose):
    """Clicks until the game is over, and returns the steps that the computer named."""
    steps = set(board.locator(".log b").all_inner_texts())
    while "cannot move" not in status(board):
        make_move(board, choose)
        steps |= set(board.locator(".log b").all_inner_texts())
    return {step.strip() for step in steps} - {""}


def click_as_the_second(piece):
    """A browser counts a quick tap on another piece as the second half of a double click."""
    piece.hover()
    piece.page.mouse.down(click_count=2)
    piece.page.mouse.up(click_count=2)
