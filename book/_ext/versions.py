"""Exit with a one-line error if Python or Node.js is too old: ``python -m book._ext.versions``.

This module runs before anything is installed, so it uses only the standard library, and only
syntax that old Python versions parse.
"""

import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def check_python() -> None:
    """Exit unless this interpreter is at least the version in ``.python-version``."""
    required = (HERE.parents[1] / ".python-version").read_text("utf-8").strip()
    if sys.version_info[:2] < tuple(map(int, required.split("."))):
        fix = "Run" if sys.prefix == sys.base_prefix else f"Delete {sys.prefix}, then run"
        sys.exit(
            f"Python {required} or newer is required; found {platform.python_version()}. "
            f"{fix}: make PYTHON=python{required}"
        )


def check_node() -> None:
    """Exit unless ``node`` on PATH is at least the version in ``package.json``."""
    package = json.loads((HERE / "running" / "browser" / "package.json").read_bytes())
    required = int(package["engines"]["node"].lstrip(">="))
    node = shutil.which("node")
    actual = subprocess.check_output([node, "--version"], text=True).strip("v\n") if node else ""
    if not actual or int(actual.split(".")[0]) < required:
        sys.exit(
            f"Node.js {required} or newer is required; found {actual or 'none'} on PATH. "
            "Install it from https://nodejs.org."
        )


if __name__ == "__main__":
    check_python()
    if "--node" in sys.argv:
        check_node()
