import os

import pytest
from hypothesis import settings

import rlike
from rlike.graphics import graphics_off

os.environ.setdefault("MPLBACKEND", "Agg")
pytest.register_assert_rewrite("r_reference")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--live-r", action="store_true", help="ask real R, not its recorded answers")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--live-r"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("live_r")])
        items[:] = [item for item in items if not item.get_closest_marker("live_r")]


@pytest.fixture(autouse=True)
def restore_options():
    saved = rlike.options()
    rlike.options(repos="file:///no-repository")  # No test may download a package.
    yield
    rlike.options(**saved)


@pytest.fixture(autouse=True)
def restore_devices():
    yield
    graphics_off()
