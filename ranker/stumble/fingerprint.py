"""Tells whether stored numbers came from the measures that run now."""

import hashlib
from functools import cache
from pathlib import Path

from stumble.assets import LANGUAGE_MODEL_NAME, PARSER_NAME

# Raise this when a change gives a sentence other measurements or features; a test holds it to
# that. Model files carry it, so rewording a comment must not make users' models look stale.
MEASURES_VERSION = 1
MODEL_FINGERPRINT = f"{PARSER_NAME}+{LANGUAGE_MODEL_NAME}+measures-{MEASURES_VERSION}"

_MEASURING_FILES = (
    "measurement.py",
    "measurer.py",
    "parser.py",
    "annotator.py",
    "language_model.py",
    "output_layer.py",
    *(f"measures/{name}.py" for name in ("depth", "integration", "surprisal", "tree", "words")),
    "data/categories.npz",
    "data/piece_groups.npz",
    "data/words.json",
)


@cache
def cache_fingerprint() -> str:
    """Changes with every byte of the measuring code: a cache is cheap to refill."""
    digest = hashlib.sha256(MODEL_FINGERPRINT.encode())
    for name in _MEASURING_FILES:
        digest.update((Path(__file__).parent / name).read_bytes())
    return digest.hexdigest()[:16]
