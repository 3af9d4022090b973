"""The examples of the manual and of the docstrings, and the stubs."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import dotbox

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_of_the_manual():
    text = re.sub(r"(?m)^```$", "", MANUAL.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    assert doctest.DocTestRunner().run(examples) == (0, text.count(">>> "))


def test_the_examples_of_the_docstrings():
    names = [found.name for found in pkgutil.iter_modules(dotbox.__path__, "dotbox.")]
    runs = [doctest.testmod(importlib.import_module(name)) for name in ["dotbox", *names]]
    assert sum(run.failed for run in runs) == 0
    assert sum(run.attempted for run in runs) > 0


def test_the_stubs_match_the_compiled_module():
    line = [sys.executable, "-m", "mypy.stubtest", "dotbox._native"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_no_other_package_is_imported(script):
    loaded = script("""
        import sys, dotbox
        dotbox.solve([(0, 1)])
        print(*sys.modules)
    """)
    assert "dotbox._native" in loaded
    assert not {"networkx", "igraph", "sage", "pandas", "numpy"} & set(loaded)
