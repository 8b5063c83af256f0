"""A real JupyterLab on loopback, serving a copy of the book.

from tests.browser.jupyterlab import jupyterlab  # noqa: F401

def test_something(jupyterlab):
    with jupyterlab.open("your-data") as page:
        jupyterlab.run_all(page)
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import Browser, Page, expect

from book._ext.pages import ROOT

# Starting JupyterLab and its kernels takes over a minute in all, so these tests are left to CI.
in_jupyterlab = pytest.mark.skipif(
    os.environ.get("JUPYTERLAB_ALL") != "1", reason="Set JUPYTERLAB_ALL=1 to test in JupyterLab."
)
expect.set_options(timeout=60_000)
NOTEBOOK = "jupyterapp.shell.currentWidget"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@dataclass(frozen=True)
class JupyterLab:
    browser: Browser
    url: str
    token: str
    book: Path  # the copy: a test may put files of its own here

    def write_notebook(self, name: str, sources: list[str]) -> None:
        """Write ``book/NAME.ipynb`` with one code cell for each of ``sources``."""
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.book / f"{name}.ipynb")

    @staticmethod
    def reopen_notebook(page: Page) -> None:
        """Save the current notebook, shut its kernel down, close it, and open it again."""
        page.evaluate(f"""async () => {{
            const notebook = {NOTEBOOK}, {{path}} = notebook.context;
            await notebook.context.save();
            await notebook.sessionContext.shutdown();
            notebook.dispose();
            const reopened = await jupyterapp.commands.execute("docmanager:open", {{path}});
            await reopened.sessionContext.ready;
        }}""")

    @contextmanager
    def open(self, name):
        """Open ``book/NAME.ipynb`` with a fresh kernel, and yield the Playwright page."""
        size = {"width": 1300, "height": 900}
        with self.browser.new_context(viewport=size, reduced_motion="reduce") as context:
            context.set_default_timeout(60_000)
            page = context.new_page()
            workspace = secrets.token_hex(4)
            page.goto(
                f"{self.url}lab/workspaces/{workspace}/tree/book/{name}.ipynb?token={self.token}"
            )
            page.wait_for_function(
                f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.session?.kernel"
                "?.connectionStatus === 'connected'"
            )
            page.locator("#jupyterlab-splash").wait_for(state="detached")
            yield page
            page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")

    @staticmethod
    def run_all(page):
        """Choose "Run All Cells", wait for the last, and fail if any raised or was skipped."""
        page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        cells = f"""[...{NOTEBOOK}.model.cells]
            .filter(cell => cell.type === 'code' && cell.sharedModel.source.trim())"""
        errors = f"{cells}.flatMap(c => c.outputs.toJSON()).filter(o => o.output_type === 'error')"
        page.wait_for_function(
            f"{cells}.every(c => c.executionCount && c.executionState === 'idle')"
            f" || {errors}.length",
            polling=200,
            timeout=240_000,
        )
        assert page.evaluate(f"{errors}.map(error => `${{error.ename}}: ${{error.evalue}}`)") == []


@pytest.fixture(scope="module")
def jupyterlab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyterlab")
    book = shutil.copytree(ROOT / "book", home / "root" / "book")
    for name, values in SETTINGS.items():
        file = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))

    token = secrets.token_hex()
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
    }
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.extension_manager=readonly",  # the default one asks PyPI what there is
        "--LanguageServerManager.autodetect=False",
    ]
    log = home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=book.parent, env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        server_info = home / "runtime" / f"jpserver-{server.pid}.json"
        # The server logs "is running at" and writes server_info in either order.
        while not (
            "is running at" in log.read_text()
            and server_info.exists()
            and server_info.read_text().endswith("}")
        ):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        about = json.loads(server_info.read_text())
        yield JupyterLab(browser, about["url"], token, book)
    finally:
        server.terminate()
        server.wait(timeout=60)
