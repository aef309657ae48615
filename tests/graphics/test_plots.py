"""What the plots hold and how they are laid out. R's numbers are in the reference cases."""

import inspect
import itertools
import pickle
import re
import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex
from matplotlib.text import Text
from scipy.spatial import KDTree

import rlike
from rlike import RlikeError, RlikeWarning, abline, data, dev_off, legend, lm, par, plot
from rlike.graphics.parameters import Pars
from rlike.graphics.plot_lm import FitPars, plot_fit

# matplotlib 3.8 calls pyparsing by names that it has since deprecated.
OLD_PYPARSING = r"'\w+' (argument is )?deprecated"
pytestmark = pytest.mark.filterwarnings("error", f"ignore:{OLD_PYPARSING}")

cars, mtcars = data("cars"), data("mtcars")
fit = lm("mpg ~ wt + hp", mtcars)


def titles(figure):
    return [ax.get_title() for ax in figure.axes]


def cells(figure):
    return [ax.get_subplotspec().get_geometry()[:3] for ax in figure.axes]


def cloud(ax):
    return next(line for line in ax.lines if line.get_linestyle() == "None")


def named(ax):
    return [text.get_text() for text in ax.texts if hasattr(text, "xy")]


def text_boxes(ax):
    """Where text lands once drawn, leader lines aside."""
    texts = [*ax.texts, ax.title, ax.xaxis.label, ax.yaxis.label, *ax.get_xticklabels()]
    extent = matplotlib.text.Text.get_window_extent
    return [(text.get_text(), extent(text).padded(-1)) for text in texts if text.get_text()]


def test_four_panels_make_a_square_under_the_call():
    figure = plot(fit)
    assert cells(figure) == [(2, 2, k) for k in range(4)]
    assert figure.get_suptitle() == "lm(mpg ~ wt + hp)"
    assert figure.axes[3].get_legend().get_texts()[0].get_text() == "Cook's distance"


def test_captions_and_titles():
    assert titles(plot(fit, which=[1, 2], caption="")) == ["", ""]
    (ax,) = plot(fit, 3, caption="Spread", main="Cars", sub_caption="Mine").axes
    assert {"Cars", "Mine"} <= {text.get_text() for text in ax.texts}
    assert ax.get_title() == "Spread"
    assert titles(plot(cars, main=None)) + titles(plot(cars, main=3)) == ["", "3"]
    assert titles(plot(cars, main="From 00:00:00")) == ["From 00:00:00"]
    assert titles(plot(fit, 1, caption=3)) == ["3"]
    assert titles(plot(fit, 2, caption=np.array([1, 2]))) == ["2"]


@pytest.mark.parametrize("vector", [list, np.array, pd.Series])
@pytest.mark.parametrize(
    "draw",
    [
        lambda text: plot(cars, main=text),
        lambda text: plot(cars, sub=text),
        lambda text: plot(mtcars.cyl.astype("category"), xlab=text),
        lambda text: plot(fit, 1, main=text),
        lambda text: plot(fit, sub_caption=text),
        lambda text: rlike.hist(cars.dist, ylab=text),
        lambda text: rlike.qqnorm(cars.dist, main=text),
        lambda text: rlike.pairs(cars, main=text),
        lambda text: rlike.avPlots(fit, main=text),
    ],
)
def test_each_element_of_a_title_takes_a_line(draw, vector):
    figure = draw(vector(["Two", "lines"]))
    assert "Two\nlines" in [text.get_text() for text in figure.figure.findobj(Text)]


def test_smoother_and_contours_can_be_left_out():
    (ax,) = plot(fit, 5, add_smooth=False, cook_levels=None).axes
    assert sorted(len(line.get_xdata()) for line in ax.lines) == [2, 2, 32]
    assert ax.get_legend() is None


def test_the_generics_overload_has_each_keyword_of_a_fits_plot():
    parameters = inspect.signature(plot_fit).parameters.values()
    keywords = {each.name for each in parameters if each.kind is each.KEYWORD_ONLY}
    assert keywords == FitPars.__optional_keys__ - Pars.__optional_keys__


