"""Times the commands at a classroom size and at ten times that: python3 benches/commands.py."""

import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
NIMLAB = CHECKOUT / "target/release/nimlab"
SHEET = CHECKOUT / "tests/data/homework.toml"
OWN_GAMES = CHECKOUT / "tests/data/own-games.toml"
LESSON = CHECKOUT / "notebooks/07-boutons-theorem.ipynb"


def milliseconds(*arguments: str | Path) -> float:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    subprocess.run([NIMLAB, *arguments], check=True, capture_output=True)
    return 1000 * (spent() - before)


def answer(work: Path) -> None:
    for notebook in work.glob("*.ipynb"):
        notebook.write_text(notebook.read_text().replace(r"r\"\"", r"r\"17\""))


def measure(folder: Path, scale: int) -> dict[str, float]:
    roster, work, lessons = folder / "roster.csv", folder / "work", folder / "lessons"
    roster.write_text("name\n" + "".join(f"Student {n}\n" for n in range(200 * scale)))
    lessons.mkdir()
    for number in range(scale):
        shutil.copy(LESSON, lessons / f"{number}.ipynb")
    times = {
        "solve, three heaps near 100": milliseconds("solve", f"kayles[{97 * scale}, 83, 101]"),
        "eval, a board with 400 moves": milliseconds(
            "eval", f"nim([{int(29 * scale**0.5)}, 21, 11]).play()"
        ),
        "export, one lesson": milliseconds("export", lessons, "--out", folder / "site"),
        "export, one deck": milliseconds("export", lessons, "--slides", "--out", folder / "decks"),
        "assign, 200 students": milliseconds("assign", SHEET, "--roster", roster, "--out", work),
    }
    answer(work)
    archive = shutil.make_archive(str(folder / "submissions"), "zip", work)
    times["grade, a zip of 200 students"] = milliseconds(
        "grade", SHEET, archive, "--roster", roster, "--out", folder / "marks"
    )
    own = folder / "own"
    roster.write_text("name\n" + "".join(f"Student {n}\n" for n in range(30 * scale)))
    times["assign, 30 students and the sheet's own games"] = milliseconds(
        "assign", OWN_GAMES, "--roster", roster, "--out", own
    )
    answer(own)
    times["grade those 30"] = milliseconds(
        "grade", OWN_GAMES, own, "--roster", roster, "--out", folder / "own-marks"
    )
    return times


if __name__ == "__main__":
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=CHECKOUT, check=True)
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        # The first export builds the engine.
        subprocess.run([NIMLAB, "export", LESSON, "--out", Path(first) / "first"], check=True)
        usual, large = measure(Path(first), 1), measure(Path(second), 10)
        print("| Command | Classroom size, ms | Ten times that, ms |\n|---|--:|--:|")
        for name in usual:
            print(f"| {name} | {usual[name]:.0f} | {large[name]:.0f} |")
