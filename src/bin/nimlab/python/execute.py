"""Executes the notebook on the standard input, and prints it with its outputs."""

import os
import sys

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError


def main() -> None:
    notebook = nbformat.read(sys.stdin, as_version=4)
    # The kernel inherits the standard output, and must not print into the result.
    result = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    client = NotebookClient(
        notebook,
        kernel_name="nimlab",
        startup_timeout=600,
        allow_errors=True,
        record_timing=False,
        coalesce_streams=True,
    )
    try:
        client.execute()
    except (DeadKernelError, RuntimeError) as error:
        sys.exit(f"The kernel died: {error}")
    with open(result, "w", encoding="utf-8") as file:
        nbformat.write(notebook, file)


if __name__ == "__main__":
    main()
