from rlike.inference.checks.collinearity import vif
from rlike.inference.checks.correlation import cor
from rlike.inference.checks.independence import bgtest, dwtest
from rlike.inference.checks.linearity import resettest
from rlike.inference.checks.normality import kurtosis, shapiro_test, skewness
from rlike.inference.checks.outliers import outlierTest
from rlike.inference.checks.screening import diagnose
from rlike.inference.checks.variance import bptest, ncvTest

__all__ = [
    "bgtest",
    "bptest",
    "cor",
    "diagnose",
    "dwtest",
    "kurtosis",
    "ncvTest",
    "outlierTest",
    "resettest",
    "shapiro_test",
    "skewness",
    "vif",
]
