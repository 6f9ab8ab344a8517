import doctest
import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import croupier
import pytest
from croupier import distributed

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages_with(text):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if text in page.read_text()], ids=lambda page: page.name
    )


@pytest.mark.parametrize("name", ["_ask", "_equity", "_files", "_hands", "_reports", "_showdown", "word"])
def test_docstrings_print_what_they_show(name):
    names = {name: getattr(croupier, name) for name in croupier.__all__}
    result = doctest.testmod(import_module(f"croupier.{name}"), extraglobs=names)
    assert result.attempted > 0 and result.failed == 0


@pages_with(">>>")
def test_python_examples_print_what_they_show(page):
    result = doctest.testfile(str(page), module_relative=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    assert result.attempted > 0 and result.failed == 0


@pages_with("```console,ignore")
def test_commands_that_need_python_print_what_they_show(page):
    """The Rust tests run the other commands."""
    [(command, status, shown)] = re.findall(
        r"```console,ignore\n\$ (.*)\n\? (\d)\n((?s:.*?))```", page.read_text()
    )
    ran = subprocess.run(
        f"'{sys.executable}' -m {command}", shell=True, cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert (ran.returncode, ran.stdout) == (int(status), shown)


def test_the_manual_has_every_signature():
    def squeezed(text):
        return re.sub(r"\s|,(?=\s*\))", "", text.replace("'", '"'))

    manual = squeezed("".join((ROOT / "docs" / name).read_text() for name in ["python.md", "cluster.md"]))
    for prefix, module in [("", croupier), ("word.", croupier.word), ("distributed.", distributed)]:
        for name in filter(lambda name: inspect.isroutine(getattr(module, name)), module.__all__):
            parameters = inspect.signature(getattr(module, name)).parameters.values()
            plain = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
            assert squeezed(f"{prefix}{name}{plain}") in manual


@pages_with("](")
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
