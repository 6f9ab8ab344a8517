import json
from decimal import Decimal
from pathlib import Path

import croupier
import pandas as pd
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
