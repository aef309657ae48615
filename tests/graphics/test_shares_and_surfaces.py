"""What R's display list cannot be compared with directly. The numbers are from that list."""

import numpy as np
import pytest

from r_reference.check_panels import corners, curves
from rlike import (
    RlikeError,
    biplot,
    contour,
    cor,
    corrplot,
    data,
    image,
    inverseResponsePlot,
    lm,
    marginalModelPlots,
    mosaicplot,
    pie,
    prcomp,
    scatterplot,
    scatterplotMatrix,
)
from rlike.base import table
from rlike.graphics.device import current_plot

CARS = data("mtcars")


def starts():
    """The height at which each curve of the first panel begins."""
    return [line[0, 1] for line in curves(current_plot().figure.axes[0]) if len(line)]


def test_marginal_model_plots_smooth_the_data_and_the_fit():
    marginalModelPlots(lm("mpg ~ wt", CARS), grid=False)
    assert starts() == pytest.approx([31.5733254072269, 29.1989406778126])


def test_the_inverse_response_plot_has_a_curve_for_each_power():
    inverseResponsePlot(lm("dist ~ speed", data("cars")), grid=False)
    assert starts() == pytest.approx([-4.2461808, -26.918063, -19.625669, 16.298767], rel=1e-6)


def test_a_biplot_shows_the_scores_and_the_loadings_to_one_scale():
    biplot(components := prcomp(CARS, scale=True), scale=0)
    places = {text.get_text(): text.get_position() for text in current_plot().texts}
    np.testing.assert_allclose(places["Valiant"], np.asarray(components.x)[5, :2])
    tips = np.array([places[name] for name in CARS])
    ratios = tips / components.rotation.to_numpy()[:, :2]
    np.testing.assert_allclose(ratios, ratios[0, 0])


def test_a_mosaic_tile_is_as_large_as_its_count():
    counts = table(CARS.am, CARS.cyl)
    mosaicplot(counts)
    areas = np.ptp(corners(current_plot()).reshape(6, -1, 2), axis=1).prod(axis=1)
    np.testing.assert_allclose(areas / areas.sum(), np.ravel(counts) / 32)


def test_contours_lie_at_their_heights():
    x, y = np.arange(4.0), np.arange(6.0)
    contour(x, y, np.add.outer(2 * x, y), levels=[3.5, 7.5])
    lines = curves(current_plot())
    assert [set((line @ [2, 1]).round(9)) for line in lines] == [{3.5}, {7.5}]


def test_an_image_has_r_colours():
    image(np.arange(1.0, 7).reshape(3, 2).T, col=[f"#0000{k:02X}" for k in range(12)])
    blues = current_plot().collections[0].get_facecolor()[:, 2] * 255
    assert sorted(blues.round()) == [0, 2, 4, 7, 9, 11]


@pytest.mark.parametrize(
    ("order", "names"),
    [
        ("hclust", "carb wt hp cyl disp qsec vs mpg drat am gear"),
        ("FPC", "cyl disp wt hp carb qsec gear am drat vs mpg"),
    ],
)
def test_corrplot_orders_the_variables_as_r_does(order, names):
    corrplot(cor(CARS), order=order)
    assert [text.get_text() for text in current_plot().texts][:11] == names.split()


def test_a_scatterplot_matrix_has_a_line_for_each_group():
    scatterplotMatrix("~ mpg + wt | am", CARS, smooth=False)
    lines = curves(current_plot().figure.axes[1])
    assert [line[0, 1] for line in lines] == pytest.approx([22.0837933272171, 32.549980378536])


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: pie([1, -1]), "must be positive"),
        (lambda: mosaicplot([1, 2]), "table or a matrix"),
        (lambda: image([1, 2, 3, 4], [1, 2], np.eye(2)), "do not match"),
        (lambda: contour([2, 1], [1, 2], np.eye(2)), "increasing"),
        (lambda: corrplot(CARS), r"not in \[-1, 1\]"),
        (lambda: scatterplot("mpg ~ wt + hp", CARS), "y ~ x"),
        (lambda: scatterplot("mpg ~ wt", CARS, regLine={"col": 2}), "True or False"),
        (lambda: biplot(CARS), "result of prcomp"),
    ],
)
def test_bad_input_is_named(draw, words):
    with pytest.raises(RlikeError, match=words):
        draw()
