"""What `pip install` gives. The libraries come from this environment, to save installing them again."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.services.processes import until
from tests.services.site import ROOT, Site

PACKAGES = ("shortmark", "courses", "grading")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def tracked(*paths):
    return set(run("git", "ls-files", *paths, cwd=ROOT).splitlines())


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from no more than the Dockerfile copies."""
    source, folder = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wheel")
    copied = re.findall(r"^COPY (.+) \S+$", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE)
    run("cp", "-R", *" ".join(copied).split(), source, cwd=ROOT)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, source)
    [built] = folder.iterdir()
    return built


def test_the_wheel_holds_every_file_of_the_product(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    assert (tracked(*PACKAGES) | {f"shortmark/{name}" for name in tracked("templates")}) - packed == set()
    assert not any(name.startswith(("tests/", "benchmarks/")) for name in packed)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_command_serves_and_grades_in_an_empty_folder(source, wheel, models, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    target = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--no-deps", target)
    [installed] = home.glob("lib/*/site-packages")
    (installed / "libraries.pth").write_text(sysconfig.get_path("purelib") + os.linesep)

    with Site(tmp_path / "empty") as site:
        commands = site.run("help", "--commands")
        site.command = [home / "bin/shortmark"]
        del site.environment["SHORTMARK_DATA"]
        assert site.run("help", "--commands") == commands

        shutil.copy(ROOT / "examples/answers.csv", site.folder)
        site.run("grade", "answers.csv", "--out", "graded.csv")
        assert "auto_score" in (site.folder / "graded.csv").read_text("utf-8")
        assert sorted(os.listdir(site.folder)) == ["answers.csv", "graded.csv"]

        site.start("serve")
        assert 'name="password"' in site.get("/account/sign-in/").text
        assert "Mot de passe" in site.get("/account/sign-in/", **{"Accept-Language": "fr"}).text
        assert site.get("/static/css/shortmark.css").status == 200
        until(lambda: site.health()["waiting_answers"] == 0, "the sample to be scored", pause=0.5)
        site.environment["SHORTMARK_DATA"] = "shortmark-data"
        work = site.call("work_of", 1)
        assert work["methods"] == ["adaptive"] and not work["failed"]
