"""The supported versions are enforced, and every file that states one agrees."""

import json
import os
import re
import sys
import tomllib

import pytest

from book._ext import versions
from book._ext.pages import ROOT
from book._ext.running.runtime import BROWSER

PYTHON = (ROOT / ".python-version").read_text("utf-8").strip()


def read_pins(file):
    return set(re.findall(r"^[\w-]+==\S+", file.read_text("utf-8"), re.MULTILINE))


def test_check_python_rejects_an_older_version_in_one_line(monkeypatch):
    versions.check_python()
    monkeypatch.setattr(sys, "version_info", (3, 14, 8))
    with pytest.raises(SystemExit, match=r"\APython 3\.15 or newer is required; .*\Z"):
        versions.check_python()


@pytest.mark.skipif(os.name != "posix", reason="The stub of node is a shell script.")
@pytest.mark.parametrize("actual", ["25.9.0", "8.17.0", "none"])
def test_check_node_rejects_an_older_or_missing_node_in_one_line(monkeypatch, tmp_path, actual):
    if actual != "none":
        (tmp_path / "node").write_text(f"#!/bin/sh\necho v{actual}\n")
        (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    expected = rf"\ANode\.js 26 or newer is required; found {actual} .*\Z"
    with pytest.raises(SystemExit, match=expected):
        versions.check_node()


def test_pyproject_requires_the_version_of_the_python_version_file():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == f">={PYTHON}"


def test_each_package_has_one_pin_for_every_python_version():
    names = [pin.partition("==")[0] for pin in read_pins(ROOT / "requirements.txt")]
    assert len(names) == len(set(names)) > 100
    assert not re.findall(r"python_\w*version", (ROOT / "requirements.txt").read_text("utf-8"))


@pytest.mark.parametrize("file", [ROOT / ".binder/requirements.txt", BROWSER / "wheels.txt"])
def test_binder_and_the_page_use_the_pinned_versions(file):
    assert set() < read_pins(file) <= read_pins(ROOT / "requirements.txt")


def test_every_npm_package_is_locked_to_a_hash_and_to_no_registry():
    packages = json.loads((BROWSER / "package-lock.json").read_bytes())["packages"]
    manifest = json.loads((BROWSER / "package.json").read_bytes())
    assert packages.pop("")["dependencies"] == manifest["dependencies"]
    for package in packages.values():
        assert package["integrity"].startswith("sha512-") and "resolved" not in package
