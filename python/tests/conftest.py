import json
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def command():
    """Runs the command line, and gives its output: as records if that is JSON."""

    def run(*arguments, stdin=None, status=0):
        words = [sys.executable, "-m", "croupier", *map(str, arguments)]
        ran = subprocess.run(words, input=stdin, capture_output=True, text=True, check=False)
        assert ran.returncode == status, ran.stderr
        if status == 2:
            return ran.stderr.strip().splitlines()[-1]
        return [json.loads(line) for line in ran.stdout.splitlines()] if "json" in arguments else ran.stdout

    return run
