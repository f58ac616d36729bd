"""``read_table``: from a file to features and labels."""

import os
import warnings
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from locallearn.datasets.tables import columns, files, layout, rows, stored
from locallearn.datasets.tables.options import (
    Log,
    Options,
    TableError,
    TableWarning,
    counted,
    find_name,
    listed,
    loosely,
    quoted,
)


def read_table(
    path: str | os.PathLike,
    target: str | None = None,
    *,
    like: pd.DataFrame | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: int | None = None,
    footer: int | None = None,
    ragged: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    missing: str | Iterable[str] = (),
    text: str | Iterable[str] = (),
    numeric: str | Iterable[str] = (),
) -> tuple[pd.DataFrame, pd.Series | None]:
    """Read CSV, TSV, a workbook, Parquet or LIBSVM, compressed or not.

    The options are needed only where a file is ambiguous, and then the error names the one to set.

    Parameters
    ----------
    path : the file
    target : str or None
        The column of labels, in any letter case. Rows without a label are left out. With None,
        y is None too, except for LIBSVM, whose labels need no name.
    like : DataFrame or None
        The X of a training file. The result then has its columns, in its order, of its kinds.
    sheet, encoding, delimiter : str
    header : int
        The line, counted from 1, that holds the names; 0 if none does.
    footer : int
        How many rows at the end are not data.
    ragged : "pad" or "skip"
        Fill short rows with missing cells, or leave out rows of the wrong length.
    decimal : "." or ","
        The decimal mark, for columns that do not show it.
    dates : "dmy" or "mdy"
    missing : str or list of str
        Cells that count as missing, besides empty ones.
    text, numeric : str or list of str
        Columns to keep as they are written, and columns in which all but numbers is missing.

    Returns
    -------
    X : DataFrame
        ``X.attrs["notes"]`` says how the file was read. ``X.attrs["warnings"]`` says what was
        left out or is in doubt; each of those is also issued as a ``TableWarning``.
    y : Series or None

    Raises
    ------
    TableError
        A ``ValueError``: the file is ambiguous, damaged or too large, or lacks the target.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "plants.csv")
    ...     _ = path.write_text("height;Kind\\n1,5;fern\\n12,25;pine\\n")
    ...     X, y = read_table(path, target="kind")
    >>> X["height"].tolist(), y.tolist()
    ([1.5, 12.25], ['fern', 'pine'])
    """
    if not isinstance(target, str | None):
        raise TableError(f"target must be the name of a column; got {target!r}.")
    delimiter = "\t" if delimiter in ("\\t", "tab") else delimiter
    choices = (sheet, encoding, delimiter, header, footer, ragged, decimal, dates)
    options, log = Options(target, *choices, *map(_several, (missing, text, numeric))), Log()
    table, is_sparse = _read(files.unpack(Path(path).expanduser()), options, like, log)
    y = None
    if target is not None or is_sparse:
        name = find_name(stored.LIBSVM_LABEL if target is None else target, table)
        table = _labelled_rows(table, name, log)
        y = columns.narrowed(table.pop(name)).reset_index(drop=True)
    if not is_sparse:
        table = pd.DataFrame({name: columns.narrowed(column) for name, column in table.items()})
        _notice_a_total(table, log)
    if table.columns.empty:
        raise TableError(
            "The file has no column besides the target.\nIf it should have, set delimiter=MARK."
        )
    X = table if like is None else _lined_up(table, like, is_sparse, log)
    X = X.reset_index(drop=True)
    X.attrs = {"notes": log.notes, "warnings": log.warnings}
    for message in log.warnings:
        warnings.warn(message, TableWarning, stacklevel=2)
    return X, y


def _several(given: Any) -> list[str]:
    return [str(item) for item in ([given] if np.isscalar(given) else given)]


