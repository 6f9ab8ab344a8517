"""Against a real scheduler and two workers, on loopback."""

import gzip
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import croupier
import dask.array as da
import fsspec
import numpy as np
import pytest
from croupier import distributed
from distributed import Client
from fsspec.implementations.local import LocalFileSystem
from fsspec.implementations.memory import MemoryFileSystem

SHOWDOWN = "2H 3D 5S 9C KD 2C 3H 4S 8C AH\n"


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


@pytest.mark.filterwarnings("ignore:.*skipped the header")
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


@pytest.mark.parametrize("size", [1, 40, 1e9])
def test_headings_are_warned_of_once_and_in_order(cluster, tmp_path, size):
    text = f"Results\n\nblack,white\n{SHOWDOWN * 2}oops\n".encode()
    (tmp_path / "a").write_bytes(text)
    (tmp_path / "b").write_bytes(gzip.compress(text))
    with pytest.warns(UserWarning) as caught:
        assert distributed.judge(tmp_path / "*", on_error="skip", bytes_per_task=size)["white"] == 4
    remarks = ['1: skipped the header "Results"', '3: skipped the header "black,white"']
    remarks += ['6: "oops" is not a card']
    assert [str(warning.message) for warning in caught if warning.category is UserWarning] == [
        f"{tmp_path / name}:{remark}" for name in "ab" for remark in remarks
    ]


def test_brackets_in_a_folder_are_no_glob(cluster, tmp_path, monkeypatch):
    for folder, count in [("run[1]", 2), ("run1", 5), ("run[1]/deep[2].txt", 7)]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.txt").write_text(SHOWDOWN * count)
    for path, count in [("run[1]/a.txt", 2), ("run[1]/*.txt", 2), ("run[1]/**", 9), ("run[0-9]/*", 5)]:
        assert distributed.judge(tmp_path / path)["white"] == count
    for only_folders in ("run*", "run[1]/deep*"):
        with pytest.raises(FileNotFoundError, match="no file matches"):
            distributed.judge(tmp_path / only_folders)
    monkeypatch.chdir(tmp_path / "run[1]")
    report = distributed.judge("*.txt", output="out[1]", bytes_per_task=30)
    assert sorted(map(str, Path("out[1]").iterdir())) == report["parts"]
    assert joined(report) == "White wins.\n" * 2


