"""Arguments that can mean two things, and results that must not mislead."""

from decimal import Decimal
from pathlib import Path

import croupier
import numpy as np
import pandas as pd
import polars as pl
import pytest

CASH = (Path(__file__).parents[2] / "data/histories/cash.txt").read_text()


def test_a_list_is_not_taken_for_seats_beside_others():
    with pytest.raises(TypeError, match=r'equity\("QQ\+,AKs", "JJ"\) for two'):
        croupier.equity(["QQ+", "AKs"], "JJ")
    with pytest.raises(ValueError, match='write "AhKh" for one'):
        croupier.stats(9, game="holdem", hold=["Ah", "Kh"])
    with pytest.raises(ValueError, match="holdem or draw"):
        croupier.deal(9, hold="AhKh")
    with pytest.raises(ValueError, match="76s-AKs"):
        croupier.hand_range({"76s+": 1})


def test_score_takes_holes_and_boards():
    ids = croupier.deal(500, cards=9, seed=1)
    for hole in (2, 4):
        holes, boards = ids[:, :hole], ids[:, 4:]
        expected = croupier.score(np.hstack([holes, boards]), hole=4 if hole == 4 else None)
        for given in (holes, holes.tolist()):
            assert (croupier.score(given, boards) == expected).all()
    royal = croupier.score("As Ks Qs Js Ts")
    assert (
        croupier.score("AsKs", "Qs Js Ts")
        == royal
        == croupier.score(["AsKs"], ["TsJsQs"], rules="ace-high")[0]
    )
    assert croupier.score("Ah 2c 3d 4s 5h", "ace-high") < croupier.score("Ah2c", "3d4s5h")
    with pytest.raises(ValueError, match="standrd"):
        croupier.score("As Ks Qs Js Ts", "standrd")
    with pytest.raises(ValueError, match="row 1"):
        croupier.score(["AsKs", "QsKd"], "Qs Js Ts")


def test_amounts_survive_polars_and_explode(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(CASH + "\n" + CASH.replace("#101", "#201").partition("*** FLOP")[0])
    hands, players = croupier.settle(path), croupier.settle(path, by="player")
    assert pl.DataFrame(hands)["net"].to_list() == hands["net"]
    assert pl.DataFrame(players)["net"].to_list() == players["net"]
    rows = pd.DataFrame(hands).explode(["players", "net", "logged"])
    assert len(rows) == 12
    assert rows.groupby("players")["net"].sum()["north"] == Decimal("-62.75")


def test_files_take_skip_lines_and_a_format_by_name(tmp_path):
    (tmp_path / "in").write_text("Al,Jo\n2H 3D 5S 9C KD,2C 3H 4S 8C AH\n")
    assert croupier.judge_file(tmp_path / "in", skip_lines=1, output=tmp_path / "out.csv")["white"] == 1
    assert pd.read_csv(tmp_path / "out.csv")["line"].tolist() == [2]
