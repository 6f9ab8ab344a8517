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
