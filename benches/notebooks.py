"""Times the nimlab kernel against stock evcxr, side by side, and prints Markdown.

Run it with the set-up's own Python, after `cargo run --release -- setup`:

    "$NIMLAB_HOME/nimlab-python/bin/python" benches/notebooks.py

The stock kernel has its cache on, and warm. It needs the standard library's source: rustup's
rust-src, or RUST_SRC_PATH.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.manager import start_new_kernel

CHECKOUT = Path(__file__).resolve().parents[1]
HOME = Path(sys.prefix).parent
DEPENDENCY = f"nimlab = {{ path = {json.dumps(str(CHECKOUT))}, default-features = false }}"
IMPORT = "use nimlab::prelude::*;"
LESSONS = ["07-boutons-theorem", "03-nim-heaps", "10-your-own-games"]
OTHER_KINDS = [
    ("variables", "let g = nim([3, 5, 8]);"),
    ("variables", "(g + g).outcome()"),
    ("plain Rust", "let squares: Vec<u64> = (1..9).map(|n| n * n).collect();"),
    ("plain Rust", "(1..200_000_000u64).filter(|n| n % 7 == 3).count() + squares.len()"),
]
WORK = {
    "A library call": 'octal("0.6").values(200_000).len()',
    "A closure game of 10^6 positions": "game_from((999, 999), |&(x, y): &(i32, i32)| "
    "[(x - 1, y), (x, y - 2), (x - 3, y - 1)].into_iter().filter(|&(a, b)| a.min(b) >= 0)).value()",
}


class CellFailed(Exception):
    pass


class Kernel:
    def __init__(self, name: str) -> None:
        self.manager, self.client = start_new_kernel(kernel_name=name, stdout=subprocess.DEVNULL)

    def run(self, code: str) -> tuple[float, str]:
        shown: list[str] = []

        def collect(message: dict[str, Any]) -> None:
            shown.append(message["content"].get("data", {}).get("text/plain", ""))

        started = time.perf_counter()
        reply = self.client.execute_interactive(code, output_hook=collect, timeout=900)
        if reply["content"]["status"] != "ok":
            raise CellFailed(code)
        return time.perf_counter() - started, "".join(shown)

    def megabytes(self) -> float:
        root = psutil.Process(getattr(self.manager.provisioner, "pid", None))
        return float(sum(p.memory_info().rss for p in [root, *root.children(True)])) / 1e6


def lesson_cells(lesson: str) -> list[str]:
    cells = json.loads((CHECKOUT / "notebooks" / f"{lesson}.ipynb").read_text())["cells"]
    runs = [cell for cell in cells if "raises-exception" not in cell["metadata"].get("tags", [])]
    return ["".join(cell["source"]) for cell in runs if cell["cell_type"] == "code"][1:]


def edited(code: str) -> str:
    """The cell with its first number raised by one, as a reader would change it."""
    return re.sub(r"(?<=[\[(])\d+(?=[\]),])", lambda number: str(int(number[0]) + 1), code, count=1)


def timed(work: str) -> str:
    once = f"let start = std::time::Instant::now(); std::hint::black_box({work});"
    return f"(0..5).map(|_| {{ {once} start.elapsed().as_secs_f64() }}).fold(f64::MAX, f64::min)"


def in_release_build(folder: Path) -> list[float]:
    prints = "".join(f'println!("{{}}", {timed(work)});' for work in WORK.values())
    (folder / "src").mkdir()
    (folder / "src/main.rs").write_text(f"{IMPORT} fn main() {{ {prints} }}")
    package = '[package]\nname = "release"\nedition = "2024"\n[dependencies]\n'
    (folder / "Cargo.toml").write_text(package + DEPENDENCY)
    output = subprocess.check_output(["cargo", "run", "--release", "--quiet"], cwd=folder)
    return [float(line) for line in output.split()]


def row(measure: str, theirs: float, ours: float, unit: str = "s") -> None:
    digits = 0 if unit == "MB" else 2
    ratio = f"{ours / theirs:.0%}" if unit == "MB" else f"{theirs / ours:.1f}× faster"
    print(f"| {measure} | {theirs:.{digits}f} {unit} | {ours:.{digits}f} {unit} | {ratio} |")


def start(name: str, first_cell: str) -> tuple[Kernel, float, float]:
    """A kernel, with its time from start to first table, and its time for the first cell."""
    started = time.perf_counter()
    kernel = Kernel(name)
    first, _ = kernel.run(f"{first_cell}\naddition_table(0..=7)")
    return kernel, time.perf_counter() - started, first


def main(folder: Path) -> None:
    arguments = [
        str(HOME / "nimlab-evcxr/bin/evcxr_jupyter"),
        "--control_file",
        "{connection_file}",
    ]
    (folder / "kernels/stock").mkdir(parents=True)
    spec = {"argv": arguments, "display_name": "stock", "language": "rust"}
    (folder / "kernels/stock/kernel.json").write_text(json.dumps(spec))
    os.environ.update(JUPYTER_PATH=str(folder), EVCXR_CONFIG_DIR=str(folder))
    os.environ.update(XDG_CACHE_HOME=str(folder / "cache"))
    # evcxr caches no crate that is built incrementally, as one that is named by its path would be.
    (folder / ".cargo").mkdir()
    (folder / ".cargo/config.toml").write_text("profile.dev.package.nimlab.incremental = false")
    os.environ.update(TMPDIR=str(folder))
    (folder / "init.evcxr").write_text(":cache 2000\n:offline 1\n")

    start("stock", f":dep {DEPENDENCY}\n{IMPORT}")[0].manager.shutdown_kernel()
    stock, stock_table, stock_first = start("stock", f":dep {DEPENDENCY}\n{IMPORT}")
    if not any(folder.glob("cache/evcxr/*/libnimlab-*.rlib")):
        sys.exit("The stock kernel did not cache the library.")
    ours, our_table, our_first = start("nimlab", IMPORT)
    print("| Measure | Stock evcxr | nimlab | Ratio |\n|---|--:|--:|--:|")
    row("Kernel start to the first table", stock_table, our_table)
    row("The first cell, once the kernel is ready", stock_first, our_first)

    times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def compare(kind: str, code: str) -> None:
        (our_time, our_output), (their_time, their_output) = ours.run(code), stock.run(code)
        if their_output.removesuffix("()") != our_output:
            sys.exit(f"The kernels disagree on: {code}")
        times[kind].append((their_time, our_time))

    for lesson in LESSONS:
        for code in lesson_cells(lesson):
            kind = "closures" if "|" in code else "library calls"
            compare(f"{kind}, as in the lessons", code)
            if edited(code) != code:
                with suppress(CellFailed):  # The edit may ask for an illegal move.
                    compare(f"{kind}, freshly edited", edited(code))
        if lesson == LESSONS[0]:
            row("Memory after a lesson", stock.megabytes(), ours.megabytes(), "MB")
    for kind, code in OTHER_KINDS:
        compare(kind, code)
    groups = {"summed": [pair for pairs in times.values() for pair in pairs], **times}
    for kind, pairs in groups.items():
        row(f"{len(pairs)} other cells: {kind}", sum(a for a, _ in pairs), sum(b for _, b in pairs))

    print("\n| Work | Release build | In a cell | Ratio |\n|---|--:|--:|--:|")
    for (name, work), release in zip(WORK.items(), in_release_build(folder), strict=True):
        cell = float(ours.run(timed(work))[1])
        print(f"| {name} | {release:.3f} s | {cell:.3f} s | {cell / release:.2f}× the time |")
    for kernel in (stock, ours):
        kernel.manager.shutdown_kernel()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
