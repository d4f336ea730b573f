"""Where the README says that Shortmark installs, every pin has a wheel."""

import os
import subprocess
import sys

import pytest

from tests.services.site import ROOT

VERSIONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = {
    "x86_64-manylinux_2_28": VERSIONS,
    "aarch64-manylinux_2_28": VERSIONS,
    "aarch64-apple-darwin": VERSIONS,
    "x86_64-apple-darwin": VERSIONS,
    "x86_64-pc-windows-msvc": VERSIONS,
    "aarch64-pc-windows-msvc": ("3.12", "3.13", "3.14"),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_pin_has_a_wheel(platform):
    for version in PLATFORMS[platform]:
        target = ["--python-platform", platform, "--python-version", version, "--only-binary", ":all:"]
        resolved = subprocess.run(
            [sys.executable, "-m", "uv", "pip", "compile", "--quiet", *target, ROOT / "requirements.txt"],
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
            capture_output=True,
            text=True,
        )
        assert resolved.returncode == 0, f"Python {version}: {resolved.stderr}"


@pytest.mark.parametrize("version", [(3, 10), (3, 16)])
def test_make_run_names_the_versions_that_work(version, tmp_path):
    (tmp_path / "requirements.txt").touch()
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.version_info = {version}")
    command = ["make", "--file", ROOT / "Makefile", "run", f"PYTHON={sys.executable}"]
    made = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert f"works with Python {VERSIONS[0]} to {VERSIONS[-1]}, and this is 3.{version[1]}." in made.stderr
    assert not (tmp_path / ".venv").exists()
