"""Times the first `cargo run --release` of each git revision named, and prints Markdown.

Each starts from a fresh clone and an empty NIMLAB_HOME. Downloads come from the usual caches.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]


def first_run(revision: str, folder: Path) -> list[float]:
    """Seconds until nimlab is built, and until the first lesson is served."""
    clone, log = folder / "clone", folder / "log"
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", revision], cwd=clone, check=True)
    private = {name: str(folder / name) for name in ("NIMLAB_HOME", "JUPYTER_DATA_DIR")}
    started = time.perf_counter()
    with log.open("w") as output:
        launcher = subprocess.Popen(
            ["cargo", "run", "--release", "--", "--no-browser"],
            cwd=clone,
            env=os.environ | private,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )

    def wait_for(pattern: str) -> tuple[re.Match[str], float]:
        while not (found := re.search(pattern, log.read_text())):
            if launcher.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.1)
        return found, time.perf_counter() - started

    try:
        _, built = wait_for("Running")
        address, _ = wait_for(r"(http://127\.0\.0\.1:\d+)\S+(\?token=\w+)")
        urllib.request.urlopen(f"{address[1]}/api/contents/00-start.ipynb{address[2]}").read()
        return [built, time.perf_counter() - started]
    finally:
        launcher.send_signal(signal.SIGTERM)
        launcher.wait()


def main() -> None:
    print("| Revision | nimlab built | Lesson served |\n|---|--:|--:|")
    for revision in sys.argv[1:]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            times = " | ".join(f"{seconds:.0f} s" for seconds in first_run(revision, Path(folder)))
        print(f"| {revision} | {times} |", flush=True)


if __name__ == "__main__":
    main()
