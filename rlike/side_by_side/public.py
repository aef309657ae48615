"""`stargazer`."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from rlike.caller.scope import Scope
from rlike.errors import RlikeError, match_arg
from rlike.lmtest.coeftest import CoefficientTests
from rlike.models.fit import Model
from rlike.printing.echo import invisible
from rlike.sources.files import open_to_write
from rlike.values.array import RList

_EXTENSIONS = {".txt": "text", ".tex": "latex", ".htm": "html", ".html": "html"}
_HEADER = "% Table created by rlike, in the layout of Marek Hlavac's R package stargazer"


def stargazer(
    *objects: object,
    type: str = "latex",
    out: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] = (),
    **options: Any,
) -> list[str]:
    """stargazer's `stargazer`: print models side by side, or the statistics of a data frame.

    Parameters
    ----------
    *objects
        Fits of `lm`, `glm`, `rlm` or `glm_nb`, results of `coeftest`, or lists of them. Or else
        data frames, matrices and vectors, which get a table each.
    type : str
        "latex", "text" or "html". Labels and notes are text, and are escaped.
    out : path or list of paths, optional
        Files to write as well. The extensions .tex, .txt and .html choose their own type.
    coef, se, t, p, ci_custom : list, optional
        For each model, numbers in place of its own, or None. They are matched by name if they have
        names. New estimates or errors give new ratios and normal p-values, unless `t_auto` and
        `p_auto` are False.
    apply_coef, apply_se, apply_t, apply_p, apply_ci : function, optional
        Applied to each of those numbers.
    ci, ci_level, ci_separator
        Show normal intervals in place of standard errors.
    keep, omit, order : optional
        Coefficients or columns, by regular expression or by number from 1.
    omit_labels, omit_yes_no : optional
        A line for each of `omit`, which says whether a model has those coefficients.
    keep_stat, omit_stat : optional
        Any of "n", "rsq", "adj.rsq", "ll", "theta", "aic", "ser", "f" and "all".
    title, column_labels, column_separate, covariate_labels, dep_var_labels, dep_var_caption
        The headings.
    add_lines, notes, notes_append, notes_align, notes_label
        Further rows, and the notes.
    report, single_row, no_space, df, intercept_bottom, star_cutoffs, star_char
        What is shown of each coefficient. The default `report` is "vc*s", and "t" and "p" may join.
    digits, digits_extra, decimal_mark, digit_separator, initial_zero
        How numbers are written.
    model_names, model_numbers, object_names, dep_var_labels_include, multicolumn, omit_table_layout
        Which parts to show.
    header, label, float, float_env, table_placement, font_size, align, column_sep_width
        For LaTeX.
    summary, summary_stat, omit_summary_stat, nobs, mean_sd, min_max, median, iqr, summary_logical
        For a data frame, which statistics. With `summary=False` it is shown as it is.
    flip, rownames, colnames
        For data, whether to transpose it and to show its labels.

    Returns
    -------
    list of str
        The lines that were printed. A prompt does not echo them.

    Examples
    --------
    >>> stargazer(lm("mpg ~ wt", data("mtcars")), type="text", keep_stat="n", no_space=True)
    <BLANKLINE>
    ========================================
                     Dependent variable:
                 ---------------------------
                             mpg
    ----------------------------------------
    wt                    -5.344***
                           (0.559)
    Constant              37.285***
                           (1.878)
    ----------------------------------------
    Observations             32
    ========================================
    Note:        *p<0.1; **p<0.05; ***p<0.01
    """
    from rlike.side_by_side.columns import column_of
    from rlike.side_by_side.data_table import data_table
    from rlike.side_by_side.formats import FORMATS
    from rlike.side_by_side.model_table import model_table
    from rlike.side_by_side.settings import Settings

    settings = Settings.of(options)
    kind = match_arg(str(type).lower(), tuple(FORMATS), "type")
    flat = list(_flattened(objects))
    if not flat:
        raise RlikeError("At least one object is required.")
    if any(map(_is_model, flat)):
        scope = Scope()
        written = [scope.written(x).variable or "" for x in flat] if settings.object_names else []
        tables = [model_table([column_of(x) for x in flat], written, settings)]
    else:
        tables = [data_table(x, settings) for x in flat]

    def lines_in(kind: str) -> list[str]:
        header = [_HEADER] * (settings.header and kind == "latex")
        return [x for table in tables for x in ("", *header, *FORMATS[kind](table, settings))]

    for path in [out] if isinstance(out, str | os.PathLike) else () if out is None else out:
        text = "\n".join(lines_in(_EXTENSIONS.get(Path(path).suffix.lower(), kind)))
        with open_to_write(path, "w", encoding="utf-8") as file:
            print(text, file=file)
    lines = lines_in(kind)
    print("\n".join(lines))
    return invisible(lines)


def _is_model(x: object) -> bool:
    return isinstance(x, Model | CoefficientTests)


def _flattened(objects: Sequence[object]) -> Iterator[object]:
    for x in objects:
        parts = list(x.values()) if isinstance(x, Mapping) else x
        if isinstance(parts, list | tuple | RList) and any(map(_is_model, parts)):
            yield from _flattened(list(parts))
        else:
            yield x
