"""The GIL, Ctrl-C and fork."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import croupier
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")


def test_other_threads_run_meanwhile():
    worker = threading.Thread(target=croupier.stats, kwargs={"n": 1e8, "seed": 1, "threads": 1})
    worker.start()
    ticks = 0
    while worker.is_alive():
        time.sleep(0.001)
        ticks += 1
    assert ticks > 10


@pytest.mark.parametrize(
    "call",
    [
        "stats(1e15, seed=1)",
        "stats(1e15, seed=1, threads=1)",
        "equity('random', 'random', 'random', 'random', exact=True)",
        "equity('AA', 'random', n=1e15)",
        "word.solve(hard_word, time_limit=1e6)",
        "judge_file(pipe)",
    ],
)
def test_ctrl_c_is_answered(call):
    script = f"""
import random, signal, subprocess, sys
from croupier import *
signal.signal(signal.SIGINT, signal.default_int_handler)
if "hard_word" in {call!r}:
    random.seed(1)
    while True:
        letters = sorted(random.choices("abcdefghijklmnopqrstuvwxyz", k=29), reverse=True)
        while len(letters) < 64:
            letters.insert(random.randrange(len(letters)), random.choice("abcdefghijklmnopqrstuvwxyz"))
        if word.solve(hard_word := "".join(letters), time_limit=1)["winner"] == "unknown":
            break
if "pipe" in {call!r}:
    dealer = subprocess.Popen([sys.executable, "-m", "croupier", "deal", "-n", "1e15", "--seed", "1"], stdout=-1)
    pipe = f"/dev/fd/{{dealer.stdout.fileno()}}"
try:
    print("started", flush=True)
    {call}
except KeyboardInterrupt:
    print("interrupted", score("As Ks Qs Js Ts") > 0, stats(1000, seed=1)["deals"])
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "started\n"
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0] == "interrupted True 1000\n"
        finally:
            child.kill()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("lines", [None, 0, 3], ids=["no writer", "no bytes", "some lines"])
def test_ctrl_c_is_answered_on_an_idle_pipe(tmp_path, lines, threads):
    os.mkfifo(tmp_path / "pipe")
    script = f"""
import os, signal, croupier
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print("started", flush=True)
    croupier.judge_file("pipe", output="verdicts", threads={threads})
except KeyboardInterrupt:
    print("interrupted", os.listdir())
"""
    with ExitStack() as stack:
        if lines is not None:
            # Opening both ends waits for nobody.
            writer = stack.enter_context(open(tmp_path / "pipe", "r+b", buffering=0))
            writer.write(b"2H 3D 5S 9C KD 2C 3H 4S 8C AH\n" * lines)
        child = subprocess.Popen(
            [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True, cwd=tmp_path
        )
        stack.enter_context(child)
        stack.callback(child.kill)
        assert child.stdout.readline() == "started\n"
        time.sleep(0.3)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=10)[0] == "interrupted ['pipe']\n"
        assert child.returncode == 0


def digest(seed):
    return int(croupier.score(croupier.deal(500_000, seed=seed, threads=2), threads=2).sum())


def test_a_forked_child_can_use_threads():
    expected = [digest(seed) for seed in range(3)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(digest, range(3)).get(timeout=60) == expected
