"""Put Python, NumPy and the editor in the built site. They are fetched once, into ``_build``."""

import hashlib
import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from sphinx.errors import ExtensionError

from book._ext.pages import ROOT
from book._ext.running.cells import data_functions

HERE = Path(__file__).resolve().parent
BROWSER = HERE / "browser"
KEPT = ROOT / "_build" / "runtime"
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs")
PYODIDE_DATA = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
RUNNER_FILES = ("errors.py", "integers.py", "needs.py", "runner.py")
# NumPy's wheel must be built for the Python and the platform of the Pyodide in package.json.
WHEEL_TAGS = "--python-version 3.14 --platform pyemscripten_2026_0_wasm32"


@cache
def fetched() -> Path | None:
    """The folder of fetched files. If there is none, one printed line says how to get it."""
    recipe = [Path(__file__), *sorted(filter(Path.is_file, BROWSER.iterdir()))]
    folder = KEPT / hashlib.sha256(b"".join(map(Path.read_bytes, recipe))).hexdigest()[:16]
    if folder.exists():
        return folder
    try:
        if npm := shutil.which("npm"):
            _fetch(npm, folder)
            return folder
        problem = "install npm"
    except subprocess.CalledProcessError as error:
        lines = error.stderr.strip().splitlines() or ["no reason given"]
        reason = next((line for line in lines if "error" in line.lower()), lines[0])
        problem = f"fix the download that failed ({reason})"
    message = f"This build has no Run buttons. To get them, {problem} and build again."
    if os.environ.get("REQUIRE_RUNTIME") == "1":
        raise ExtensionError(message)
    print(message)
    return None


def _fetch(npm: str, folder: Path) -> None:
    KEPT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=KEPT) as temporary:
        work = Path(shutil.copytree(BROWSER, Path(temporary, "work")))

        def call(*program: str, options: str) -> None:
            command = [*program, *options.split()]
            subprocess.run(command, cwd=work, check=True, capture_output=True, text=True)

        # npm checks each package against package-lock.json, and pip the wheel against wheels.txt.
        call(npm, options="ci --ignore-scripts --no-audit --no-fund")
        bundle = "editor.js --bundle --minify --format=iife --outfile=out/editor.js"
        call(npm, options=f"exec --no -- esbuild {bundle}")
        wheels = f"--require-hashes --requirement wheels.txt --only-binary :all: {WHEEL_TAGS}"
        call(sys.executable, options=f"-m pip download --no-deps {wheels}")

        out, packages = work / "out", work / "node_modules"
        for name in PYODIDE + PYODIDE_DATA:
            shutil.copy(packages / "pyodide" / name, out)
        (wheel,) = work.glob("*.whl")
        _trim(wheel, out / "numpy.zip")
        call("node", options="compile.mjs")
        _credit(packages, out / "LICENSES.txt")
        for old in set(KEPT.iterdir()) - {Path(temporary), folder}:
            if not old.name.startswith("tmp"):  # another build is fetching there
                shutil.rmtree(old)
        if not folder.exists():
            out.rename(folder)


def _trim(wheel: Path, target: Path) -> None:
    """Copy the wheel without its tests, type stubs and C headers, which are half of it."""
    with (
        zipfile.ZipFile(wheel) as whole,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as trimmed,
    ):
        for entry in whole.infolist():
            name = entry.filename
            if "/tests/" not in name and not name.endswith((".pyi", ".h", ".a")):
                trimmed.writestr(entry, whole.read(entry))


def _credit(packages: Path, target: Path) -> None:
    notices = ["NumPy's licenses are in numpy.zip."]
    for manifest in sorted([*packages.glob("*/package.json"), *packages.glob("@*/*/package.json")]):
        about = {"homepage": ""} | json.loads(manifest.read_bytes())
        notices.append("{name} {version}: {license} {homepage}".format_map(about))
        notices += [file.read_text("utf-8") for file in manifest.parent.glob("LICENSE*")]
    target.write_text("\n\n".join(notices), encoding="utf-8")


def library() -> dict[str, str]:
    """The runner, and the part of ``lessonlib`` that needs only NumPy, as text by path."""
    data = "".join(
        f"def {name}():\n    return _loads({pickle.dumps(function(), protocol=4)!r})\n"
        for name, function in data_functions().items()
    )
    return {
        **{f"running/{name}": (HERE / name).read_text("utf-8") for name in RUNNER_FILES},
        "lessonlib/__init__.py": (
            "from .data import *\n"
            "def __getattr__(name):\n"
            "    error = AttributeError if name[0] == '_' else ImportError\n"
            "    raise error(f'The page has no lessonlib.{name}.')\n"
        ),
        "lessonlib/data.py": f"from pickle import loads as _loads\n{data}",
        "lessonlib/exercises/__init__.py": "from .checking import check\n",
        "lessonlib/exercises/checking.py": (ROOT / "lessonlib/exercises/checking.py").read_text(
            "utf-8"
        ),
    }


def install(target: Path) -> None:
    """Fill the site's folder for Python, or remove it if there is nothing to fill it with."""
    shutil.rmtree(target, ignore_errors=True)
    if not (source := fetched()):
        return
    shutil.copytree(source, target)
    (target / "library.json").write_text(json.dumps(library()), encoding="utf-8")
    large = [*PYODIDE_DATA, "numpy.zip", "library.json"]
    sizes = {name: (target / name).stat().st_size for name in large}
    worker = (BROWSER / "worker.js").read_text("utf-8")
    (target / "worker.js").write_text(f"const SIZES = {json.dumps(sizes)};\n{worker}", "utf-8")
