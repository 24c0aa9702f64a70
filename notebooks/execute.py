"""Runs notebooks side by side, and fails if any cell does. run.sh starts it.

GoNB reports a panic or an exit status only as text on standard error, and
nbconvert takes that for success, so the outputs are scanned.
"""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat import NotebookNode

HERE = Path(__file__).resolve().parent
# Each cell of this notebook fails in another way. The scan must find them all.
FAULTY = HERE / "testdata" / "faulty.ipynb"
LOCAL_FOLDERS = (f"{HERE.parent}/", f"{tempfile.gettempdir()}/")


def execute(path: Path) -> NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    runner = ExecutePreprocessor(timeout=900, allow_errors=True, record_timing=False, coalesce_streams=True)
    runner.preprocess(notebook, {"metadata": {"path": path.parent}})
    return notebook


def fault(cell: NotebookNode) -> str:
    """Returns what is wrong with an executed cell, or an empty string."""
    for output in cell.outputs:
        text = output.get("text", "")
        if output.output_type == "error":
            return "\n".join([output.evalue, *output.traceback])
        if output.get("name") == "stderr":
            return text
        if any(folder in text for folder in LOCAL_FOLDERS):
            return f"the output holds a local path:\n{text}"
    return ""


def faults(notebook: NotebookNode) -> list[str]:
    return [fault(cell) for cell in notebook.cells if cell.cell_type == "code"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="run.sh", description="Runs notebooks.")
    parser.add_argument("--write", action="store_true", help="store the new outputs")
    parser.add_argument("notebooks", nargs="*", type=Path, help="by default, all")
    args = parser.parse_args()
    paths: list[Path] = args.notebooks or sorted(HERE.glob("*.ipynb"))

    with ProcessPoolExecutor() as pool:
        *notebooks, faulty = pool.map(execute, [*paths, FAULTY])

    status = 0
    for cell, found in zip(faulty.cells, faults(faulty), strict=True):
        if cell.metadata.expected not in found:
            print(f"FAIL the scan missed {cell.metadata.expected!r} in {cell.outputs}")
            status = 1
    for path, notebook in zip(paths, notebooks, strict=True):
        failed = [(i, text) for i, text in enumerate(faults(notebook), 1) if text]
        for number, text in failed:
            print(f"FAIL {path.name}, cell [{number}]:\n{text}")
            status = 1
        if not failed:
            print(f"ok   {path.name}")
            if args.write:
                nbformat.write(notebook, path)
    return status


if __name__ == "__main__":
    sys.exit(main())
