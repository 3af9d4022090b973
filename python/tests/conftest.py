import subprocess
import sys
import textwrap

import pytest

# Only there so that a hang ends.
PATIENCE = 120


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the command, and gives what it prints."""

    def run(*words, stdin=None):
        line = [sys.executable, "-m", "dotbox", *words]
        return subprocess.check_output(line, input=stdin, text=True, timeout=PATIENCE)

    return run


@pytest.fixture
def script():
    """Runs code in a new interpreter, which must end well and complain of nothing."""

    def run(code):
        with open("script.py", "w") as file:
            file.write(textwrap.dedent(code))
        line = [sys.executable, "script.py"]
        done = subprocess.run(line, capture_output=True, text=True, timeout=PATIENCE)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    return run
