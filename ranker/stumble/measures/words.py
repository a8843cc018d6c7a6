"""Word frequency, and word difficulty as learned from rated lexicons.

Difficulty is on the CEFR scale. A linear model reads a word's frequency, its shape, and the
language model's embedding of it, which carries its register: "commence" sits among formal words.
"""

import json
import re
from functools import lru_cache
from pathlib import Path

import numpy as np
from wordfreq import zipf_frequency

from stumble.language_model import Floats, LanguageModel

WORD_MODEL = Path(__file__).parents[1] / "data" / "words.json"

_ENDINGS = (
    "ion",
    "ity",
    "ment",
    "nce",
    "ness",
    "ous",
    "ive",
    "al",
    "ic",
    "ate",
    "ly",
    "ing",
    "ed",
    "er",
    "y",
)


def syllables(word: str) -> int:
    sounded = re.sub(
        r"(?<=[^aeiouyl])e$|(?<=[^aeiouytd])ed$|(?<=[^aeiouysxzcgh])es$", "", word.lower()
    )
    return max(1, len(re.findall("[aeiouy]+", sounded)))


def word_features(word: str, lemma: str, model: LanguageModel) -> Floats:
    """Both spellings in lower case. A reader who knows "obviate" knows "obviates"."""
    own, base = zipf_frequency(word, "en"), zipf_frequency(lemma, "en")
    form = lemma if base >= own - 0.5 and base else word
    pieces, _ = model.encode(" " + form)
    frequency = zipf_frequency(form, "en")
    shape = [min(frequency, ceiling) for ceiling in (3, 4, 5, 6)]
    shape += [min(len(form), 16), min(syllables(form), 6), min(len(pieces), 4), len(pieces) == 1]
    shape += [form.endswith(ending) for ending in _ENDINGS]
    # Only a whole word's embedding says anything about the word.
    embedding = model.embeddings[pieces[0]] * (len(pieces) == 1)
    return np.concatenate([shape, embedding], dtype=np.float32)


class WordModel:
    def __init__(self, model: LanguageModel) -> None:
        stored = json.loads(WORD_MODEL.read_bytes())
        self._model = model
        self._weights, self._bias = np.array(stored["weights"]), stored["bias"]
        self.rate = lru_cache(maxsize=50_000)(self._rate)

    def _rate(self, word: str, lemma: str) -> tuple[float, float]:
        """The word's Zipf frequency and its difficulty."""
        if not any(map(str.isalpha, word)):
            return zipf_frequency(word, "en"), 1.0
        difficulty = float(word_features(word, lemma, self._model) @ self._weights + self._bias)
        return zipf_frequency(word, "en"), min(max(difficulty, 1.0), 7.0)
