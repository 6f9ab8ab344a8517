"""The recipes in JavaScript. The others run with the rest of the manual."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RECIPES = (ROOT / "docs/recipes.md").read_text()

needs_node = pytest.mark.skipif(shutil.which("node") is None, reason="node is not installed")


@pytest.fixture
def shell(tmp_path):
    """Runs the recipe's command that holds some text, with this package's `croupier` on the PATH."""
    program = tmp_path / "croupier"
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m croupier "$@"\n')
    program.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "NO_COLOR": "1"}
    environment.pop("FORCE_COLOR", None)

    def run(text):
        [line] = [line for line in re.findall(r"```sh\n(.*)\n```", RECIPES) if text in line]
        ran = subprocess.run(
            line,
            shell=True,
            cwd=ROOT,
            env=environment,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


def test_the_page_shows_the_example_files():
    files = [(ROOT / "examples" / name).read_text() for name in ["child_process.mjs", "wrapper.mjs"]]
    assert re.findall(r"```js\n(.*?)```", RECIPES, re.DOTALL) == files


def test_the_zip_holds_the_cash_hands():
    with zipfile.ZipFile(ROOT / "data/site.zip") as archive:
        assert archive.read("cash.txt") == (ROOT / "data/histories/cash.txt").read_bytes()


@needs_node
def test_a_child_process_answers_each_line_before_it_gets_the_next(shell):
    shown = re.findall(r"; // (.*)", (ROOT / "examples/child_process.mjs").read_text())
    assert shell("child_process.mjs").splitlines() == shown


@needs_node
def test_the_wrapped_evaluator_passes(shell):
    assert shell("wrapper.mjs").startswith("Passed")
