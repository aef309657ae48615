"""Draws every plot, and writes docs/gallery.md with the code of each: python docs/gallery.py"""

import io
import sys
import textwrap
from pathlib import Path

import matplotlib
from PIL import Image

from rlike import dev_off
from rlike.graphics.device import current_plot

SETUP = """\
import numpy as np
from rlike import *

cars, mtcars, teeth = data("cars"), data("mtcars"), data("ToothGrowth")
waiting = data("faithful").waiting
fit = lm("mpg ~ wt + factor(cyl)", mtcars)"""

#: By the name of its picture: a heading and the code.
PLOTS = {
    "fit": ("The diagnostic panels", "plot(fit)"),
    "cook": ("Cook's distances", "plot(fit, which=[4, 6])"),
    "scatter": (
        "Points, lines and a legend",
        """
        plot("dist ~ speed", cars, pch=19, las=1)
        grid()
        abline(lm("dist ~ speed", cars), col="red")
        lines(lowess(cars), lty=2)
        legend("topleft", ["least squares", "lowess"], col=["red", 1], lty=[1, 2], bg="white")
        """,
    ),
    "band": (
        "A confidence band and prediction limits",
        """
        line, x = lm("dist ~ speed", cars), np.arange(4, 26)
        mean = np.asarray(predict(line, {"speed": x}, interval="confidence"))
        plot(cars)
        polygon([*x, *x[::-1]], [*mean[:, 1], *mean[::-1, 2]], col=rgb(0, 0, 1, 0.2), border=None)
        matlines(x, predict(line, {"speed": x}, interval="prediction"), lty=[1, 2, 2], col=4)
        """,
    ),
    "hist": (
        "A histogram, a density and a rug",
        """
        hist(waiting, freq=False, col=gray(0.9), ylim=(0, 0.05))
        lines(density(waiting), lwd=2)
        rug(waiting)
        """,
    ),
    "density": (
        "A density",
        """
        plot(density(waiting))
        polygon(density(waiting), col=adjustcolor("steelblue", 0.4))
        """,
    ),
    "curve": (
        "Functions and mathematics",
        """
        curve("plogis(x)", -5, 5, xlab=expression("hat(beta)[0] + hat(beta)[1] * x"))
        curve(lambda x: 1 - np.exp(-np.exp(x)), add=True, lty=2)
        title(expression("pi(eta) == frac(1, 1 + e^{-eta})"))
        text(3, 0.2, expression("sqrt(sigma^2 / n) %+-% bar(x)"))
        """,
    ),
    "boxplot": (
        "Box plots",
        'boxplot("len ~ supp", teeth, notch=True, horizontal=True, col=["orange", "gold"])',
    ),
    "barplot": (
        "Bars side by side",
        """
        means = teeth.pivot_table("len", "supp", "dose", observed=True)
        barplot(means, beside=True, legend_text=True, args_legend={"x": "topleft"}, xlab="dose")
        """,
    ),
    "error-bars": (
        "Error bars",
        """
        lengths = teeth.groupby("dose").len
        m, s = lengths.mean(), lengths.sem()
        at = barplot(m, ylim=(0, 30), density=12, col="gray40")
        arrows(at, m - 2 * s, at, m + 2 * s, angle=90, code=3, length=0.1)
        box()
        """,
    ),
    "stripchart": (
        "A strip chart",
        'stripchart("len ~ dose", teeth, vertical=True, method="jitter", pch=16, col=rainbow(3))',
    ),
    "interaction": (
        "An interaction",
        'interaction_plot(teeth.dose, teeth.supp, teeth.len, type="b", pch=[1, 19])',
    ),
    "tukey": (
        "Tukey's intervals",
        'plot(TukeyHSD(aov("breaks ~ tension", data("warpbreaks"))), las=1)',
    ),
    "acf": ("Autocorrelations", "par(mfrow=(1, 2))\nacf(waiting)\npacf(waiting)"),
    "qq": ("A normal Q-Q plot", "qqnorm(resid(fit))\nqqline(resid(fit))"),
    "matplot": (
        "Several columns, with axes of your own",
        """
        economy = data("longley")
        matplot(economy.Year, economy[["Unemployed", "GNP"]], "b", axes=False, xlab="", ylab="")
        axis(1, at=[1950, 1955, 1960], labels=["'50", "'55", "'60"])
        axis(2, las=1)
        mtext("Unemployment and GNP", side=3, line=1, adj=0, font=2)
        """,
    ),
    "spine": ("A factor as the response", 'plot("factor(am) ~ wt", mtcars)'),
    "pairs": ("Pairs", 'pairs(data("trees"), lower_panel=panel_smooth, upper_panel=None)'),
    "termplot": ("Terms", "termplot(fit, partial_resid=True, se=True, rug=True)"),
    "avplots": ("Added variables", 'avPlots(lm("mpg ~ wt + hp", mtcars))'),
    "qqplot": ("Quantiles with a simulated band", "set_seed(1)\nqqPlot(fit)"),
    "residualplots": ("Residuals against each predictor", "residualPlots(fit, tests=False)"),
    "crplots": ("Components plus residuals", 'crPlots(lm("mpg ~ wt + hp", mtcars))'),
    "influence": ("Influence", "influencePlot(fit)"),
    "influence-index": ("Influence by row", 'influenceIndexPlot(fit, vars=["Cook", "hat"])'),
    "ellipse": (
        "A confidence region",
        'confidenceEllipse(lm("mpg ~ wt + hp", mtcars), levels=[0.5, 0.95], fill=True)',
    ),
    "spread-level": ("Spread and level", "spreadLevelPlot(fit)"),
    "shares": (
        "Shares and surfaces",
        """
        par(mfrow=(1, 3))
        pie({"first": 3, "second": 5, "third": 2})
        mosaicplot("~ cyl + am", mtcars, color=True)
        heights = np.outer(np.sin(np.linspace(0, 3, 30)), np.linspace(1, 2, 30))
        image(heights)
        contour(heights, add=True)
        """,
    ),
    "components": (
        "Correlations and principal components",
        """
        par(mfrow=(1, 3))
        corrplot(cor(mtcars), type="upper", order="hclust")
        components = prcomp(mtcars, scale=True)
        screeplot(components, type="lines")
        biplot(components, cex=0.7)
        """,
    ),
    "smooths": (
        "car's smooths of the response",
        """
        par(mfrow=(1, 3))
        scatterplot("dist ~ speed", cars)
        marginalModelPlots(fit, fitted=False, main="")
        inverseResponsePlot(fit)
        """,
    ),
    "layout": (
        "Plots of unequal sizes",
        """
        layout([[1, 1], [2, 3]], heights=[3, 2])
        par(oma=(0, 0, 2, 0), mar=(4, 4, 1, 1))
        plot(waiting, type="l")
        hist(waiting, main="")
        boxplot(waiting)
        mtext("Old Faithful", outer=True, cex=1.3)
        """,
    ),
}
PIXELS_AN_INCH = 56


