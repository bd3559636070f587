"""Times the commands at a classroom size and at ten times that: python3 benches/commands.py."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
NIMLAB = CHECKOUT / "target/release/nimlab"
SHEET = CHECKOUT / "tests/data/homework.toml"
LESSON = CHECKOUT / "notebooks/07-boutons-theorem.ipynb"


def milliseconds(*arguments: str | Path) -> float:
    started = time.perf_counter()
    subprocess.run([NIMLAB, *arguments], check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - started)


def measure(folder: Path, scale: int) -> dict[str, float]:
    roster, work, lessons = folder / "roster.csv", folder / "work", folder / "lessons"
    roster.write_text("name\n" + "".join(f"Student {n}\n" for n in range(200 * scale)))
    lessons.mkdir()
    for number in range(scale):
        shutil.copy(LESSON, lessons / f"{number}.ipynb")
    times = {
        "solve, three heaps near 100": milliseconds("solve", f"kayles[{97 * scale}, 83, 101]"),
        "export, one lesson": milliseconds("export", lessons, "--out", folder / "site"),
        "assign, 200 students": milliseconds("assign", SHEET, "--roster", roster, "--out", work),
    }
    for notebook in work.glob("*.ipynb"):
        notebook.write_text(notebook.read_text().replace(r"r\"\"", r"r\"17\""))
    archive = shutil.make_archive(str(folder / "submissions"), "zip", work)
    times["grade, a zip of 200 students"] = milliseconds(
        "grade", SHEET, archive, "--roster", roster, "--out", folder / "marks"
    )
    return times


def until_jupyter_starts(folder: Path) -> float:
    started = time.perf_counter()
    with subprocess.Popen(
        [NIMLAB, "lab", folder / "course", "--no-browser"],
        env=os.environ | {"JUPYTER_DATA_DIR": str(folder)},
        stderr=subprocess.PIPE,
        text=True,
    ) as launcher:
        next(line for line in launcher.stderr or [] if line.startswith("Opening"))
        launcher.kill()
    return 1000 * (time.perf_counter() - started)


if __name__ == "__main__":
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=CHECKOUT, check=True)
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        usual, large = measure(Path(first), 1), measure(Path(second), 10)
        print("| Command | Classroom size, ms | Ten times that, ms |\n|---|--:|--:|")
        for name in usual:
            print(f"| {name} | {usual[name]:.0f} | {large[name]:.0f} |")
        until_jupyter_starts(Path(first))
        print(f"| a later run, until Jupyter starts | {until_jupyter_starts(Path(first)):.0f} | |")
