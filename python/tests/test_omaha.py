import croupier
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

TURN = "Jh9h2c5d"


def first(*seats, **more):
    return croupier.equity(*seats, board=TURN, **more)["seats"][0]["equity"]


def test_reports_equal_the_commands(command):
    assert [croupier.omaha_range("AA$ds", dead="2c")] == command(
        "range", "AA$ds", "--dead", "2c", "--format", "json"
    )
    flags = ["--game", "omaha-hi-lo", "--seed", 1, "-n", 500, "--format", "json"]
    asked = {"game": "omaha-hi-lo", "seed": 1, "n": 500}
    assert [croupier.equity("A2", "15%", each="hand", **asked)] == command(
        "equity", "A2", "15%", "--each", "hand", *flags
    )
    assert [croupier.stats(hold=["A2", "15%"], **asked)] == command(
        "stats", "--hold", "A2", "--hold", "15%", *flags
    )


def test_deal_holds_ranges():
    assert ((croupier.deal(300, seed=1, game="omaha", hold="AA")[:, :4] >= 48).sum(axis=1) >= 2).all()
    assert (croupier.deal(300, seed=1, game="holdem", hold="KK")[:, :2] // 4 == 11).all()


def test_a_mapping_weighs_omaha_patterns():
    assert first({"AAKK": 1, "QQ:xx": 0.25}, "TT", game="omaha") == first("AAKK,QQ:xx@25", "TT", game="omaha")
    assert first({"AAKK": 1, "QQJJ": 0.5}, "TT") == first("AAKK,QQJJ:0.5", "TT")


def test_an_order_comes_from_a_file(tmp_path):
    worst_first = [row["hand"] for row in croupier.omaha_range("*")["hands"]][::-1]
    (tmp_path / "order").write_text("\n".join(worst_first))
    listing = croupier.omaha_range("0.01%", order=tmp_path / "order")
    assert (listing["hands"][-1]["hand"], listing["order"]) == ("2s2h2d2c", str(tmp_path / "order"))


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series, pa.array])
def test_each_row_has_its_own_villain(column):
    holes, villains = ["AhKh", "3c3d", "AhKh"], ["QQ+", "AsKs", "TT | 8c7c"]
    expected = [first("AhKh", "QQ+"), first("3c3d", "AsKs"), first("AhKh", "TT", "8c7c")]
    assert croupier.equities(holes, TURN, column(villains)).tolist() == expected


def test_equities_play_other_games_and_several_opponents():
    assert croupier.equities("AsAhKsKh", TURN, "QQ", game="omaha") == first("AsAhKsKh", "QQ")
    assert croupier.equities(["AhKh"], TURN, "TT+", opponents=2).tolist() == [first("AhKh", "TT+", "TT+")]
    assert croupier.equities("AhKh", TURN, np.array([[51, 47], [4, 5]])).tolist() == [
        first("AhKh", "AsKs"),
        first("AhKh", "3c3d"),
    ]
    sampled = croupier.equities(["AsAhKsKh"] * 40, game="omaha", n=2000)
    assert len(set(sampled)) > 20 and abs(sampled.mean() - 0.707) < 0.008


def test_a_bad_villain_spoils_only_its_row():
    villains = ["QQ", None, "AhQh", "nonsense"]
    assert np.isnan(croupier.equities("AhKh", TURN, villains, on_error="mark")).tolist() == [
        False,
        True,
        True,
        True,
    ]
    with pytest.raises(ValueError, match=r"row 1: a value is missing"):
        croupier.equities("AhKh", TURN, villains)


def test_a_list_is_one_whole_hand():
    for villain in [["Ks", "Kd"], [47, 45], np.array([47, 45])]:
        assert croupier.equities(["AhKh"], TURN, villain).tolist() == [first("AhKh", "KsKd")]
    rows = [[47, 45], [47], [47, 99], [47, None], ["KsKd", "QsQd"], "@file"]
    assert np.isnan(croupier.equities("AhKh", TURN, rows, on_error="mark")).tolist() == [False] + [True] * 5
    assert np.isnan(croupier.equities(["AhKh", "Ah"], TURN, ["KK"] * 2, on_error="mark")).tolist() == [
        False,
        True,
    ]
    assert croupier.equities("AhKh", TURN, pl.Series(croupier.hand_range("KK"))) == first("AhKh", "KK")


@pytest.mark.parametrize(
    "mistake", [{"against": "zzz", "opponents": 2}, {"n": 0}, {"against": "KK|QQ", "opponents": 9}]
)
def test_a_mistake_of_the_whole_call_is_not_marked(mistake):
    with pytest.raises(ValueError, match=r"against: |2 deals|1 to 9"):
        croupier.equities(["AhKh"], TURN, on_error="mark", **mistake)
