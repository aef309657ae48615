"""Arguments that R takes through `...` and does nothing with, and that the port leaves out."""

from __future__ import annotations

from rlike.porting.translating.code import Line
from rlike.porting.translating.context import Context
from rlike.porting.translating.kinds import Form
from rlike.porting.translating.matching import first_argument
from rlike.porting.translating.usage import called_in, names_of
from rlike.syntax import tree
from rlike.syntax.tree import Call

_FRAME = "formula data subset na.action"
_TEST = f"x y alternative conf.level {_FRAME}"
#: All the arguments that these functions use. Methods have R's names, such as `predict.lm`.
USED = {
    "t.test": f"{_TEST} mu paired var.equal",
    "cor.test": f"{_TEST} method exact continuity",
    "var.test": f"{_TEST} ratio",
    "wilcox.test": f"{_TEST} mu paired exact correct conf.int tol.root digits.rank",
    "bartlett.test": f"x g {_FRAME}",
    "kruskal.test": f"x g {_FRAME}",
    "mean": "x trim na.rm",
    "median": "x na.rm",
    "as.matrix": "x rownames.force",
    "TukeyHSD": "x which ordered conf.level",
    "lm": f"{_FRAME} weights method model x y qr singular.ok contrasts offset tol w",
    "summary.lm": "object correlation symbolic.cor",
    "summary.glm": "object dispersion correlation symbolic.cor",
    "predict.glm": "object newdata type se.fit dispersion terms na.action",
    "predict.lm": (
        "object newdata se.fit scale df interval level type terms na.action pred.var weights"
        " rankdeficient tol verbose"
    ),
    "summary.aov": "object intercept split expand.split keep.zero.df",
    "summary.default": "object maxsum digits quantile.type",
    "confint.lm": "object parm level",
    "confint.glm": "object parm level trace test",
    "fitted.lm": "object",
    "fitted.glm": "object",
    "vcov.lm": "object complete",
    "hatvalues.lm": "model infl",
    "cooks.distance.lm": "model infl res sd hat",
    "residuals.lm": "object type",
    "residuals.glm": "object type",
    "rstandard.lm": "model infl sd type",
    "rstudent.lm": "model infl res",
}
#: The graphical parameters, and the arguments of every function that these plots may end in.
OF_PLOTS = names_of("""
    a add add.smooth adj angle ann args.legend ask asp at axes axis.lty axisnames b beside bg border
    breaks bty caption cex cex.axis cex.caption cex.id cex.lab cex.labels cex.main cex.names
    cex.oma.main cex.sub cin coef col col.axis col.lab col.main col.sub col.ticks cook.col
    cook.legendChanges cook.levels cook.lty cra crt csi cxy data datax density diag.panel din
    distribution dlab drop err expr extend.ylim.f family fg fig fin font font.axis font.lab
    font.labels font.main font.sub formula frame.plot freq from fuzz gap gap.axis glab group.names
    h hadj height horInd horiz horizontal horOdd id.n include.lowest inside iter.smooth jitter lab
    label.pos labels labels.id las legend.text lend lex.order lheight line line.main ljoin lmitre
    log lower.panel lty lwd lwd.ticks mai main mar method mex mfcol mfg mfrow mgp mkh n na.action
    names names.arg nclass new notch notch.frac off offset oma omd omi outer outline padj page panel
    panel.first panel.last pars pch pin plot plot.it plt pos probability probs ps pty qqline qtype
    range reg right row1attop sep show.names side smo space srt sub sub.caption subset tck tcl
    text.panel tick to tol.ylab type untf upper.panel usr v varwidth verbose verInd verOdd vertical
    vfont warn.unused weights which width x xaxlabels xaxp xaxs xaxt xgap.axis xlab xlim xlog xname
    xpd xy y yaxlabels yaxp yaxs yaxt ygap.axis ylab ylbias ylevels ylim ylog z
""")
#: `boxplot` has a colour, a line type and so on for each of these parts.
_PARTS_OF_BOXES = ("box", "med", "whisk", "staple", "out")
_OF_NEW_PLOTS = "main sub xlab ylab xlim ylim"
#: Parameters that mean nothing to these, though they do to other plots.
_IDLE = {
    **dict.fromkeys(("lines", "points"), f"{_OF_NEW_PLOTS} asp axes log"),
    **dict.fromkeys(("abline", "qqline", "segments"), f"{_OF_NEW_PLOTS} pch cex type bg"),
    "text": f"{_OF_NEW_PLOTS} pch bg lty lwd type",
    "hist": "cex pch type",
    "barplot": "pch type",
    **dict.fromkeys(("plot", "boxplot", "qqnorm", "pairs"), ""),
}
#: car's plots once took these, and now pass them on to R's, which only warn.
_OF_OLD_CAR = names_of("id.method id.n id.cex id.col id.location")
_CAR_PLOTS = names_of(
    "qqPlot influencePlot avPlot avPlots crPlot crPlots residualPlot residualPlots"
    " influenceIndexPlot infIndexPlot spreadLevelPlot"
)
_WITH_FORMULAS = names_of("plot lines points hist boxplot t.test cor.test var.test wilcox.test")
_WITHOUT_DATA = names_of("step stepAIC drop1 add1 ncvTest interaction.plot")
#: The methods of `plot` for a fit or a function take these, and that for data does not.
_NOT_FOR_DATA = "add which ask caption labels id.n"
_OF_BOXCOX = names_of(f"{USED['lm']} object lambda plotit interp eps xlab ylab")
_CLASSES = {"LinearModel": "lm", "GeneralisedLinearModel": "glm", "AovModel": "aov"}