def test_paths_that_say_nothing_or_have_no_order_are_refused(tmp_path):
    with pytest.raises(ValueError, match="paths is empty"):
        distributed.judge(tmp_path.glob("*.txt"))
    with pytest.raises(TypeError, match="not a dict"):
        distributed.judge({"in": "out"})
    with pytest.raises(TypeError, match="a set has no order"):
        distributed.judge({"a", "b"}, output=tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_pipe_is_read_once(cluster, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_text, args=[SHOWDOWN * 9], daemon=True).start()
    assert distributed.judge(tmp_path / "pipe", bytes_per_task=30)["white"] == 9


@pytest.fixture
def nearby():
    """Two threads of this process, which see its memory and its mocks."""
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with Client(processes=False, protocol="tcp", n_workers=1, threads_per_worker=2, **loopback) as client:
        yield client


class Unsized(LocalFileSystem):
    def size(self, path):
        return None


class Unseekable(LocalFileSystem):
    def _open(self, *arguments, **options):
        def refuse(*_):
            raise ValueError("Cannot seek streaming HTTP file")

        stream = super()._open(*arguments, **options)
        stream.seek = refuse
        return stream


@pytest.mark.parametrize("system", [Unsized, Unseekable])
def test_a_file_that_cannot_be_split_is_one_task(nearby, tmp_path, monkeypatch, system):
    (tmp_path / "in").write_text(SHOWDOWN * 9)
    monkeypatch.setattr(
        fsspec.core, "url_to_fs", lambda url: (system() if url.endswith("in") else LocalFileSystem(), url)
    )
    report = distributed.judge(tmp_path / "in", output=tmp_path / "out", bytes_per_task=30, client=nearby)
    assert len(report["parts"]) == 1 and joined(report) == "White wins.\n" * 9


def test_brackets_in_the_output_of_another_file_system(nearby, tmp_path):
    memory, folder = MemoryFileSystem(), f"/{tmp_path.name}[1]"
    memory.pipe_file(f"{folder}/in", SHOWDOWN.encode() * 2)
    distributed.judge(
        f"memory://{folder}/i*", output=f"memory://{folder}/out", bytes_per_task=30, client=nearby
    )
    assert {path: memory.cat_file(path) for path in memory.find(f"{folder}/out")} == {
        f"{folder}/out/part-00000{number}.txt": b"White wins.\n" for number in range(2)
    }


def test_tasks_that_read_one_file_in_memory_keep_their_own_places(nearby, tmp_path, monkeypatch):
    MemoryFileSystem().pipe_file(f"/{tmp_path.name}/in", SHOWDOWN.encode() * 20)
    judge_part = croupier._native.judge_part

    def after_a_pause(*arguments):
        time.sleep(0.05)
        return judge_part(*arguments)

    monkeypatch.setattr(croupier._native, "judge_part", after_a_pause)
    assert distributed.judge(f"memory://{tmp_path.name}/in", bytes_per_task=70, client=nearby)["white"] == 20


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("ending", [KeyboardInterrupt, SystemExit, ValueError])
def test_a_run_that_ends_early_starts_no_more_and_leaves_nothing(nearby, tmp_path, monkeypatch, ending):
    path, out = tmp_path / "in", tmp_path / "out"
    path.write_text(SHOWDOWN * 100)
    judge_part, begun, ended = croupier._native.judge_part, [], []

    def slowly(*arguments):
        begun.append(arguments)
        if len(begun) > 5:
            if begun[5] is arguments:
                os.kill(os.getpid(), signal.SIGUSR1)
            time.sleep(1)
        ended.append(arguments)
        return judge_part(*arguments)

    def end(*_):
        raise ending

    before = signal.signal(signal.SIGUSR1, end)
    with monkeypatch.context() as patch, pytest.raises(ending):
        patch.setattr(croupier._native, "judge_part", slowly)
        distributed.judge(path, output=out, bytes_per_task=30, client=nearby)
    signal.signal(signal.SIGUSR1, before)
    assert len(begun) == len(ended) < 20 and not os.listdir(out)
    assert joined(distributed.judge(path, output=out, client=nearby)) == "White wins.\n" * 100
    assert len(os.listdir(out)) == 1


def test_score_on_dask_arrays(cluster):
    strings = np.array(["As Ks Qs Js Ts", "AhQhJh2s/Kh9h7c"] * 3)
    scores = distributed.score(da.from_array(strings, chunks=4))
    assert scores.shape == (6,) and np.array_equal(scores.compute(), croupier.score(strings))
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


@pytest.mark.parametrize("amount", [{"n": 100_001}, {"precision": "0.3%"}])
def test_stats_of_a_table_are_one_machines(cluster, amount):
    request = {"game": "stud-hi-lo", "seats": 4, "hold": "Ac2c", "dead": "3c", "at_least": "flush", "seed": 5}
    theirs = distributed.stats(**request, **amount, skip=7, deals_per_task=20_000)
    assert theirs == croupier.stats(**request, **amount, skip=7)


@pytest.mark.parametrize("amount", [{"n": 100_001}, {"precision": "1%"}, {"board": "Kh7h2c"}])
def test_answers_are_one_machines(cluster, amount):
    questions = "share(p1) / 3", "category(p2, turn)"
    request = {
        "hold": ["AKs", "22+"],
        "given": "not set(p2, flop)",
        "by": "suits(turn) > 2",
        "seed": 5,
    } | amount
    theirs = distributed.ask(*questions, **request, deals_per_task=7_001)
    assert theirs == croupier.ask(*questions, **request)
    assert theirs["method"] == ("exact" if "board" in amount else "sampled")


@pytest.mark.exhaustive
def test_stats_survives_a_killed_worker(cluster):
    request = {"n": 400_000_001, "cards": 7, "seed": 5, "skip": 123}
    has_results = lambda: all(cluster.client.has_what().values())
    assert cluster.survive(
        lambda: distributed.stats(**request, deals_per_task=1e7), has_results
    ) == croupier.stats(**request)


@pytest.mark.exhaustive
def test_judge_survives_a_killed_worker(cluster, command, tmp_path):
    path, out = tmp_path / "in", tmp_path / "out"
    command("deal", "-n", "5M", "--seed", 6, "-o", path)
    has_parts = lambda: len(list(out.glob("*.txt"))) > 10
    report = cluster.survive(lambda: distributed.judge(path, output=out, bytes_per_task=500_000), has_parts)
    assert sorted(map(str, out.iterdir())) == report["parts"]
    verdicts = joined(report)
    assert report == croupier.judge_file(path, output=tmp_path / "whole")
    assert verdicts == (tmp_path / "whole").read_text()


@pytest.mark.parametrize(
    "keywords", [{"ev": True}, {"verify": True}, {"summary": True}, {"by": "player"}, {"keep_copies": True}]
)
def test_settle_is_one_machines(cluster, tmp_path, keywords):
    data = Path(__file__).parents[2] / "data"
    for name in ["b", "a.x", "a/deep"]:
        shutil.copytree(data / "histories", tmp_path / name)
    shutil.copy(data / "match.log", tmp_path)
    (tmp_path / "b" / "notes.md").write_text("notes")
    (tmp_path / "link").symlink_to(data / "histories")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    with pytest.warns(UserWarning, match=r"b/notes\.md: skipped") as warnings:
        assert distributed.settle(tmp_path, bytes_per_task=3000, **keywords) == croupier.settle(
            tmp_path, **keywords
        )
    assert len({str(warning.message) for warning in warnings}) == 1
    (tmp_path / "b" / "bad.phh").write_text("variant = 'NT'\n")
    with pytest.raises(ValueError, match=r"b/bad\.phh:1: the hand has no starting_stacks"):
        distributed.settle(tmp_path, **keywords)


@pytest.mark.parametrize("size", [1, 7, 10, 31])
def test_an_empty_row_is_bad_wherever_the_parts_end(nearby, tmp_path, size):
    path, line = tmp_path / "in.csv", "2H 3D 5S 9C KD,2C 3H 4S 8C AH\n"
    path.write_text(f"{line},,\n# note\n{line}")
    with pytest.raises(ValueError, match=r"in\.csv:2: this row is empty"):
        distributed.judge(path, bytes_per_task=size, client=nearby)
    path.write_text(f"{line}{line},,\n,,\n")
    assert distributed.judge(path, bytes_per_task=size, client=nearby)["white"] == 2
