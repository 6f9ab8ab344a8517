"""Other evaluators, through the wrappers that the manual shows."""

import re
import shlex
import sys
from pathlib import Path

import croupier
import pytest

MANUAL = (Path(__file__).parents[2] / "docs/checking.md").read_text()
WRAPPERS = dict(re.findall(r"```python\n# (\w+)\n(.*?)```", MANUAL, re.DOTALL))


def wrapper(name):
    return shlex.join([sys.executable, "-c", WRAPPERS[name]])


@pytest.mark.parametrize("name", ["treys", "phevaluator", "eval7"])
@pytest.mark.exhaustive
def test_a_right_evaluator_passes(name):
    report = croupier.check(wrapper(name), "rank", game="holdem")
    assert report["passed"], report
    assert report["lines_per_second"] > 0


@pytest.mark.exhaustive
def test_the_faults_of_pypokerengine_are_named(command):
    report = croupier.check(wrapper("PyPokerEngine"), "showdown", spelling="HT")
    kinds = {kind["kind"] for kind in report["kinds"]}
    assert kinds >= {
        "tie with two pairs",
        "kicker of a flush",
        "tie with a straight",
        "ace low in a straight (the wheel)",
    }
    text = command("check", wrapper("PyPokerEngine"), "--as", "showdown", "--spelling", "HT", status=1)
    assert text.startswith(re.search(r"```text\n(.*?)\.\.\.\n```", MANUAL, re.DOTALL)[1])


def test_files_of_answers(command, tmp_path):
    deals, hands, answers = tmp_path / "deals", tmp_path / "hands", tmp_path / "answers"
    deals.write_text("AhKs|7d2c/Jc9s2h5dQh\nAhKs|AdKc/2c3d4h9s9d\n")
    hands.write_text("As Ks Qs Js Ts\nKc Kd 9h 9s 5c\n")
    answers.write_text("1\n1\n")
    assert [croupier.rank_file(hands, expect=answers)] == command(
        "rank", hands, "--expect", answers, "--format", "json", status=1
    )
    assert croupier.showdown_file(deals, expect=answers)["differences"] == 2
    assert croupier.showdown_file(deals, expect=answers, verdicts=(0, 1, 2))["differences"] == 1
