"""The served book, and a reader in each browser."""

import os

import pytest

from tests.browser import readers
from tests.browser.visiting import serve

BROWSERS = ["chromium", "firefox"] if os.environ.get("FIREFOX") == "1" else ["chromium"]


@pytest.fixture(scope="module")
def served(site):
    with serve(site) as address:
        yield address


@pytest.fixture(scope="module")
def python_in_page(site):
    """Without Python in the site a test is skipped, or fails under REQUIRE_RUNTIME=1."""
    if not (site / "_static" / "python").exists():
        stop = pytest.fail if os.environ.get("REQUIRE_RUNTIME") == "1" else pytest.skip
        stop("The build could not download Pyodide, so no cell runs in the page.")


def launch(name, browser, tmp_path_factory, *, cached):
    if name == "firefox":
        return readers.firefox(tmp_path_factory.mktemp("firefox"), cached=cached)
    return readers.chromium(browser, cached=cached)


@pytest.fixture(scope="module", params=BROWSERS)
def reader(request, browser, tmp_path_factory):
    with launch(request.param, browser, tmp_path_factory, cached=False) as reader:
        yield reader


@pytest.fixture(
    scope="module",
    params=[(name, cached) for name in BROWSERS for cached in (False, True)],
    ids=lambda param: f"{param[0]}-{'cached' if param[1] else 'uncached'}",
)
def returning_reader(request, browser, tmp_path_factory):
    """A reader with the back/forward cache off, and one with it on."""
    name, cached = request.param
    with launch(name, browser, tmp_path_factory, cached=cached) as reader:
        reader.cached = cached
        yield reader
