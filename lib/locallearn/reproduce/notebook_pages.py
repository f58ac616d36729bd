"""A notebook as the site shows it, and as the site offers it for download."""

import copy
import re

import nbformat

from locallearn.reproduce import results
from locallearn.reproduce.encoding import METADATA_KEY
from locallearn.reproduce.project import QUICK, Job, code_cells, has_tag, read_notebook


def notebook_page(job: Job) -> tuple[bytes, dict[str, str]]:
    """The page, and the HTML of those of its figures that have controls, by name.

    The page has today's text and the outputs of the run, so editing the text needs no new run.
    """
    page, executed = copy.deepcopy(job.notebook), read_notebook(job.executed_path)
    page.metadata["language_info"] = executed.metadata["language_info"]
    widgets = {}
    for cell, ran in zip(code_cells(page), code_cells(executed), strict=True):
        for name, entry, output in list(results.recordings(ran)):
            del output.metadata[METADATA_KEY]
            if entry["kind"] == "figure":
                cell.metadata["mystnb"] = {"image": {"alt": entry["alt"]}}
                widgets[name] = output.data.get("text/html")
            elif entry["kind"] == "table":  # a cell without a number reads as in the chapters
                output.data["text/html"] = output.data["text/html"].replace(">NaN<", ">–<")
        cell.outputs, cell.execution_count = ran.outputs, ran.execution_count
    _fold_preamble(page)
    if job.profile != QUICK:
        settings = ", ".join(f"`{name} = {item!r}`" for name, item in job.parameters.items())
        note = f"This page shows the `{job.profile}` profile: {settings}."
        page.cells.insert(1, nbformat.v4.new_markdown_cell(note, id="profile"))
    return nbformat.v4.writes(page).encode(), {name: html for name, html in widgets.items() if html}


def notebook_download(job: Job) -> bytes:
    """The notebook of the repository, without even the outputs that nbval compares."""
    notebook = copy.deepcopy(job.notebook)
    for cell in code_cells(notebook):
        cell.outputs, cell.execution_count = [], None
    return (nbformat.v4.writes(notebook) + "\n").encode()


def _fold_preamble(page: nbformat.NotebookNode) -> None:
    """Make one folded cell of the parameters and the imports, so that an idea comes first."""
    cells = code_cells(page)
    if not cells or not has_tag(first := cells[0], "parameters"):
        return
    label = "parameters"
    if len(cells) > 1 and page.cells[page.cells.index(first) + 1] is cells[1]:
        second = cells[1]
        if not second.outputs and re.match(r"(import|from) ", second.source):
            first.source += "\n\n" + second.source
            page.cells.remove(second)
            label = "parameters and imports"
    first.metadata["tags"] = [*first.metadata["tags"], "hide-input"]
    first.metadata["mystnb"] = {
        "code_prompt_show": f"Show the {label}",
        "code_prompt_hide": f"Hide the {label}",
    }
