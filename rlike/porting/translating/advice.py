"""What to use in Python for the parts of R that rlike leaves out."""

from collections.abc import Sequence

_TOOLS = {
    "plotnine": "ggplot qplot ggpairs ggsave autoplot aes grid.arrange ggarrange",
    "plotnine or seaborn": "xyplot bwplot dotplot densityplot histogram splom levelplot",
    "pandas or polars": (
        "mutate filter select summarise summarize group_by arrange rename count pull distinct slice"
        " left_join inner_join full_join pivot_longer pivot_wider gather spread tibble as_tibble"
        " tribble glimpse bind_rows bind_cols case_when melt dcast data.table drop_na reshape"
    ),
    "pandas' readers": "read_csv read_excel read.xlsx read_dta read.dta read.spss fread read_delim",
    "statsmodels' MixedLM": "lmer glmer lme ranef fixef",
    "statsmodels' GLMGam or pyGAM": "gam smooth.spline",
    "statsmodels' GLSAR": "gls",
    "statsmodels' QuantReg": "rq",
    "statsmodels' OrderedModel or MNLogit": "polr multinom",
    "statsmodels.tsa": "ts arima ar decompose stl forecast adf.test dynlm window",
    "pyfixest or linearmodels": "feols felm plm ivreg",
    "scikit-learn": "glmnet princomp rpart tree svm cv.glmnet randomForest",
    "scipy.optimize": "optim nlm uniroot",
    "rlike's emmeans": "glht",
    "matplotlib": "persp scatterplot3d dotchart coplot",
    "the DataFrame's to_markdown": "xtable pander",
    "ordinary Python": "eval parse get assign substitute quote environment sys.call",
}
_TOOL_FOR = {name: tool for tool, names in _TOOLS.items() for name in names.split()}
_MAY_DRAW = ("cv.glmnet", "randomForest", "svm", "rpart")
#: Attaching these packages changes what the names mean.
_MASKED_BY = {
    "faraway": "vif logit ilogit sumary halfnorm prplot",
    "DAAG": "vif",
    "rms": "vif lrtest",
    **dict.fromkeys(("moments", "PerformanceAnalytics", "timeDate"), "skewness kurtosis"),
    "psych": "skew logit",
    "plm": "lag",
    "dplyr": "lag filter select",
    "tidyverse": "lag filter select",
    "mosaic": "mean median sd var cor cov sum min max range quantile IQR fivenum prod t.test"
    " cor.test binom.test prop.test sample TukeyHSD",
    "Hmisc": "summarize describe",
    "lmerTest": "step",
    **dict.fromkeys(("gtools", "boot", "arm", "LaplacesDemon"), "logit"),
    **dict.fromkeys(("dlookr", "prettyR", "questionr"), "describe"),
    "pls": "R2",
    "DescTools": "RMSE MAE",
}
#: Packages that offer a name in rlike's sense, and so undo such masking.
_OWNERS = {
    "vif": "car",
    "logit": "car",
    "describe": "psych",
    "lrtest": "lmtest",
    "skewness": "e1071",
    "kurtosis": "e1071",
}


def lacking(function: str) -> str:
    """Why a call cannot be ported, and what to use."""
    tool = _TOOL_FOR.get(function)
    return f"rlike has no `{function}`" + (f": use {tool}" if tool else "")


def is_known_elsewhere(function: str) -> bool:
    """Whether we know the function well enough to say that it draws no random numbers."""
    is_layer = function.startswith(("geom_", "scale_", "theme", "facet_", "coord_", "element_"))
    is_label = function in ("labs", "xlab", "ylab", "ggtitle", "n", "desc")
    is_known = _TOOL_FOR.get(function, "ordinary Python") != "ordinary Python"
    return is_layer or is_label or (is_known and function not in _MAY_DRAW)


def masking_package(function: str, packages: Sequence[str]) -> str | None:
    """The attached package whose function of this name is not rlike's, if R would find it first."""
    for package in packages:
        if _OWNERS.get(function) == package:
            return None
        if function in _MASKED_BY.get(package, "").split():
            return package
    return None
