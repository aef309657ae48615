"""Draw the pictures of diagnostics.md: `python -m docs.diagnostics_pictures`."""

import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from rlike import RlikeWarning, abline, data, lm, plot, rnorm, set_seed, update

IMAGES = Path(__file__).with_name("images")


def seeded_fits():
    """The page's four simulated data sets, drawn in its order."""
    set_seed(42)
    x, wide = np.arange(1, 21), np.arange(1, 31)
    wave = {"x": x, "y": 0.5 * x + 6 * np.sin(x / 3) + rnorm(20)}
    fan = {"x": wide, "y": 2 * wide + np.sqrt(wide) * rnorm(30)}
    slip = {"x": x, "y": 1 + 2 * x + rnorm(20) + 14 * (x == 11)}
    far = {"x": np.append(x, 26), "y": np.append(1 + 2 * x + rnorm(20), 53)}
    return [lm("y ~ x", columns) for columns in (wave, fan, slip, far)]


def scatter(fit, ax):
    plot(fit.terms.formula, data=fit.model, ax=ax)
    abline(fit, col="blue", ax=ax)


def save(figure, name):
    path = IMAGES / f"diagnostics-{name}.png"
    figure.savefig(path, dpi=72)
    plt.close(figure)
    # A palette makes the file a third of the size. Pillow comes with matplotlib.
    Image.open(path).convert("RGB").quantize(64).save(path, optimize=True)


def quartet():
    figure, axes = plt.subplots(2, 4, figsize=(13, 6.4), layout="constrained")
    for k, (top, bottom) in enumerate(axes.T, 1):
        fit = lm(f"y{k} ~ x{k}", data("anscombe"))
        scatter(fit, top)
        plot(fit, which=1, sub_caption="", ax=bottom)
    save(figure, "quartet")


def before_and_after(name, fit, which, mended):
    figure, axes = plt.subplots(1, 3, figsize=(11, 3.6), layout="constrained")
    scatter(fit, axes[0])
    plot(fit, which=which, sub_caption="", ax=axes[1])
    plot(mended, which=which, sub_caption="", ax=axes[2])
    save(figure, name)


def main():
    warnings.simplefilter("ignore", RlikeWarning)
    quartet()
    wave, fan, slip, far = seeded_fits()
    before_and_after("curve", wave, 1, update(wave, ". ~ . + I(x^2) + I(x^3)"))
    before_and_after("spread", fan, 3, update(fan, weights="1/x"))
    before_and_after("outlier", slip, 2, update(slip, subset="-11"))
    before_and_after("leverage", far, 5, update(far, subset="-21"))


if __name__ == "__main__":
    main()