def test_labels_follow_the_rows_that_were_dropped():
    air = data("airquality").assign(tag=lambda d: "row " + d.index.astype(str))
    model = lm("Ozone ~ Wind", air, subset="Month > 5")
    wanted = [f"row {label}" for label in named(plot(model, 1).axes[0])]
    for labels in (air.tag, air.tag[::-1], air.tag.tolist()):
        assert named(plot(model, 1, labels_id=labels).axes[0]) == wanted


def test_leverage_one_is_named_by_number_and_label():
    with pytest.warns(RlikeWarning, match=r"one:\n  30, 31 \(labelled Ferrari Dino, Maserati Bora"):
        plot(lm("mpg ~ factor(carb)", mtcars), 2)


def test_text_is_literal():
    frame = pd.DataFrame({"y": [1.0, 3, 2, 5], "g": ["$\\no$", "$\\no$", "$\\b$", "$\\b$"]})
    frame.index = [f"$\\bad{k}$" for k in range(4)]
    plot(lm("frame$y ~ frame$g"), main="$\\x$", labels_id=frame.index).savefig("a.png")
    figure = plot("y ~ g", frame, xlab="$\\x$", sub="$\\x$")
    legend("top", ["$\\x$"], title="$\\x$", pch="$")
    figure.savefig("b.png")
    assert [label.get_text() for label in figure.axes[0].get_xticklabels()] == ["$\\b$", "$\\no$"]


def crowded_fits():
    rng = np.random.default_rng(1)
    twins = pd.DataFrame({"x": [*range(20), 9, 9, 9, 9], "y": [*rng.normal(size=20), 9, 9, 9, 9]})
    twins.index = [f"A rather long name, number {k}" for k in range(24)]
    levels = pd.DataFrame({"g": [f"level {k // 2}" for k in range(60)], "y": rng.normal(size=60)})
    wide = mtcars.add_prefix("a_long_name_for_")
    return [
        fit,
        lm("y ~ x", twins),
        lm("y ~ g", levels),
        lm(f"{' ~ '.join(wide.columns[:2])} + " + " + ".join(wide.columns[2:]), wide),
    ]


@pytest.mark.parametrize("model", crowded_fits())
def test_no_text_is_clipped_or_on_other_text(model):
    figure = plot(model, which=range(1, 7), id_n=4)
    figure.canvas.draw()
    for ax in figure.axes:
        boxes = text_boxes(ax)
        assert len(named(ax)) == 4
        for text, box in boxes:
            assert figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1), text
        for (first, one), (second, other) in itertools.combinations(boxes, 2):
            assert not one.overlaps(other), (first, second)


@pytest.mark.parametrize("n_levels", [3, 20, 100, 400])
def test_equal_leverages_are_marked_without_their_rounding_error(n_levels):
    (ax,) = plot(lm("sin(i) ~ factor(i %/% 2)", {"i": np.arange(2 * n_levels)}), 6).axes
    # R's pretty(c(0.5, 0.5)).
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0", "0.5"]


def test_a_figure_survives_pickling():
    copy = pickle.loads(pickle.dumps(plot(fit)))
    copy.savefig("copy.png")
    assert titles(copy)[0] == "Residuals vs Fitted"


def test_given_axes_are_drawn_in_and_become_current():
    figure, axes = pyplot.subplots(2, 3)
    assert plot(fit, ax=axes[:, :2]) is figure
    assert plot(cars, ax=axes[0, 2]) is figure
    assert abline(h=3).axes is axes[0, 2]
    assert abline(v=1, ax=axes[0, 0]).axes is axes[0, 0]
    assert len(pyplot.get_fignums()) == 1
    with pytest.raises(RlikeError, match="holds 1 Axes, and there are 4 panels"):
        plot(fit, ax=axes[1, 2])


def test_par_lays_out_successive_plots_and_can_be_undone():
    old = par(mfcol=(2, 2))
    figure = plot(cars)
    assert plot(fit, which=[1, 2]) is rlike.hist(cars.dist).figure is figure
    assert cells(figure) == [(2, 2, 0), (2, 2, 2), (2, 2, 1), (2, 2, 3)]
    assert plot(cars) is not figure
    par(old)
    assert cells(plot(cars)) == [(1, 1, 0)]


