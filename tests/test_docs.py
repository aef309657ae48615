"""The docs' examples run and print what the docs show, and the docs cover what is public."""

import builtins
import doctest
import inspect
import re
import tomllib
from pathlib import Path

import pytest

import rlike
from docs import generate, reference
from rlike import base
from tests.examples import examples

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_R = {"cross-validating.md"}


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.live_r] * (page.name in NEEDS_R))
        for page in PAGES
        if "```py" in page.read_text(encoding="utf-8")
    ],
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for language, code in re.findall(
        r"(?ms)^```(python|pycon)\n(.*?)^```", page.read_text("utf-8")
    ):
        if language == "python":
            exec(code, scope)
            continue
        test = doctest.DocTest(examples(code), scope, page.name, str(page), 0, code)
        assert runner.run(test, clear_globs=False).failed == 0
        scope = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_index_lists_every_page():
    listed = re.findall(r"\]\(([\w-]+\.md)\)", (ROOT / "docs" / "index.md").read_text("utf-8"))
    assert {page.name for page in PAGES} - set(listed) == {"README.md", "index.md"}


def test_the_architecture_page_has_the_import_contracts_layers():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
    layers = [layer.split(" | ") for layer in tools["importlinter"]["contracts"][0]["layers"]]
    section = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("\n## ")[1]
    rows = [re.findall(r"\w+", row) for row in re.findall(r"(?m)^\| (`[^|]*)", section)]
    assert [["__main__"], *rows] == layers


def test_generated_tables_are_current():
    assert generate.PAGE.read_text("utf-8") == generate.generated()


def test_the_reference_has_every_public_name_once():
    text = "".join(reference.pages().values())
    listed = re.findall(r"currentmodule:: (\S+)\s+\.\. (?:auto\w+|data):: (\w+)", text)
    assert {("rlike", name) for name in rlike.__all__} <= set(listed)
    assert {*base.__all__, "sum", "str"} <= {name for _, name in listed}
    assert len(listed) == len(set(listed))


@pytest.mark.parametrize("name", ["t.test", "cooks.distance", "data.frame", "names<-", "vcovHC"])
def test_the_reference_is_headed_by_rs_names(name):
    assert any(f"\n{name}\n---" in page for page in reference.pages().values())


def test_public_functions_name_their_r_counterpart():
    functions = [f for name in rlike.__all__ if inspect.isfunction(f := getattr(rlike, name))]
    source = r"\b(R|car|lmtest|sandwich|MASS|broom|moments|leaps|boot|emmeans|stargazer"
    source += r"|caret|caTools|psych|pls|corrplot)\b"
    assert [f.__name__ for f in functions if not re.search(source, f.__doc__ or "")] == []


def test_star_import_shadows_no_builtin():
    assert not set(rlike.__all__) & set(dir(builtins))
