import gzip
import os
import re
from pathlib import Path

import croupier
import numpy as np
import pandas as pd
import pytest

SHOWDOWN = "2H 3D 5S 9C KD 2C 3H 4S 8C AH\n"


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
    with pytest.raises(ValueError, match="76s-AKs"):
        croupier.equity("76s+", "AA")
    with pytest.raises(ValueError, match=r"seat 2: \"AKx\" is not"):
        croupier.equity("AA", "AKx")


def test_a_mapping_of_weights_is_one_seat():
    def equity(*seats):
        return croupier.equity(*seats, board="2c7d9hTs", exact=True)

    weights = {"QQ+, AKs": 0.5, "Ah Qd": 1, "88 77": np.float32(0.25), "KK": 0, "32o": 1e-7}
    expected = equity("QQ+:0.5,AKs:0.5,AhQd,88:0.25,77:0.25,KK:0,32o:0.0000001", "JJ")
    assert expected != equity("QQ+,AKs,AhQd,88,77,32o", "JJ")
    for seat in (weights, pd.Series(weights)):
        assert equity(seat, "JJ") == equity([seat, "JJ"]) == equity((seat,), {"JJ": 1}) == expected
    for seats in (pd.Series(["AA", "JJ"]), np.array(["AA", "JJ"]), iter(["AA", "JJ"])):
        assert equity(seats) == equity("AA", "JJ")


@pytest.mark.parametrize(
    ("seat", "kind", "message"),
    [
        ({"hero": "AA", "villain": "KK"}, TypeError, "a mapping is one seat"),
        ({("Ah", "Kh"): 1}, TypeError, "a mapping is one seat"),
        ({"AA": True}, TypeError, "a mapping is one seat"),
        (pd.Series([0.5, 1]), TypeError, "a mapping is one seat"),
        (pd.DataFrame({"AA": [1], "KK": [0.5]}), TypeError, "not a DataFrame"),
        ({"AA", "KK"}, TypeError, "a set has no order"),
        ([["AA", "KK"]], TypeError, "not list"),
        (b"AA", TypeError, "not bytes"),
        ({"AA": 2}, ValueError, "^seat 1: "),
        ({"AA": 1, "": 1}, ValueError, "^seat 1: "),
        ({}, ValueError, "^seat 1: "),
    ],
)
def test_what_is_no_seat_is_refused(seat, kind, message):
    with pytest.raises(kind, match=message):
        croupier.equity(seat, "QQ", "JJ", n=10, seed=1)


@pytest.mark.parametrize("name", ["board", "dead"])
def test_cards_beside_the_seats_must_be_cards(name):
    with pytest.raises(TypeError, match=f"^{name} must be a string"):
        croupier.equity("QQ", "JJ", **{name: 3})
    with pytest.raises(ValueError, match=f"^{name}: -1 is not a card id"):
        croupier.equity("QQ", "JJ", **{name: [0, 1, -1]})


def test_solve_word(command):
    assert [croupier.word.solve("Croupier", moves=True)] == command(
        "word", "solve", "Croupier", "--moves", "--format", "json"
    )
    with pytest.raises(ValueError, match="'1' is not a letter"):
        croupier.word.solve("b1d")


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


def test_judge_file_warns_of_headings_even_before_an_error(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text(f"Results\n\nblack,white\n{SHOWDOWN}oops\n")
    headings = [
        f'{path}:1: skipped the header "Results"',
        f'{path}:3: skipped the header "black,white"',
    ]
    with pytest.warns(UserWarning) as caught:
        assert croupier.judge_file(path, on_error="skip")["white"] == 1
    assert [str(warning.message) for warning in caught] == [*headings, f'{path}:5: "oops" is not a card']
    assert {warning.filename for warning in caught} == {__file__}
    with pytest.warns(UserWarning) as caught, pytest.raises(ValueError, match=":5: "):
        croupier.judge_file(path)
    assert [str(warning.message) for warning in caught] == headings


@pytest.mark.parametrize("name", ["v.npy", "v.NPY", "v.npy.gz", "v.npy.zst"])
def test_verdicts_are_no_array(tmp_path, name):
    (tmp_path / "in").write_text(SHOWDOWN)
    with pytest.raises(
        ValueError, match=r"only rank, deal, strength and the equity of a file write \.npy files"
    ):
        croupier.judge_file(tmp_path / "in", output=tmp_path / name)
    assert os.listdir(tmp_path) == ["in"]


@pytest.mark.parametrize(("name", "magic"), [("v.gz", b"\x1f\x8b"), ("v.zst", b"\x28\xb5\x2f\xfd")])
def test_verdicts_are_compressed_by_name(command, tmp_path, name, magic):
    path, out = tmp_path / "in", tmp_path / name
    command("deal", "-n", 50_000, "--seed", 1, "-o", path)
    croupier.judge_file(path, "ace-high", output=out)
    assert out.read_bytes().startswith(magic)
    # This fails unless the file unpacks to every verdict.
    command("judge", path, "--expect", out)
    assert name != "v.gz" or gzip.decompress(out.read_bytes()).decode() == command("judge", path)


@pytest.mark.skipif("CROUPIER_CORPORA" not in os.environ, reason="needs CROUPIER_CORPORA")
def test_euler_54():
    assert croupier.judge_file(Path(os.environ["CROUPIER_CORPORA"]) / "euler-54.txt")["black"] == 376


def test_a_table_with_known_cards_is_the_command_lines(command):
    flags = "--game omaha-hi-lo --hold AsAh --hold ??Kd --seats 3 --board QhJh2c?? --dead 2d --seed 4"
    table = {
        "game": "omaha-hi-lo",
        "hold": ["AsAh", "??Kd"],
        "seats": 3,
        "board": "QhJh2c??",
        "dead": "2d",
        "seed": 4,
    }
    assert croupier.deal(5, spelling="Th", **table) == command("deal", "-n", 5, *flags.split()).splitlines()
    theirs = command(*f"stats {flags} --at-least flush --precision 1% --format json".split())[0]
    assert croupier.stats(at_least="flush", precision="1%", **table) == theirs
    assert croupier.stats(at_least="flush", precision=0.01, **table) == theirs


def test_a_board_and_dead_cards_may_be_lists_of_cards_or_ids():
    written = croupier.stats(hold="AhKh", board="Qh Jh 2c", dead="2d 2h", exact=True)
    assert croupier.stats(hold="AhKh", board=["Qh", "Jh", "2c"], dead=[1, 2], exact=True) == written


def test_a_table_that_cannot_be_dealt_names_the_argument():
    with pytest.raises(ValueError, match='hold: "AKq" is not a hand'):
        croupier.stats(hold="AKq")
    with pytest.raises(TypeError, match="hold must be a flat list"):
        croupier.stats(hold={"QQ+": 1, "AKs": 0.5})
    with pytest.raises(TypeError, match="the hold of seat 1 must be one string"):
        croupier.stats(hold=[["Qh", "Jh"]])
    with pytest.raises(ValueError, match="with n= or precision="):
        croupier.stats(game="holdem", seats=2, exact=True)