def test_panels_that_overflow_a_page_all_stay_open():
    par(mfrow=(1, 2))
    plot(fit)
    assert [len(pyplot.figure(n).axes) for n in pyplot.get_fignums()] == [2, 2]


def test_a_loop_leaves_one_figure_and_the_settings_alone():
    first = plot(cars)
    before = dict(matplotlib.rcParams)
    for _ in range(25):
        plot(cars)
    assert len(pyplot.get_fignums()) == 1
    assert dict(matplotlib.rcParams) == before
    first.savefig("first.png")


def test_additions_need_a_plot():
    plot(cars)
    pyplot.close("all")
    with pytest.raises(RlikeError, match=r"plot\.new has not been called yet"):
        abline(h=0)


def test_a_page_is_not_mistaken_for_the_figure_that_took_its_number():
    pyplot.close(plot(cars))
    heir, current = pyplot.figure(), pyplot.figure()
    with pytest.raises(RlikeError, match=r"plot\.new has not been called yet"):
        abline(h=0)
    assert heir.number == 1 and pyplot.gcf() is current


def test_axes_are_named_after_variables_or_columns():
    height = np.arange(50)
    (ax,) = plot(height, cars["dist"]).axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("height", 'cars["dist"]')


def test_without_source_an_axis_is_named_after_the_series():
    (ax,) = eval("plot(cars.speed, cars.dist.to_numpy())").axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("speed", "y")


def test_colours_are_rs():
    groups = pd.Categorical(["b", "a", "b"])
    for col, wanted in [
        (groups, ["#df536b", "#000000", "#df536b"]),
        (["green", "Steel Blue 4", 12], ["#00ff00", "#36648b", "#2297e6"]),
        (["grey", "#123"], ["#bebebe", "#112233", "#bebebe"]),
    ]:
        (dots,) = plot([1, 2, 3], col=col).axes[0].collections
        assert list(map(to_hex, dots.get_edgecolors())) == wanted


def test_a_subset_takes_its_own_rows_colours():
    figure = plot("mpg ~ wt", mtcars, subset="am == 1", col=mtcars.am + 1)
    assert set(map(to_hex, figure.axes[0].collections[0].get_edgecolors())) == {"#df536b"}


def test_a_legend_is_inset_by_a_share_of_each_side():
    (ax,) = plot(cars).axes
    corner = legend("topright", "a", inset=[0.1, 0.2]).get_window_extent().p1
    assert ax.transAxes.inverted().transform(corner) == pytest.approx([0.9, 0.8])


def test_series_in_different_orders_are_not_paired_silently():
    with pytest.warns(RlikeWarning, match="paired by position"):
        plot(mtcars.wt.sort_values(), mtcars.mpg)


def test_dates_get_a_date_axis_on_which_a_fit_lines_up():
    days = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=400), "y": np.arange(400.0)})
    (ax,) = plot("y ~ day", days).axes
    ends = abline(lm("y ~ day", days)).get_xydata()
    assert np.interp(cloud(ax).get_xdata()[[0, -1]], *ends.T) == pytest.approx([0, 399], abs=1e-6)
    assert "2020" in [label.get_text() for label in ax.get_xticklabels()]


def test_the_line_of_a_mean_is_level():
    plot(cars)
    assert abline(lm("dist ~ 1", cars)).get_ydata() == pytest.approx([cars.dist.mean()] * 2)


def test_a_frame_of_several_columns_gives_pairs():
    trees = data("trees")
    axes = np.reshape(plot(trees).axes, (3, 3))
    assert [ax.texts[0].get_text() for ax in axes.diagonal()] == list(trees)
    np.testing.assert_array_equal(cloud(axes[0, 2]).get_xydata(), trees[["Volume", "Girth"]])
    smoothed = rlike.pairs("~ Girth + Volume", trees, panel=rlike.panel_smooth).axes[2]
    wanted = rlike.lowess(trees.Girth, trees.Volume)
    np.testing.assert_array_equal(smoothed.lines[1].get_ydata(), wanted.y)


def test_a_factor_alone_gives_its_counts():
    (bars,) = plot(pd.Categorical(list("abb"))).axes[0].collections
    assert [path.vertices[:, 1].max() for path in bars.get_paths()] == [1, 2]


