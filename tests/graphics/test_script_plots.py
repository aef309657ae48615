"""What teaching scripts pass to plots. R's geometry is in the reference cases."""

import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest
from matplotlib.colors import to_hex

import rlike
from rlike import RlikeError, data, expression, layout, lm, par, plot
from rlike.graphics.device import current_plot
from rlike.values.array import RArray
from rlike.values.vectors import Layout

pytestmark = pytest.mark.filterwarnings("error", r"ignore:'\w+' (argument is )?deprecated")

DOCS = Path(__file__).parents[2] / "docs"
cars, mtcars = data("cars"), data("mtcars")


def inches(ax):
    return ax.bbox.extents / ax.figure.dpi


def test_the_gallery_is_what_its_script_writes(tmp_path):
    runpy.run_path(str(DOCS / "gallery.py"))["main"](tmp_path)
    assert (tmp_path / "gallery.md").read_text() == (DOCS / "gallery.md").read_text()
    made, kept = ({p.name for p in (d / "images/gallery").iterdir()} for d in (tmp_path, DOCS))
    assert made == kept


def test_axes_are_named_as_their_arguments_were_written():
    fit = lm("dist ~ speed", cars)
    (ax,) = plot(np.log(cars.speed), rlike.resid(fit)).axes
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("np.log(cars.speed)", "rlike.resid(fit)")
    assert rlike.hist(cars.dist / 2).axes[0].get_title() == "Histogram of cars.dist / 2"
    assert rlike.curve(lambda x: x + 1).axes[0].get_ylabel() == "x + 1"
    assert rlike.pacf(cars.dist, plot=False).series == "cars.dist"


def test_a_layout_has_rs_regions_and_each_plot_its_own_margins():
    rlike.pdf("layout.pdf")
    layout([[1, 1], [0, 2]], widths=[1, 3], heights=[2, 1])
    par(mar=(3, 3, 1, 1))
    plot(cars)
    par(mar=(2, 5, 0, 1))
    first, second = plot(cars).axes
    # R's grconvertX(0:1, "npc", "inches") and grconvertY.
    assert inches(first) == pytest.approx([0.498, 2.831333, 6.834, 6.834])
    assert inches(second) == pytest.approx([2.58, 0.332, 6.834, 2.333333])


def test_par_gives_marks_their_usual_look_and_puts_everything_back():
    everything = par(no_readonly=True)
    par(pch=19, col="red", lwd=2, cex=0.5, pty="s", bg="ivory", mfrow=(1, 2), mai=(1, 1, 1, 1))
    (ax,) = plot(cars).axes
    assert to_hex(ax.lines[0].get_markerfacecolor()) == "#ff0000"
    assert rlike.abline(h=9).get_linewidth() == 1.5
    assert ax.bbox.width == pytest.approx(ax.bbox.height)
    assert to_hex(ax.figure.get_facecolor()) == "#fffff0"
    par(everything)
    assert par() == everything


def test_par_new_lays_a_plot_over_the_last_for_a_second_axis():
    plot(cars.dist)
    par(new=True)
    under, over = plot(cars.speed, axes=False, ann=False).axes
    assert rlike.axis(4).tolist() == [5, 10, 15, 20, 25]
    assert inches(under) == pytest.approx(inches(over))
    assert (over.get_facecolor()[3], over.get_ylabel()) == (0, "")


def test_a_panel_function_can_write_in_units_of_its_own():
    written = []

    def correlation(x, y):
        old = par(usr=(0, 1, 0, 1))
        written.append(rlike.text(0.5, 0.5, f"{np.corrcoef(x, y)[0, 1]:.2f}"))
        par(old)

    figure = rlike.pairs(cars, upper_panel=correlation, lower_panel=None, col=2)
    figure.draw_without_rendering()
    middle = written[0].get_window_extent().get_points().mean(axis=0)
    assert middle == pytest.approx(figure.axes[1].bbox.get_points().mean(axis=0), abs=3)
    assert not any(spine.get_visible() for spine in figure.axes[2].spines.values())


def test_arrowheads_keep_their_length_and_angle_on_the_page():
    (ax,) = plot(cars, log="y").axes
    _, heads = rlike.arrows(10, 5, 10, 50, length=0.1, angle=90)
    ax.set_xlim(0, 100)
    ax.figure.draw_without_rendering()
    corners = ax.transData.transform(heads.get_segments()[0]) - ax.transData.transform((10, 50))
    assert np.abs(corners) / ax.figure.dpi == pytest.approx(np.array([[0.1, 0], [0, 0], [0.1, 0]]))


def test_a_rug_of_very_many_values_is_thinned():
    x = np.random.default_rng(0).normal(size=200_000)
    rlike.hist(x)
    at = rlike.rug(x).get_xdata()
    assert len(at) < 15_000 and {x.min(), x.max()} <= set(at)


@pytest.mark.parametrize("side", [1, 2, 3, 4])
@pytest.mark.parametrize("las", [0, 1, 2])
def test_margin_text_lies_in_its_margin(side, las):
    (ax,) = plot(cars).axes
    box = rlike.mtext("ab", side, line=0.5, las=las).get_window_extent()
    gaps = ax.bbox.y0 - box.y1, ax.bbox.x0 - box.x1, box.y0 - ax.bbox.y1, box.x0 - ax.bbox.x1
    assert 10 <= gaps[side - 1] <= 16


def test_plots_take_named_arrays_factors_and_results():
    counts = RArray([[1, 2], [3, 4]], ["a", "b"], ["x", "y"])
    rlike.barplot(counts, legend_text=True)
    ax = current_plot()
    assert [label.get_text() for label in ax.get_xticklabels()] == ["x", "y"]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["b", "a"]
    assert plot(counts).axes[0].get_ylabel() == "y"
    assert rlike.boxplot(counts).names.tolist() == ["x", "y"]
    assert rlike.boxplot({"p": [1, 2], "q": [3]}).n.tolist() == [2, 1]
    assert plot(np.sin, 0, 2).axes[0].lines[0].get_xydata()[-1] == pytest.approx([2, np.sin(2)])


