import numpy as np
import pytest

from stumble import assets
from stumble.language_model import LanguageModel
from stumble.measures.surprisal import load_categories

# Bits for each piece, from transformers' GPTNeoXForCausalLM in float64.
REFERENCE = {
    "The old man the boats.": "4.365 12.958 6.011 9.764 16.302 7.104",
    "Ownership is a set of rules that govern how a Rust program manages memory.": (
        "15.489 6.581 5.008 1.211 9.374 1.579 6.731 1.832 4.568 9.73 5.246 16.718 8.4 11.866 "
        "15.05 3.42"
    ),
}


@pytest.fixture(scope="module")
def model():
    return LanguageModel(assets.locate().language_model)


def test_surprisal_matches_the_reference_implementation(model):
    predictions = model.predict(list(REFERENCE), load_categories())
    for prediction, expected in zip(predictions, REFERENCE.values(), strict=True):
        assert prediction.bits == pytest.approx([*map(float, expected.split())], abs=0.06)
        assert np.allclose(prediction.category_probabilities.sum(axis=1), 1, atol=1e-4)


def test_a_control_token_in_the_text_is_only_text(model):
    pieces, _ = model.encode("It ends with <|endoftext|> here.")
    assert 0 not in pieces
