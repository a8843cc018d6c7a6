import io
import json
import sys
from functools import cache
from itertools import product
from typing import NamedTuple

import pytest

from stumble_server import cache as cache_module
from stumble_server.cli import main
from stumble_server.cli.options import load_ranker

load_models_once = cache(cache_module.cached_measure)

SUBJECTS = ["teacher", "doctor", "farmer", "driver", "girl", "man"]
PREDICATES = {
    "easy": ["likes the food", "has a red car", "needs more time", "saw the house"],
    "rare": [
        "repudiated the spurious allegations",
        "promulgated an egregious ordinance",
        "disparaged the ostensible consensus",
        "obfuscated the pecuniary ramifications",
    ],
}
CLAUSES = {
    "flat": "",
    "nested": " who the boy that we met at the shop last week had asked for help",
}


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session")
def sentences():
    """24 sentences of each kind, so that structure and vocabulary vary apart."""
    return {
        (shape, words): [
            f"The {subject}{CLAUSES[shape]} {predicate}."
            for subject, predicate in product(SUBJECTS, PREDICATES[words])
        ]
        for shape, words in product(CLAUSES, PREDICATES)
    }


@pytest.fixture(scope="session")
def measure():
    return load_models_once()


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def table(project):
    def write(name, rows):
        path = project / name
        path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
        return name

    return write


@pytest.fixture
def stumble(capsys, monkeypatch):
    """Runs a command in this process, where all tests share one copy of the real models."""
    monkeypatch.setattr(cache_module, "cached_measure", lambda *_: load_models_once())

    def run(*arguments, stdin=""):
        load_ranker.cache_clear()
        stream = io.BufferedReader(io.BytesIO(stdin.encode()))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
        return Result(main([str(each) for each in arguments]), *capsys.readouterr())

    return run