def test_added_variable_slopes_are_the_coefficients_with_an_offset_and_aliasing():
    model = lm("mpg ~ wt + I(2 * wt) + hp + offset(qsec)", mtcars)
    slopes = [np.polyfit(*cloud(ax).get_data(), 1)[0] for ax in rlike.avPlots(model).axes]
    assert slopes == pytest.approx(model.coefficients[["wt", "hp"]].tolist())


def test_added_variable_weights_count_as_repeated_rows():
    weighted = rlike.glm("carb ~ wt + hp", "poisson", mtcars, weights="gear")
    repeated = rlike.glm("carb ~ wt + hp", "poisson", mtcars.loc[mtcars.index.repeat(mtcars.gear)])
    once, often = (cloud(rlike.avPlots(m, "wt").axes[0]).get_xdata() for m in (weighted, repeated))
    assert np.repeat(once, mtcars.gear) == pytest.approx(often)


def test_a_crowd_keeps_every_occupied_pixel_and_small_files(tmp_path):
    x, y = np.random.default_rng(0).standard_t(3, (2, 100_000))
    model = lm("y ~ x", {"x": x, "y": y})
    figure = plot(model, which=[1, 2, 4, 5])
    ax = figure.axes[0]
    everything = ax.transData.transform(np.column_stack([model.fitted, model.residuals]))
    drawn = ax.transData.transform(cloud(ax).get_xydata())
    assert len(drawn) < 10_000
    assert KDTree(drawn).query(everything, p=np.inf)[0].max() <= 1.01
    spikes = figure.axes[2].collections[0].get_segments()
    assert max(spike[1, 1] for spike in spikes) == pytest.approx(rlike.cooks_distance(model).max())
    smooth = rlike.lowess(model.fitted, model.residuals)
    assert np.interp(smooth.x, *ax.lines[-1].get_data()) == pytest.approx(smooth.y, abs=1e-9)
    for name in ("crowd.pdf", "crowd.svg"):
        figure.savefig(name)
        assert (tmp_path / name).stat().st_size < 500_000


def test_a_crowd_on_logarithmic_axes_keeps_every_occupied_pixel():
    x, y = np.random.default_rng(0).lognormal(0, 3, (2, 100_000))
    (ax,) = plot(x, y, log="xy").axes
    everything = ax.transData.transform(np.column_stack([x, y]))
    drawn = ax.transData.transform(cloud(ax).get_xydata())
    assert len(drawn) < 60_000
    assert KDTree(drawn).query(everything, p=np.inf)[0].max() <= 1.01


def test_zooming_into_a_crowd_brings_its_points_back():
    x, y = np.random.default_rng(0).normal(size=(2, 50_000))
    (ax,) = plot(x, y).axes
    ax.set(xlim=(0, 0.05), ylim=(0, 0.05))
    ax.figure.canvas.draw()
    assert set(x[(x > 0) & (x < 0.05) & (y > 0) & (y < 0.05)]) <= set(cloud(ax).get_xdata())


def test_a_long_line_is_drawn_in_pieces_that_join():
    pieces = [line.get_ydata() for line in plot(np.arange(25_000), type="l").axes[0].lines]
    assert [(piece[0], piece[-1]) for piece in pieces] == [(0, 1e4), (1e4, 2e4), (2e4, 24_999)]


def test_png_has_the_size_asked_for_and_a_file_a_page(tmp_path):
    with matplotlib.rc_context({"savefig.bbox": "tight", "savefig.dpi": 30}):
        rlike.png("page%02d.png", 457, 301)
        plot(cars)
        abline(h=20)
        plot(fit)
        dev_off()
    assert [pyplot.imread(p).shape[:2] for p in sorted(tmp_path.iterdir())] == [(301, 457)] * 2
    assert not pyplot.get_fignums()


def test_devices_nest_and_each_has_its_own_layout(tmp_path):
    rlike.pdf("book.pdf")
    par(mfrow=(1, 2))
    rlike.svg("inner.svg", 5, 4)
    assert cells(plot(cars)) == [(1, 1, 0)]
    dev_off()
    plot(fit)
    dev_off()
    assert 'width="360pt"' in (tmp_path / "inner.svg").read_text()
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "book.pdf").read_bytes())) == 2


