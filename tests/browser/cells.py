"""Cells for the notebooks that tests write."""

import json
from pathlib import Path

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
BOARD = "nimlab-board-1, nimlab-board-2"
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))


def prose(source, mark="-", **metadata):
    metadata["slideshow"] = {"slide_type": mark}
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def code(source, mark="-", shows=None, **metadata):
    """`shows` maps a media type to the cell's saved output."""
    outputs = [{"output_type": "display_data", "data": shows, "metadata": {}}] if shows else []
    cell = {"cell_type": "code", "execution_count": None, "outputs": outputs}
    return prose(source, mark, **metadata) | cell


def from_lessons(call):
    """The first cell of the course that holds this call, with its output, as a slide."""
    for lesson in LESSONS:
        for cell in json.loads((NOTEBOOKS / f"{lesson}.ipynb").read_text())["cells"]:
            if cell["cell_type"] == "code" and call in "".join(cell["source"]):
                return cell | {"metadata": {"slideshow": {"slide_type": "slide"}}}
    raise AssertionError(f"no lesson calls {call}")


def grid(rows, columns):
    """An output with a labelled table, in which each entry names its own place."""
    heads = "".join(f"<th>c{column}</th>" for column in range(columns))
    entries = lambda row: "".join(f"<td>r{row}c{column}.</td>" for column in range(columns))
    body = "".join(f"<tr><th>r{row}</th>{entries(row)}</tr>" for row in range(rows))
    table = f"<div><table><thead><tr><th></th>{heads}</tr></thead>{body}</table></div>"
    return {"text/html": f'<div class="nimlab">{table}<div class="nimlab-note">Caption</div></div>'}