def draw(code, path):
    scope = {}
    script = path.with_suffix(".py")
    # A file, since axes are named after the source of their arguments.
    script.write_text(f"{SETUP}\nset_seed(1)\n{code}\n", encoding="utf-8")
    try:
        exec(compile(script.read_text(encoding="utf-8"), script, "exec"), scope)
    finally:
        script.unlink()
    picture = io.BytesIO()
    current_plot().figure.savefig(picture, dpi=PIXELS_AN_INCH)
    dev_off()
    # A palette makes the file a third of the size.
    Image.open(picture).convert("RGB").quantize(64).save(path, optimize=True)


def main(folder):
    (folder / "images/gallery").mkdir(parents=True, exist_ok=True)
    parts = [
        "# Gallery",
        "Each of rlike's [plots](plots.md), with the code that draws it. `python docs/gallery.py`\n"
        "writes this page. The examples start from:",
        f"```python\n{SETUP}\n```",
    ]
    for name, (heading, code) in PLOTS.items():
        code = textwrap.dedent(code).strip()
        draw(code, folder / f"images/gallery/{name}.png")
        parts += [f"## {heading}", f"```python\n{code}\n```"]
        parts.append(f"![{heading}](images/gallery/{name}.png)")
    (folder / "gallery.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    matplotlib.use("Agg")
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