def test_a_script_ends_with_its_file_written_and_loads_matplotlib_late(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(rlike.__file__).parents[1]))
    script = (
        f"import sys, warnings; warnings.filterwarnings('ignore', {OLD_PYPARSING!r});"
        "from rlike import *; lowess([1, 2, 4]); par(mfrow=(1, 1)); png('left.png');"
        "assert 'matplotlib' not in sys.modules; plot([1, 2])"
    )
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True, timeout=60)
    assert pyplot.imread(tmp_path / "left.png").shape[:2] == (480, 480)


def tick_texts(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def test_the_axes_can_be_customised_as_any_other():
    first, second, third, _ = plot(fit).axes
    first.set(xlim=(0, 60), xticks=[50, 30, 10])
    second.locator_params(nbins=2)
    second.ticklabel_format(style="plain", useOffset=False)
    third.set_xscale("log")
    third.grid()
    first.figure.tight_layout()
    first.figure.canvas.draw()
    assert tick_texts(first.xaxis) == ["50", "30", "10"]
    assert first.lines[0].get_xydata().tolist() == [[0, 0], [60, 0]]
    assert np.diff(second.get_xticks())[0] > 1
    (ax,) = plot("mpg ~ factor(cyl)", mtcars).axes
    ax.set_xticks([2, 2.5])
    assert tick_texts(ax.xaxis) == ["6", "2.5"]


def test_a_fits_line_bends_when_the_axis_is_made_logarithmic():
    (ax,) = plot(cars).axes
    line = abline(3, 2)
    ax.set_xscale("log")
    ax.figure.canvas.draw()
    x, y = line.get_data()
    assert len(x) > 100 and y == pytest.approx(3 + 2 * x)


def test_abline_reads_logarithmic_axes_as_r_does():
    with pytest.warns(RlikeWarning, match="1 x value <= 0 omitted from logarithmic plot"):
        (ax,) = plot([0, 1, 10, 100], [1, 10, 20, 1000], log="xy").axes
    assert ax.get_xlim() == pytest.approx((0.8317638, 120.2264))
    assert ax.get_xticks().tolist() == [1, 2, 5, 10, 20, 50, 100]
    sloped, level = abline(1, 2, h=50)
    assert sloped.get_ydata() == pytest.approx(10 * sloped.get_xdata() ** 2)
    assert set(level.get_ydata()) == {50}


@pytest.mark.parametrize(
    "draw",
    [
        lambda **pars: plot(cars, **pars),
        lambda **pars: plot(fit, 1, **pars),
        lambda **pars: rlike.boxplot("mpg ~ cyl", mtcars, **pars),
        lambda **pars: rlike.qqnorm(cars.dist, **pars),
        lambda **pars: rlike.termplot(fit, terms="wt", **pars),
        lambda **pars: rlike.avPlots(fit, "wt", **pars),
        lambda **pars: (par(**pars), plot(cars))[1],
    ],
)
def test_every_plot_takes_the_graphical_parameters(draw):
    (ax,) = draw(las=1, bty="l", xaxt="n", cex_axis=0.5, cex_lab=1.5).axes
    assert {side for side, spine in ax.spines.items() if spine.get_visible()} == {"left", "bottom"}
    assert {(t.get_rotation(), t.get_size()) for t in ax.get_yticklabels()} == {(0, 6)}
    assert (len(ax.get_xticks()), ax.xaxis.label.get_size()) == (0, 18)


def test_parameters_of_one_plot_override_pars_and_do_not_last():
    old = par(cex_main=2)
    assert rlike.hist(cars.dist, cex_main=1, prob=True).axes[0].title.get_size() == 12
    assert rlike.hist(cars.dist).axes[0].title.get_size() == 24
    par(old)
    assert par("cex_main") == 1.2


def test_a_formulas_settings_can_name_columns_unless_they_are_settings_themselves():
    frame = pd.DataFrame({"x": [1, 2, 3], "red": [3, 4, 4], "g": pd.Categorical(list("bab"))})
    (dots,) = plot("red ~ x", frame, col="g", cex="x / 2", subset="x > 1").axes[0].collections
    assert list(map(to_hex, dots.get_edgecolors())) == ["#000000", "#df536b"]
    assert dots.get_sizes()[1] / dots.get_sizes()[0] == pytest.approx(1.5**2)
    literal = cloud(plot("red ~ x", frame, col="red", pch="x").axes[0])
    assert to_hex(literal.get_markerfacecolor()) == "#ff0000"


def test_text_and_segments_recycle_their_arguments():
    (ax,) = plot(cars).axes
    written = rlike.text([10, 15, 20], 50, ["$a$", None], pos=[2, 4])
    assert [(t.get_position(), t.get_text()) for t in written] == [
        ((10, 50), "$a$"),
        ((20, 50), "$a$"),
    ]
    assert written[0].get_window_extent().x1 < ax.transData.transform((10, 50))[0]
    assert [t.get_text() for t in rlike.text("dist ~ speed", cars[:2])] == ["1", "2"]
    assert rlike.text([40], ["named"]).get_position() == (1, 40)
    strokes = rlike.segments([5, 6], 0, y1=[10, 20], lty=[1, 2]).get_segments()
    assert np.array(strokes).tolist() == [[[5, 0], [5, 10]], [[6, 0], [6, 20]]]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plot(fit, xlab="a"), r"unused argument \(xlab\)"),
        (lambda: plot(cars, which=1), r"unused argument \(which\)"),
        (lambda: plot(fit, labels_id=["a"]), "1 labels for 32"),
        (lambda: plot(lm("cbind(mpg, hp) ~ wt", mtcars)), "multiple responses"),
        (lambda: plot("dist ~ sped", cars), "did you mean 'speed'"),
        (lambda: plot(cars, xlim=3), "invalid 'xlim'"),
        (lambda: plot(cars, lty="wavy"), "invalid line type"),
        (lambda: plot(cars, pch=27), "unimplemented pch"),
        (lambda: plot(cars, cex="big"), "invalid 'cex'"),
        (lambda: plot(cars, ax="left"), "must be matplotlib Axes"),
        (lambda: plot(cars, lass=1), "did you mean 'las'"),
        (lambda: par(las=4), 'graphical parameter "las"'),
        (lambda: plot(cars, log="z"), 'invalid "log=z"'),
        (lambda: plot(cars, log="x", xlim=(0, 9)), "positive limits"),
        (lambda: plot("dist ~ speed", cars, col="reed"), "invalid color name 'reed'"),
        (lambda: plot("dist ~ speed", cars, cex="sped"), "did you mean 'speed'"),
        (lambda: rlike.text(1, 1, pos=5), "invalid 'pos'"),
        (lambda: rlike.segments(1, 1), "one of 'x1' and 'y1'"),
        (lambda: plot([]), "need finite"),
        (lambda: plot(None), "expected a vector"),
        (lambda: abline(1), "needs an intercept and a slope"),
        (lambda: rlike.hist(["a"]), "must be numeric"),
        (lambda: rlike.lowess([1, 2], [1, np.nan]), "position 2"),
        (lambda: rlike.lowess(cars, f=None), "'f' must be finite"),
        (lambda: rlike.avPlots(fit, layout=2), "wrong length"),
        (lambda: rlike.avPlots(fit, ["wt"]), "must be a formula"),
        (lambda: rlike.pairs({"a": [1, 2], "b": [1]}), "lengths differ"),
        (lambda: rlike.boxplot(cars, range="far"), "must be numeric"),
        (lambda: rlike.avPlots(fit, "qsec"), "not a term"),
        (lambda: rlike.png("nowhere/a.png"), "cannot open file"),
        (lambda: rlike.png(3), "it takes a path, not int"),
        (lambda: par(mfrow=4), "wrong length"),
        (lambda: (par(mar=[30] * 4), plot(cars)), "figure margins too large"),
        (dev_off, "cannot shut down device 1"),
    ],
)
def test_bad_input_is_refused_before_a_page_opens(call, words):
    with pytest.raises(RlikeError, match=words):
        call()
    assert not any(pyplot.figure(number).axes for number in pyplot.get_fignums())


def test_a_page_of_many_panels_still_fits_a_screen():
    assert max(rlike.pairs(data("mtcars")).get_size_inches()) <= 12
