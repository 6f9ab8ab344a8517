import io
import json
import os
from decimal import Decimal
from pathlib import Path

import croupier
import pandas as pd
import pokerkit
import polars as pl
import pytest

DATA = Path(__file__).parents[2] / "data"
HISTORIES = DATA / "histories"


def rows(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, ""),
        ({"ev": True}, "--ev"),
        ({"by": "player", "ev": True}, "--by player --ev"),
        ({"player": "east"}, "--player east"),
    ],
)
def test_the_columns_are_the_commands_records(command, keywords, flags):
    ours = rows(croupier.settle([HISTORIES, DATA / "match.log"], **keywords))
    theirs = command("settle", HISTORIES, DATA / "match.log", "--format", "json", *flags.split())
    assert json.loads(json.dumps(ours, default=float)) == theirs


def test_pandas_takes_them_and_amounts_are_exact():
    table = pd.DataFrame(croupier.settle(HISTORIES)).explode(["players", "net"])
    assert table[table.players == "Hero"].net.sum() == Decimal("10.3")
    assert list(croupier.settle(HISTORIES, verify=True)["hand"]) == ["2"]
    assert croupier.settle(HISTORIES, summary=True)["agrees"] == 4


def test_bad_hands_and_other_files_are_named(tmp_path):
    (tmp_path / "a.txt").write_text(
        (HISTORIES / "cash.txt").read_text().replace("north: folds", "north: falls 2")
    )
    (tmp_path / "b.md").write_text("notes")
    with pytest.raises(ValueError, match=r"a\.txt:44: this action is not known"):
        croupier.settle(tmp_path)
    with pytest.raises(ValueError, match=r"a\.txt:44: "):
        croupier.audit(tmp_path)
    with pytest.warns(UserWarning) as warnings:
        assert croupier.settle(tmp_path, on_error="skip")["hand"] == ["101", "103"]
    assert [Path(str(warning.message).split(": ")[0]).name for warning in warnings] == ["a.txt:44", "b.md"]
    with pytest.raises(FileNotFoundError):
        croupier.settle(tmp_path / "absent")
    with pytest.raises(ValueError, match="only one of"):
        croupier.settle(tmp_path, verify=True, by="player")


def test_verify_gives_the_totals_and_passes_only_what_was_checked(tmp_path):
    cash = (HISTORIES / "cash.txt").read_text()
    (tmp_path / "a.txt").write_text(cash * 2)
    report = croupier.settle(tmp_path, verify=True)
    assert (report["passed"], report["agrees"], report["copies"], report["hand"]) == (True, 3, 3, [])
    assert croupier.settle(tmp_path, summary=True, keep_copies=True)["fees"] == {"USD": Decimal("7.5")}
    assert croupier.settle(tmp_path, verify=True, max_fee=0.02)["outcome"] == "failed"
    (tmp_path / "b.txt").write_text(cash.replace("#101", "#201").partition("*** FLOP")[0])
    assert croupier.settle(tmp_path, verify=True)["outcome"] == "unchecked"
    assert croupier.settle(tmp_path, verify=True, allow_unchecked=True)["passed"]
    assert list(pd.DataFrame(croupier.settle(HISTORIES, verify=True))["hand"]) == ["2"]
    with pytest.raises(ValueError, match="max_fee= is a share"):
        croupier.settle(tmp_path, max_fee=15)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"rows": "player", "ev": True}, "--rows player --ev"),
        ({"rows": "action", "player": "Hero"}, "--rows action --player Hero"),
        ({"by": ["position", "day"], "top": 3, "ev": True}, "--by position,day --top 3 --ev"),
    ],
)
def test_rows_and_groups_are_the_commands_and_suit_both_kinds_of_frame(command, keywords, flags):
    columns = croupier.settle([HISTORIES, DATA / "sites"], **keywords)
    theirs = command("settle", HISTORIES, DATA / "sites", "--format", "json", *flags.split())
    assert json.loads(json.dumps(rows(columns), default=float)) == theirs
    assert list(columns) == list(theirs[0])
    assert pl.DataFrame(columns).shape == pd.DataFrame(columns).shape


def test_the_amounts_of_rows_are_floats_unless_exact():
    assert pd.DataFrame(croupier.settle(HISTORIES, rows="player")).dtypes[["net", "vpip"]].tolist() == [
        float,
        bool,
    ]
    assert sum(croupier.settle(HISTORIES, rows="player", player="Hero", exact=True)["net"]) == Decimal("10.3")


def test_text_and_open_files_are_read_as_paths_are():
    path = DATA / "sites" / "pokernow.csv"
    expected = croupier.settle(path)["net"]
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        for source in [path.read_text(encoding="utf-8"), path.read_bytes(), text, [binary]]:
            assert croupier.settle(source)["net"] == expected
        assert not text.closed
    with (DATA / "site.zip").open("rb") as archive:
        assert croupier.settle(archive, summary=True)["agrees"] == 3


def replayed_stacks(text):
    """For each hand, what pokerkit makes of it less the stacks that it states, and whether it may have a fee."""
    for history in pokerkit.HandHistory.load_all(io.BytesIO(text.encode())):
        *_, state = history
        assert not state.status
        pairs = zip(state.stacks, history.finishing_stacks, strict=True)
        yield [theirs - ours for theirs, ours in pairs], history.currency is not None


@pytest.mark.filterwarnings("ignore")
def test_pokerkit_replays_what_is_written():
    with pytest.warns(UserWarning, match="no field for a fee, so in 5 hands"):
        text = croupier.to_phh(DATA / "sites")
    assert sorted(sorted(gaps) for gaps, _ in replayed_stacks(text)) == [[0, 0, 0]] + [[0, 0, 2]] * 5


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "site", ["gg", "winamax", "ignition", "888", "partypoker", "pokernow", "ohh", "phh/wsop"]
)
def test_pokerkit_replays_real_hands_to_the_same_stacks(site):
    if "CROUPIER_CORPORA" not in os.environ:
        pytest.skip("needs CROUPIER_CORPORA")
    source = Path(os.environ["CROUPIER_CORPORA"], "histories", site)
    if site == "phh/wsop":
        # pokerkit refuses the original of this hand too: a fixed-limit raise stops at the opponent's stack.
        source = [path for path in source.glob("*.phh") if path.name != "03-50-24.phh"]
    text = croupier.to_phh(source)
    fees = croupier.settle(text)["fees"]
    for (gaps, is_money), fee in zip(replayed_stacks(text), fees, strict=True):
        # pokerkit takes no fee, gives all odd chips to one seat, and splits a cent.
        odd = Decimal("0.01") if is_money else 2
        assert abs(sum(gaps) - fee) < Decimal("1e-9") and min(gaps) >= -odd