def without_ignored(context: Context, call: Call) -> Call:
    """The call with only the arguments that R uses. A comment names the others."""
    names = [name for name, _ in call.arguments if name]
    ignored = _ignored(context, call, names) if names else []
    if not ignored:
        return call
    note = Line(comment=f"# R ignores {', '.join(ignored)} in this call of {call.function}.")
    context.before += [note] * (note not in context.before)
    return call._replace(arguments=tuple(x for x in call.arguments if x.name not in ignored))


def _ignored(context: Context, call: Call, names: list[str]) -> list[str]:
    function = call.function
    if "data" in names and _ignores_data(context, call):
        return ["data", *_ignored(context, call, [x for x in names if x != "data"])]
    if function == "boxcox":
        return [x for x in names if _is_unknown(x, _OF_BOXCOX)]
    if function in _CAR_PLOTS:
        return [x for x in names if x in _OF_OLD_CAR or (function, x) == ("qqPlot", "labels")]
    if function == "barplot" and {"cex", "cex.axis", "cex.names"} <= {*names}:
        return ["cex"]
    if function in _IDLE:
        is_plain = function == "plot" and not _class_of(context, call)
        idle = (_NOT_FOR_DATA if is_plain and _has_two(call) else _IDLE[function]).split()
        found = [x for x in names if x in idle or _is_unknown(x, OF_PLOTS, _PARTS_OF_BOXES)]
        is_generic = function in ("plot", "pairs")
        return found if found and (not is_generic or _is_of_data(context, call)) else []
    kind = _class_of(context, call)
    if function == "summary" and not kind and _is_of_data(context, call):
        kind = "default"
    methods = (function, f"{function}.{kind}", f"{function}.lm" * (kind == "aov"))
    used = next((USED[name] for name in methods if name in USED), None)
    return [x for x in names if used and _is_unknown(x, names_of(used))]


def _ignores_data(context: Context, call: Call) -> bool:
    """Most functions look at `data` only beside a formula, and these few never do."""
    if call.function in _WITHOUT_DATA:
        return True
    first = first_argument(call)
    if call.function not in _WITH_FORMULAS or first is None or isinstance(first, tree.Tilde):
        return False
    if call.arguments[0].name not in (None, "x"):
        return False
    with context.own_lines_before():
        kind = context.value(first).kind
    is_column = kind.within(Form.NUMBERS) and not kind.within(Form.FRAME | Form.SCALAR)
    return is_column and not any(isinstance(x, tree.Tilde) for _, x in call.arguments)


def _has_two(call: Call) -> bool:
    """Whether it plots one variable against another, and not all the pairs of a frame."""
    places = [x for name, x in call.arguments if name in (None, "x", "y")]
    return len(places) > 1 or any(isinstance(x, tree.Tilde) and x.left for x in places)


def _is_unknown(name: str, known: frozenset[str], stems: tuple[str, ...] = ()) -> bool:
    return not (name.startswith(stems) or any(each.startswith(name) for each in known))


def _class_of(context: Context, call: Call) -> str | None:
    """Whether the first argument is known to be an "lm", a "glm" or an "aov"."""
    first = first_argument(call)
    if isinstance(first, Call) and "Error" in called_in(first):
        return None
    kind = context.kind_of(first.name) if isinstance(first, tree.Name) else None
    if isinstance(first, Call) and first.function in _CLASSES.values():
        return first.function
    return _CLASSES.get(kind.result.__name__) if kind and kind.result else None


def _is_of_data(context: Context, call: Call) -> bool:
    """Other packages' results have methods of their own, with other arguments."""
    first = first_argument(call)
    if first is None or isinstance(first, tree.Tilde) or _class_of(context, call):
        return True
    with context.own_lines_before():
        return context.value(first).kind.within(Form.NUMBERS)
