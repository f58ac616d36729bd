"""Results files: made from an executed notebook, read back, and stored in the repository."""

import base64
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from PIL import Image

from locallearn.reproduce.encoding import METADATA_KEY, dumps, encode
from locallearn.reproduce.project import QUICK, BookError, Job, Project, code_cells, has_tag

RESULTS_VERSION = 1
NBVAL_TAG = "nbval-check-output"

Results = dict[str, Any]


def read_results(path: Path) -> Results:
    try:
        results = json.loads(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise BookError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(results, dict) or results.get("version") != RESULTS_VERSION:
        raise BookError(f"{path} is not a results file of version {RESULTS_VERSION}.")
    return results


def read_folder(folder: Path) -> dict[str, Results]:
    return {path.stem: read_results(path) for path in sorted(folder.glob("*.json"))}


def figure_folder(results_path: Path) -> Path:
    return results_path.with_suffix("")


def recordings(cell: nbformat.NotebookNode) -> Iterator[tuple[str, dict, nbformat.NotebookNode]]:
    """The name, entry and output of each result that a code cell recorded."""
    for output in cell.outputs:
        for name, entry in output.get("metadata", {}).get(METADATA_KEY, {}).items():
            yield name, entry, output


def save_run(job: Job, executed: nbformat.NotebookNode, provenance: dict, seconds: float) -> None:
    """Write the executed notebook, its figures and, last, the results that vouch for them."""
    entries: dict[str, dict] = {}
    images: dict[str, bytes] = {}
    for number, cell in enumerate(code_cells(executed), 1):
        for output in cell.outputs:
            is_image = any(kind.startswith("image/") for kind in output.get("data", {}))
            if is_image and METADATA_KEY not in output.metadata:
                raise BookError(
                    f"{job.name}, code cell {number}: a figure is shown but not recorded, so "
                    "nothing would check it. Pass it to record.figure in the cell that draws it."
                )
        for name, entry, output in recordings(cell):
            if entries.setdefault(name, entry) is not entry:
                raise BookError(f"{job.name}, code cell {number}: {name!r} is recorded twice.")
            if entry["kind"] == "figure":
                images[name] = base64.b64decode(output.data["image/png"])
    job.results_path.unlink(missing_ok=True)
    nbformat.write(executed, job.executed_path)
    folder = figure_folder(job.results_path)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, image in images.items():
        (folder / f"{name}.png").write_bytes(image)
    results = {
        "version": RESULTS_VERSION,
        "notebook": job.name,
        "profile": job.profile,
        "parameters": encode(job.parameters),
        "results": entries,
        "seconds": round(seconds, 1),
        "provenance": provenance,
    }
    _write_whole(job.results_path, dumps(results) + "\n")


def store(project: Project, job: Job) -> None:
    """Make a run the reference that later runs must reproduce."""
    target = project.stored(job.profile) / job.results_path.name
    target.parent.mkdir(parents=True, exist_ok=True)
    _write_whole(target, job.results_path.read_text(encoding="utf-8"))
    if job.profile == QUICK:
        _store_nbval_outputs(job)
        return
    # Readers do not run this profile, so its figures are kept too.
    folder = figure_folder(target)
    shutil.rmtree(folder, ignore_errors=True)
    for path in figure_folder(job.results_path).glob("*.png"):
        folder.mkdir(exist_ok=True)  # only now: neither git nor a wheel keeps an empty folder
        with Image.open(path) as image:
            image.convert("RGB").save(folder / path.name, optimize=True)


def forget(results_path: Path) -> None:
    """Remove stored results, with their figures."""
    shutil.rmtree(figure_folder(results_path), ignore_errors=True)
    results_path.unlink()


def _store_nbval_outputs(job: Job) -> None:
    """Refresh, in the source notebook, the short text outputs that nbval compares."""
    source = nbformat.read(job.path, as_version=4)
    cells, ran = code_cells(source), code_cells(nbformat.read(job.executed_path, as_version=4))
    if [cell.source for cell in cells] != [cell.source for cell in ran]:
        raise BookError(f"{job.name} was edited while it ran; run the command again.")
    before = nbformat.writes(source)
    for number, (cell, executed) in enumerate(zip(cells, ran, strict=True), 1):
        if has_tag(cell, NBVAL_TAG):
            for output in executed.outputs:
                output.get("metadata", {}).pop(METADATA_KEY, None)
            # nbval skips a cell that has no execution count.
            cell.outputs, cell.execution_count = executed.outputs, number
    if (after := nbformat.writes(source)) != before:
        _write_whole(job.path, after + "\n")


def _write_whole(path: Path, text: str) -> None:
    """An interruption leaves the old file or the new one, never half of either."""
    partial = path.with_suffix(".partial")
    partial.write_text(text, encoding="utf-8", newline="\n")
    partial.replace(path)
