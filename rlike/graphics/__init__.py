"""R's base graphics: geometry first, then drawing with matplotlib."""

from rlike.graphics import scatter as scatter
from rlike.graphics.additions import abline, lines, panel_smooth, points, text
from rlike.graphics.bar_plots import barplot
from rlike.graphics.box_plots import boxplot, boxplot_stats
from rlike.graphics.colours import (
    adjustcolor,
    col2rgb,
    colorRampPalette,
    gray,
    gray_colors,
    grey,
    heat_colors,
    rainbow,
    rgb,
)
from rlike.graphics.component_plots import biplot, screeplot
from rlike.graphics.correlations import corrplot
from rlike.graphics.curves import curve
from rlike.graphics.file_devices import dev_new, dev_off, graphics_off, jpeg, pdf, png, svg, tiff
from rlike.graphics.generic import plot
from rlike.graphics.grids import contour, image
from rlike.graphics.histogram import hist
from rlike.graphics.legends import legend
from rlike.graphics.loess_plot import scatter_smooth
from rlike.graphics.margins import axis, box, mtext, title
from rlike.graphics.matrix_plots import interaction_plot, matlines, matplot
from rlike.graphics.pairs import pairs
from rlike.graphics.plot_lm import plot_fit as plot_fit
from rlike.graphics.plotmath import bquote, expression
from rlike.graphics.quantiles import qqline, qqnorm, qqplot
from rlike.graphics.ranges import extendrange, pretty, strwidth
from rlike.graphics.result_plots import acf, pacf
from rlike.graphics.settings import layout, par, plot_new
from rlike.graphics.shapes import arrows, grid, polygon, rect, rug, segments
from rlike.graphics.shares import mosaicplot, pie
from rlike.graphics.smoothing import lowess
from rlike.graphics.strip_charts import stripchart
from rlike.graphics.term_plots import termplot

__all__ = [
    "abline",
    "acf",
    "adjustcolor",
    "arrows",
    "axis",
    "barplot",
    "biplot",
    "box",
    "boxplot",
    "boxplot_stats",
    "bquote",
    "col2rgb",
    "colorRampPalette",
    "contour",
    "corrplot",
    "curve",
    "dev_new",
    "dev_off",
    "expression",
    "extendrange",
    "graphics_off",
    "gray",
    "gray_colors",
    "grey",
    "grid",
    "heat_colors",
    "hist",
    "image",
    "interaction_plot",
    "jpeg",
    "layout",
    "legend",
    "lines",
    "lowess",
    "matlines",
    "matplot",
    "mosaicplot",
    "mtext",
    "pacf",
    "pairs",
    "panel_smooth",
    "par",
    "pdf",
    "pie",
    "plot",
    "plot_new",
    "png",
    "points",
    "polygon",
    "pretty",
    "qqline",
    "qqnorm",
    "qqplot",
    "rainbow",
    "rect",
    "rgb",
    "rug",
    "scatter_smooth",
    "screeplot",
    "segments",
    "stripchart",
    "strwidth",
    "svg",
    "termplot",
    "text",
    "tiff",
    "title",
]