def test_what_is_drawn_first_lies_beneath_and_ticks_can_be_counted_out():
    (ax,) = plot(cars, panel_first=rlike.grid, yaxp=(0, 120, 3), font=2).axes
    assert [line.get_linestyle() for line in ax.lines[-2:]] == ["--", "None"]
    assert ax.get_yticks().tolist() == [0, 40, 80, 120]
    assert {label.get_fontweight() for label in ax.get_yticklabels()} == {"bold"}
    assert rlike.abline(h=0, cex=2, xlab="As in R, of no effect") in ax.lines
    assert ax.get_xlabel() == "speed"


def test_titles_can_be_aligned_and_lines_cut_square():
    (ax,) = plot([1, 2], type="h", lwd=9, lend=1, main="a", adj=0).axes
    assert ax.title.get_window_extent().x0 == pytest.approx(ax.bbox.x0)
    assert ax.collections[0].get_capstyle() == "butt"
    assert rlike.lines([1, 2]).get_solid_capstyle() == "round"


def test_an_added_axis_follows_a_logarithmic_one_and_survives_pickling():
    (ax,) = plot(cars, log="y").axes
    rlike.axis(4)
    (copy,) = pickle.loads(pickle.dumps(ax.figure)).axes
    copy.figure.draw_without_rendering()
    assert copy.child_axes[0].get_yticks().tolist() == [2, 5, 10, 20, 50, 100]


def test_spikes_may_all_be_missing():
    (ax,) = plot([np.nan], type="h", ylim=(0, 1)).axes
    assert ax.collections[0].get_segments() == []


def test_a_table_is_drawn_as_spikes_at_its_names():
    layout = Layout((3,), (np.array(["4", "6", "8"], object),), ("cyl",), is_table=True)
    (ax,) = plot(RArray([11, 7, 14]).carrying(layout)).axes
    tops = [spike[1].tolist() for spike in ax.collections[0].get_segments()]
    assert (tops, ax.get_xlabel()) == ([[4, 11], [6, 7], [8, 14]], "cyl")


def test_a_legend_takes_a_background_and_expressions():
    plot(cars)
    key = rlike.legend("top", expression("alpha", "R^2"), lty=1, bg="ivory", box_col="red")
    frame = key.get_frame()
    assert (to_hex(frame.get_facecolor()), to_hex(frame.get_edgecolor())) == ("#fffff0", "#ff0000")
    assert all(text.get_parse_math() for text in key.get_texts())


@pytest.mark.parametrize(
    ("code", "drawn"),
    [
        ("hat(beta)[1]", r"{\hat{β}}_{1}"),
        ("x[i]^{n + 1}", "{x}_{i}^{{n + 1}}"),
        ("Delta * t ~ (mu * s)", r"Δ  t\ (μ  s)"),
        ("paste('5% of $', x_1)", r"5\%\ of\ \$ x\_1"),
        ("log(y) %+-% -2", r"log(y) \pm {-}2"),
    ],
)
def test_plotmath_is_translated(code, drawn):
    assert expression(code) == rf"$\mathregular{{{drawn}}}$"


def test_every_form_of_plotmath_can_be_drawn():
    r2, name = 0.65108, "a^b_{c} \\ ~#&'\"[<|>]!?@`"  # noqa: F841
    labels = expression(
        "sqrt(abs(bar(x) - tilde(y))) / sqrt(x, 3) != frac(widehat(ab), dot(z)) %*% ring(A)",
        "sum(x[i], i == 1, n) <= prod(y) %.% integral(f(x) * dx, a, b) %->% infinity",
        "atop(italic(P) < 0.05, bold(b) ~~ plain(c) %~% bolditalic(N))",
        "group('[', list(a, b), ')') %in% Omega * phantom(0) * degree * cars$dist",
        "x[]^''",
        "''^2 * x^y^z * x[1][2] * (a | b) * TRUE",
        "''",
    )
    plot(cars, xlab=rlike.bquote("R^2 == .(round(r2, 2)) ~ .(name)"))
    rlike.legend("top", labels).figure.savefig("math.png")
    assert "0.65" in current_plot().get_xlabel()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: expression("frac(1)"), "invalid mathematical annotation"),
        (lambda: expression("a %o% b"), "has no %o%"),
        (lambda: rlike.curve(3), "must be a function"),
        (lambda: rlike.curve(lambda x: 1), "length 'n'"),
        (lambda: rlike.curve("x", add=True), r"plot\.new has not been called"),
        (lambda: rlike.barplot([]), "at least one number"),
        (lambda: rlike.barplot([0, 1], log="y"), "log scale error"),
        (lambda: rlike.barplot([1], colour=2), r"unused argument \(colour\)"),
        (lambda: rlike.boxplot(cars, at=[1]), "'at' must have same length"),
        (lambda: rlike.hist([1, 2], plot=False).savefig("a.png"), "no figure"),
        (lambda: rlike.density(cars.dist, bw="ucv"), "give a number"),
        (lambda: rlike.axis(5), "invalid 'side'"),
        (lambda: rlike.arrows(1, 1, 2, 2, code=4), "invalid arrow head"),
        (lambda: layout([1, 3]), "at least one reference"),
        (lambda: par(cex=-1), 'parameter "cex"'),
        (lambda: par("lass"), "did you mean 'las'"),
        (lambda: plot(rlike.summary(lm("dist ~ speed", cars))), "there is no plot of"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(RlikeError, match=words):
        call()
