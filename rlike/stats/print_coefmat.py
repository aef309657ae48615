"""`printCoefmat`."""

from rlike.errors import RlikeError
from rlike.models.printed_frame import with_blanks
from rlike.printing.coefficients import coefficient_table
from rlike.printing.options import as_digits
from rlike.printing.printable import console_text
from rlike.values.exchange import to_value
from rlike.values.frames import frame_as_matrix
from rlike.values.naming import name_tuple
from rlike.values.records import as_frame, is_frame
from rlike.values.vectors import Matrix, Record


def printCoefmat(
    x: object,
    digits: int | None = None,
    signif_stars: bool | None = None,
    *,
    has_Pvalue: bool | None = None,
) -> None:
    """R's `printCoefmat`: print a table of coefficients as `summary` does.

    Parameters
    ----------
    x : matrix or data frame
        Estimates, standard errors, test statistics and perhaps p-values, in named columns.
    digits : int, optional
        By default two fewer than those of `options`.
    signif_stars : bool, optional
        Whether to show stars.
    has_Pvalue : bool, optional
        Whether the last column holds p-values. By default its name tells.

    Examples
    --------
    >>> printCoefmat(coef(summary(lm("dist ~ speed", data("cars")))), signif_stars=False)
                 Estimate Std. Error t value Pr(>|t|)
    (Intercept) -17.57909    6.75844 -2.6011  0.01232
    speed         3.93241    0.41551  9.4640 1.49e-12
    """
    table = to_value(x)
    if isinstance(table, Record) and is_frame(table):
        table = frame_as_matrix(as_frame(table))
    if not isinstance(table, Matrix) or table.column_names is None:
        raise RlikeError("'x' must be a matrix or a data frame of numbers, with column names")
    rows = name_tuple(table.row_names) or [f"[{k + 1},]" for k in range(len(table.values))]
    digits, columns = None if digits is None else as_digits(digits), with_blanks(table.values)
    lines = coefficient_table(
        rows, table.column_names, columns, digits, signif_stars, has_pvalue=has_Pvalue
    )
    print(console_text(lines))
