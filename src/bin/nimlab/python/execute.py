"""Executes a notebook file, and writes it back with its outputs."""

import sys

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError


def main(path: str) -> None:
    notebook = nbformat.read(path, as_version=4)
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
    nbformat.write(notebook, path)


if __name__ == "__main__":
    main(sys.argv[1])
