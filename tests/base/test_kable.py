"""The expected text is knitr's."""

import pytest

from rlike import RlikeError, coef, data, lm, summary
from rlike.base import c, data_frame, head, kable, matrix, table


def test_a_frame_with_counted_rows():
    assert kable(head(data("iris"), 1)).lines()[2:] == [
        "| Sepal.Length| Sepal.Width| Petal.Length| Petal.Width|Species |",
        "|------------:|-----------:|------------:|-----------:|:-------|",
        "|          5.1|         3.5|          1.4|         0.2|setosa  |",
    ]


def test_a_rounded_matrix_with_a_caption():
    tests = coef(summary(lm("mpg ~ wt + factor(cyl)", data("mtcars"))))
    assert kable(tests, digits=2, caption="A").lines()[2:7] == [
        "Table: A",
        "",
        "|             | Estimate| Std. Error| t value| Pr(>&#124;t&#124;)|",
        "|:------------|--------:|----------:|-------:|------------------:|",
        "|(Intercept)  |    33.99|       1.89|   18.01|                  0|",
    ]


@pytest.mark.parametrize(
    ("align", "lines"),
    [
        ("c", ["|  a   | b  |", "|:----:|:--:|", "| 1.5  | x  |", "| 22.0 | yy |"]),
        ("lr", ["|a    |  b|", "|:----|--:|", "|1.5  |  x|", "|22.0 | yy|"]),
    ],
)
def test_alignment(align, lines):
    assert kable(data_frame(a=[1.5, 22], b=["x", "yy"]), align=align).lines()[2:] == lines


def test_what_has_no_column_names():
    assert kable(matrix(c(1, 2, 3, 4), 2)).lines()[2:5] == ["|   |   |", "|--:|--:|", "|  1|  3|"]
    assert kable(c(a=1, b=2)).lines()[2:5] == ["|   |  x|", "|:--|--:|", "|a  |  1|"]
    assert kable(table(["x", "yy"])).lines()[2::2] == ["|Var1 | Freq|", "|x    |    1|"]


def test_other_formats_are_refused():
    with pytest.raises(RlikeError, match="pipe"):
        kable(data("cars"), "latex")
