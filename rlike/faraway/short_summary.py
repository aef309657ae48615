"""faraway's `sumary`."""

from typing import Any

from rlike.dispatch import use_method
from rlike.models.fit import Fit, needs, offers
from rlike.models.linear import Linear
from rlike.models.protocols import LeastSquares
from rlike.models.summary import linear_summary
from rlike.printing.coefficients import coefficient_table
from rlike.printing.numbers import format_number, r_round
from rlike.printing.options import current
from rlike.printing.printable import console_text


def sumary(object: Fit) -> None:
    """faraway's `sumary`: print the coefficients of an lm or a glm, and a line or two on the fit.

    Parameters
    ----------
    object : model

    Examples
    --------
    >>> from rlike.faraway import sumary
    >>> sumary(lm("dist ~ speed", data("cars")))
                 Estimate Std. Error t value Pr(>|t|)
    (Intercept) -17.57909    6.75844 -2.6011  0.01232
    speed         3.93241    0.41551  9.4640 1.49e-12
    <BLANKLINE>
    n = 50, p = 2, Residual SE = 15.37959, R-Squared = 0.65
    """
    fit = needs(object, LeastSquares, "sumary")
    whole: Any = linear_summary(fit, False) if offers(fit, Linear) else use_method("summary", fit)
    table, lines = whole.coefficients, []
    if (aliased := fit.n_columns - fit.rank) and fit.is_linear:
        lines += ["", f"Coefficients: ({aliased} not defined because of singularities)"]
    digits = max(3, current().digits - 2)
    lines += coefficient_table(table.index, list(table.columns), table.to_numpy().T, digits, False)
    lines.append("")
    n, p = fit.n_active, fit.rank
    if fit.is_linear:
        lines.append(
            f"n = {n}, p = {p}, Residual SE = {whole.sigma:.{digits}f},"
            f" R-Squared = {format_number(r_round(whole.r_squared, 2))}"
        )
    else:
        left, null = whole.deviance, whole.null_deviance
        lines += [f"Dispersion parameter = {whole.dispersion:.{digits}f}"] * (whole.dispersion != 1)
        lines += [
            f"n = {n} p = {p}",
            f"Deviance = {left:.{digits}f} Null Deviance = {null:.{digits}f}"
            f" (Difference = {null - left:.{digits}f}) ",
        ]
    print(console_text(lines))
