"""The chunks of scripts, R Markdown, Quarto and notebooks."""

import json

import pytest

from rlike import RlikeError
from rlike.porting.documents import DocumentChunk, code_of, read_chunks

MARKDOWN = """\
# Title
```{r setup, echo=FALSE}
x <- 1
```
Prose
```{r, eval = FALSE}
stop()
```
```{python}
y = 2
```
````
```{r}
shown()
```
````
- A list
  ```{R}
  x
  ```
```{r}
#| eval: false
stop()
```
"""


def test_only_chunks_that_run_are_code_and_they_keep_their_lines(tmp_path):
    path = tmp_path / "a.Rmd"
    path.write_bytes(b"\xef\xbb\xbf" + MARKDOWN.replace("\n", "\r\n").encode())
    chunks = read_chunks(path)
    assert [c for c in chunks if c.is_code] == [
        DocumentChunk(True, "x <- 1", 3),
        DocumentChunk(True, "x", 19),
    ]
    assert [c.line for c in chunks if not c.is_code] == [1, 5, 21]
    assert code_of(chunks) == "\n\nx <- 1" + "\n" * 16 + "x\n"
    assert code_of(read_chunks(path, "python")).strip() == "y = 2"


def test_a_notebooks_lines_run_on(tmp_path):
    cells = [("markdown", ["a\n", "b"]), ("code", "x <- 1\nx"), ("code", []), ("code", ["2"])]
    path = tmp_path / "a.ipynb"
    path.write_text(json.dumps({"cells": [{"cell_type": k, "source": s} for k, s in cells]}))
    assert read_chunks(path) == [(False, "a\nb", 1), (True, "x <- 1\nx", 3), (True, "2", 6)]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.qmd", b"text\n```{r}\nx", "chunk at line 2 .* no closing"),
        ("a.ipynb", b"[]", "not a Jupyter notebook"),
        ("a.R", b"x\ncaf\xe9", "line 2 .* not UTF-8"),
        ("a.R", None, "cannot open file"),
    ],
)
def test_bad_files(name, content, words, tmp_path):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(RlikeError, match=words):
        read_chunks(tmp_path / name)
