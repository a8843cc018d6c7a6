"""Fits word difficulty to three rated lexicons, on the CEFR scale of the first."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from stumble.audience import LEVELS
from stumble.language_model import LanguageModel
from stumble.measures.words import word_features
from stumble.training.corpora import read, rows


def fit_word_model(corpora: Path, model: LanguageModel, path: Path) -> None:
    levels = _cefr_levels(corpora)
    examples = list(levels.items())
    for ratings in (_lexicon_ratings(corpora), _context_ratings(corpora)):
        # Each lexicon has its own scale. Give the words it shares the same mean and spread.
        shared = np.array([(ratings[word], levels[word]) for word in ratings if word in levels])
        (own_mean, cefr_mean), (own_spread, cefr_spread) = shared.mean(axis=0), shared.std(axis=0)
        examples += [
            (word, cefr_mean + (rating - own_mean) * cefr_spread / own_spread)
            for word, rating in ratings.items()
        ]
    features = np.array([word_features(word, word, model) for word, _ in examples], dtype=float)
    scaler = StandardScaler().fit(features)
    targets = np.clip([level for _, level in examples], 0.5, 7)
    ridge = Ridge(alpha=100).fit(scaler.transform(features), targets)
    weights = ridge.coef_ / scaler.scale_
    stored = {
        "trained_on": ["CEFR-J and Octanove", "Word-Complexity Lexicon", "CompLex"],
        "bias": round(ridge.intercept_ - weights @ scaler.mean_, 5),
        "weights": weights.round(5).tolist(),
    }
    path.write_text(json.dumps(stored) + "\n", encoding="utf-8", newline="\n")


def _cefr_levels(corpora: Path) -> dict[str, float]:
    levels: dict[str, float] = {}
    for name in ("cefrj-vocabulary-profile-1.5", "octanove-vocabulary-profile-c1c2-1.0"):
        for row in rows(corpora / f"cefrj/{name}.csv"):
            word, level = row["headword"].split("/")[0], LEVELS.index(row["CEFR"]) + 1
            if _is_common_word(word):
                levels[word] = min(level, levels.get(word, level))
    return levels


def _lexicon_ratings(corpora: Path) -> dict[str, float]:
    lines = read(corpora / "word-complexity-lexicon/word_complexity_lexicon/lexicon.tsv")
    cells = (line.split("\t") for line in lines.splitlines())
    return {word: float(rating) for word, rating in cells if _is_common_word(word)}


def _context_ratings(corpora: Path) -> dict[str, float]:
    ratings = defaultdict(list)
    for row in rows(corpora / "complex-lcp/train/lcp_single_train.tsv", "\t"):
        if _is_common_word(row["token"]):
            ratings[row["token"]].append(float(row["complexity"]))
    return {word: fmean(values) for word, values in ratings.items()}


def _is_common_word(word: str) -> bool:
    return word.isalpha() and word.islower()
