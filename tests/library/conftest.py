import json
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def minimal_pairs():
    """Model-written pairs that differ in one way. No weight is fitted to them."""
    files = sorted((Path(__file__).parents[1] / "cases").glob("*minimal-pairs.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
