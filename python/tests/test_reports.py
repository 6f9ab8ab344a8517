import doctest
import os
import re
from pathlib import Path

import croupier
import numpy as np
import pytest


def test_stats(command):
    assert [croupier.stats(1e5, cards=7, seed=4, skip=9)] == command(
        "stats", "-n", "1e5", "--cards", 7, "--seed", 4, "--skip", 9, "--format", "json"
    )
    assert [croupier.stats(exact=True, rules="short-deck")] == command(
        "stats", "--exact", "--rules", "short-deck", "--format", "json"
    )


def test_deal(command, tmp_path, caplog):
    command("deal", "-n", 5000, "--seed", 4, "--skip", 700, "-o", tmp_path / "ids.npy")
    assert np.array_equal(croupier.deal(5000, cards=10, seed=4, skip=700), np.load(tmp_path / "ids.npy"))
    dealt = croupier.deal(3)
    assert np.array_equal(dealt, croupier.deal(3, seed=int(caplog.text.split("seed=")[1])))


def test_numpy_reads_the_scores_of_its_own_files(command, tmp_path):
    ids = croupier.deal(1000, cards=6, seed=1)
    np.save(tmp_path / "ids.npy", ids)
    command("rank", tmp_path / "ids.npy", "-o", tmp_path / "scores.npy")
    assert np.array_equal(np.load(tmp_path / "scores.npy"), croupier.score(ids))


def test_equity(command):
    assert [croupier.equity("QQ+", "AKs", board="2c7d9h", dead="As")] == command(
        "equity", "QQ+", "AKs", "--board", "2c7d9h", "--dead", "As", "--format", "json"
    )
    assert [croupier.equity(["AK", "random", "22+"], n=1e4, seed=2)] == command(
        "equity", "AK", "random", "22+", "-n", "1e4", "--seed", 2, "--format", "json"
    )
    with pytest.warns(UserWarning, match="76s-AKs"):
        croupier.equity("76s+", "AA")
    with pytest.raises(ValueError, match=r"seat 2: \"AKx\" is not"):
        croupier.equity("AA", "AKx")


def test_solve_word(command):
    assert [croupier.solve_word("Croupier", moves=True)] == command(
        "word", "solve", "Croupier", "--moves", "--format", "json"
    )
    with pytest.raises(ValueError, match="'1' is not a letter"):
        croupier.solve_word("b1d")


def test_judge_file(command, tmp_path):
    path, out = tmp_path / "in.txt", tmp_path / "out.txt"
    text = command("deal", "-n", 50_000, "--seed", 1)
    path.write_text(text)
    assert [croupier.judge_file(path, "ace-high", output=out)] == command(
        "judge", path, "--summary", "--format", "json"
    )
    verdicts = out.read_text()
    assert verdicts == command("judge", path)

    path.write_text(text + "2H 1S\n")
    with pytest.raises(ValueError, match=re.escape(command("judge", path, status=2))):
        croupier.judge_file(path, output=out)
    assert out.read_text() == verdicts and len(list(tmp_path.iterdir())) == 2
    with pytest.warns(UserWarning, match="in.txt:50001: "):
        assert croupier.judge_file(path, on_error="skip")["errors"] == 1
    with pytest.raises(FileNotFoundError):
        croupier.judge_file(tmp_path / "missing")


@pytest.mark.skipif("CROUPIER_CORPORA" not in os.environ, reason="needs CROUPIER_CORPORA")
def test_euler_54():
    assert croupier.judge_file(Path(os.environ["CROUPIER_CORPORA"]) / "euler-54.txt")["black"] == 376


def test_the_examples_print_what_they_show():
    manual = str(Path(__file__).parents[2] / "docs" / "python.md")
    results = [
        doctest.testmod(module, extraglobs=vars(croupier)) for module in (croupier._hands, croupier._reports)
    ]
    results.append(doctest.testfile(manual, module_relative=False, optionflags=doctest.NORMALIZE_WHITESPACE))
    assert all(result.attempted > 0 and result.failed == 0 for result in results)
