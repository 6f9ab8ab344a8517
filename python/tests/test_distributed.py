"""Against a real scheduler and two workers, on loopback."""

import gzip
import re
import subprocess
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import croupier
import dask.array as da
import numpy as np
import pytest
from croupier import distributed
from distributed import Client


class Cluster:
    def __init__(self, folder, stack):
        self.stack, self.workers, self.started = stack, {}, 0
        self.shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.shared += ["--scheduler-file", str(folder / "scheduler.json")]
        self.start("scheduler", "--port", "0")
        self.client = stack.enter_context(Client(scheduler_file=str(folder / "scheduler.json"), timeout=120))
        self.fill_up()

    def start(self, *arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *self.shared], stderr=subprocess.DEVNULL
        )
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def fill_up(self):
        while len(self.workers) < 2:
            self.started += 1
            name = f"worker-{self.started}"
            self.workers[name] = self.start("worker", "--nthreads", "1", "--no-nanny", "--name", name)
        self.client.wait_for_workers(2, timeout=120)

    def survive(self, work, is_under_way):
        """The result of `work`, during which a busy worker is killed."""
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(work)
            name, worker = self.workers.popitem()
            workers = self.client.scheduler_info()["workers"]
            address = next(address for address, info in workers.items() if info["name"] == name)
            while not (is_under_way() and len(self.client.processing()[address]) > 0):
                assert not result.done(), result.result()
                time.sleep(0.005)
            worker.kill()
            assert not result.done()
            found = result.result(timeout=300)
        self.fill_up()
        return found


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def joined(report):
    return "".join(Path(part).read_text() for part in report.pop("parts"))


@pytest.mark.parametrize("size", [29, 31, 500, 1e9])
def test_every_kind_of_file_at_any_split(cluster, command, tmp_path, size):
    text = command("deal", "-n", 25, "--seed", 1, "--tricky")
    files = {
        "a plain": text.encode(),
        "b sheet": ("\ufefftitle\n\nblack,white\n" + text.replace(" ", ",")).replace("\n", "\r\n").encode(),
        "c returns": text.replace("\n", "\r# note\r").encode() + text[:29].encode(),
        "d packed": gzip.compress(text.encode()),
        "e wide": text.encode("utf-16"),
        "f empty": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    paths = [tmp_path / name for name in files]
    report = distributed.judge(paths, "ace-high", output=tmp_path / "out", bytes_per_task=size)
    assert joined(report) == command("judge", *paths)
    assert [report] == command("judge", *paths, "--summary", "--format", "json")
    assert report == distributed.judge(f"file://{tmp_path}/? *", "ace-high")
    # Any other file system is read through its own file objects.
    folder = {"path": str(tmp_path), "target_protocol": "file"}
    urls = [f"dir://{name}" for name in files]
    assert report == distributed.judge(urls, "ace-high", bytes_per_task=size, storage_options=folder)
    with pytest.raises(FileExistsError):
        distributed.judge(paths, output=tmp_path / "out")


def test_the_first_record_sets_the_delimiter_for_every_part(cluster, command, tmp_path):
    lines = command("deal", "-n", 40, "--seed", 2).splitlines()
    (tmp_path / "table").write_text(
        "".join(f"{';' * (row > 0)}{row},{line[15:]},{line[:14]}\n" for row, line in enumerate(lines))
    )
    assert distributed.judge(tmp_path / "table", columns="3,2", bytes_per_task=100) == croupier.judge_file(
        tmp_path / "table", columns="3,2"
    )


@pytest.mark.parametrize(
    "bad", ["a title", "2H 1S 3D 4D", "\x1f\x8b", "x" * 70_000], ids=lambda bad: repr(bad[:7])
)
def test_a_bad_line_is_named_by_its_true_number(cluster, command, tmp_path, bad):
    path, text = tmp_path / "in", command("deal", "-n", 300, "--seed", 3)
    path.write_bytes(f"# note\n{text}{bad}\n{text}oops\n".encode("latin-1"))
    message = command("judge", path, status=2)
    assert ":302: " in message
    with pytest.raises(ValueError, match=f"^{re.escape(message)}$"):
        distributed.judge(path, output=tmp_path / "out", bytes_per_task=3000)
    assert not list((tmp_path / "out").iterdir())

    if len(bad) < 100:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            report = distributed.judge(path, on_error="mark", output=tmp_path / "out", bytes_per_task=3000)
        assert [
            str(warning.message).split(":")[1] for warning in caught if warning.category is UserWarning
        ] == ["302", "603"]
        assert joined(report) == command("judge", path, "--rules", "standard", "--on-error", "mark")


def test_score_on_dask_arrays(cluster):
    ids = croupier.deal(10_000, cards=7, seed=1)
    assert np.array_equal(
        distributed.score(da.from_array(ids, chunks=(3000, 4))).compute(), croupier.score(ids)
    )
    masks = np.array([0x1F, 0x2F, 0x1F00] * 5, np.uint64)
    assert np.array_equal(
        distributed.score(da.from_array(masks, chunks=4), "ace-high").compute(),
        croupier.score(masks, "ace-high"),
    )
    ids[7_777, 0] = 99
    with pytest.raises(ValueError, match=r"^row 7777: 99 is not a card id"):
        distributed.score(da.from_array(ids, chunks=(3000, 7))).compute()


def test_stats_survives_a_killed_worker(cluster):
    request = {"n": 400_000_001, "cards": 7, "seed": 5, "skip": 123}
    has_results = lambda: all(cluster.client.has_what().values())
    assert cluster.survive(
        lambda: distributed.stats(**request, deals_per_task=1e7), has_results
    ) == croupier.stats(**request)


def test_judge_survives_a_killed_worker(cluster, command, tmp_path):
    path, out = tmp_path / "in", tmp_path / "out"
    command("deal", "-n", "5M", "--seed", 6, "-o", path)
    has_parts = lambda: len(list(out.glob("*.txt"))) > 10
    report = cluster.survive(lambda: distributed.judge(path, output=out, bytes_per_task=500_000), has_parts)
    assert sorted(map(str, out.iterdir())) == report["parts"]
    verdicts = joined(report)
    assert report == croupier.judge_file(path, output=tmp_path / "whole")
    assert verdicts == (tmp_path / "whole").read_text()