def _read(
    content: bytes, options: Options, like: pd.DataFrame | None, log: Log
) -> tuple[pd.DataFrame, bool]:
    """The whole table, indexed by line, and whether its format leaves out zeros."""
    if content.startswith(b"PAR1") and b"\0" in content[:1000]:
        return _as_told(stored.read_parquet(content, options, log), options, like), False
    if files.is_workbook(content):
        found, delimiter = rows.sheet_rows(content, options, log), None
    else:
        lines = rows.lines_of(content, options, log)
        sample = list(islice(lines, rows.LINES_SAMPLED))
        if options.delimiter is None and stored.is_libsvm(sample):
            return _as_told(stored.read_libsvm(chain(sample, lines), log), options, None), True
        found, delimiter = rows.delimited_rows(chain(sample, lines), options, log)
    cells = layout.cells_of(found, options, log, delimited=delimiter is not None)
    target = None if options.target is None else find_name(options.target, cells)
    kinds = _kinds(cells, options, like)
    return columns.typed_table(cells, target, kinds, options, log, delimiter), False


def _kinds(table: pd.DataFrame, options: Options, like: pd.DataFrame | None) -> dict[str, str]:
    kinds = {}
    if like is not None:
        known = {loosely(str(name)): column.dtype.kind for name, column in like.items()}
        kinds = {name: "text" for name in table if known.get(loosely(name)) == "O"}
    for kind in ("text", "numeric"):
        kinds |= {find_name(name, table): kind for name in getattr(options, kind)}
    return kinds


def _as_told(table: pd.DataFrame, options: Options, like: pd.DataFrame | None) -> pd.DataFrame:
    """Apply ``missing``, ``text`` and ``numeric`` to a table that came with its types."""
    if options.missing:
        numbers = pd.to_numeric(pd.Series(options.missing), errors="coerce").dropna()
        table = table.mask(table.isin([*options.missing, *numbers]))
    for name, kind in _kinds(table, options, like).items():
        if kind == "numeric":
            table[name] = pd.to_numeric(table[name], errors="coerce").astype(float)
        else:
            table[name] = columns.narrowed(table[name]).map(str, na_action="ignore")
    return table


def _labelled_rows(table: pd.DataFrame, target: str, log: Log) -> pd.DataFrame:
    unlabelled = table[target].isna()
    if unlabelled.all():
        raise TableError(f"Column {quoted(target)} has no labels.\nChoose another: target=COLUMN.")
    if not unlabelled.any():
        return table
    log.warnings.append(
        f"Left out {counted(unlabelled.sum(), 'row')} with no label in {quoted(target)}, from "
        f"line {unlabelled.idxmax():,}."
    )
    return table[~unlabelled]


def _notice_a_total(table: pd.DataFrame, log: Log) -> None:
    """A row of totals that no known word announces is kept, but not in silence."""
    numbers = [column.to_numpy(float) for _, column in table.items() if column.dtype.kind in "if"]
    with np.errstate(all="ignore"):
        sums = sum(
            np.count_nonzero(column) > 4 and np.isclose(np.nansum(column[:-1]), column[-1], 1e-9, 0)
            for column in numbers
        )
    if sums and 2 * sums >= len(numbers):
        log.warnings.append(
            f"Line {table.index[-1]:,} holds the sums of the rows above. If it is not data, set "
            "the option 'footer' to 1."
        )


def _lined_up(table: pd.DataFrame, like: pd.DataFrame, is_sparse: bool, log: Log) -> pd.DataFrame:
    wanted = list(map(str, like.columns))
    names = wanted if is_sparse else [find_name(name, table) for name in wanted]
    if is_sparse and not all(name.isdecimal() for name in names):
        raise TableError("The file is LIBSVM, but the table given as like has named columns.")
    if extra := list(table.columns.difference(names, sort=False)):
        log.warnings.append(f"Left out {listed(extra)}, which the other table does not have.")
    table = table.reindex(columns=names, fill_value=0.0).set_axis(like.columns, axis=1)
    for name, column in table.items():
        kinds = {"f" if c.dtype.kind in "iu" else c.dtype.kind for c in (column, like[name])}
        if len(kinds) > 1 and column.notna().any() and like[name].notna().any():
            raise TableError(
                f"Column {quoted(name)} is {column.dtype} here and {like[name].dtype} in the other "
                "table.\nRead both with text=COLUMN or numeric=COLUMN."
            )
    return table
