"""The forward pass of pythia-14m (GPT-NeoX), in NumPy."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from stumble.assets import damaged

Floats = NDArray[np.float32]

_LAYERS, _HEADS, _HEAD_SIZE, _ROTARY_SIZE = 6, 4, 32, 8
_ROTARY_SPEEDS = 10000.0 ** -(np.arange(0, _ROTARY_SIZE, 2) / _ROTARY_SIZE)
_START_TOKEN = 0
# Positions by vocabulary entries in one product. Small enough to stay in the processor's cache.
_ROWS, _VOCABULARY_TILE = 384, 384


class Prediction(NamedTuple):
    """One entry for each of a text's subword pieces."""

    offsets: list[tuple[int, int]]
    bits: Floats
    category_probabilities: Floats  # what the model expected just before the piece


class LanguageModel:
    def __init__(self, folder: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            stored = load_file(folder / "model.safetensors")
        except Exception as error:  # Both libraries raise plain Exception.
            raise damaged(folder, error) from error
        # Text that spells a control token is still text.
        self._tokenizer.encode_special_tokens = True
        self.embeddings: NDArray[np.float16] = stored.pop("gpt_neox.embed_in.weight")
        # Moving every logit by the same amount changes no probability, and keeps exp() in range.
        self._output: Floats = stored.pop("embed_out.weight").astype(np.float32)
        self._output -= self._output.mean(axis=0)
        self._weights: dict[str, Floats] = {
            name.removeprefix("gpt_neox."): np.ascontiguousarray(value.T, dtype=np.float32)
            for name, value in stored.items()
        }

    def encode(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """The ids of a text's pieces, and where each stands."""
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return encoding.ids, encoding.offsets

    def predict(self, texts: Sequence[str], categories: Floats) -> list[Prediction]:
        """`categories` holds P(category | piece), a row for each entry of the vocabulary."""
        predictions: list[Prediction] = []
        batch: list[tuple[list[int], list[tuple[int, int]]]] = []
        rows = 0
        for count, text in enumerate(texts, 1):
            batch.append(self.encode(text))
            rows += len(batch[-1][0])
            if rows >= _ROWS or count == len(texts):
                predictions += self._predict_batch(batch, categories)
                batch, rows = [], 0
        return predictions

    def _predict_batch(
        self, batch: list[tuple[list[int], list[tuple[int, int]]]], categories: Floats
    ) -> list[Prediction]:
        bounds = accumulate((len(ids) for ids, _ in batch), initial=0)
        sentences = [slice(start, end) for start, end in pairwise(bounds)]
        # BLAS rounds a row by its place in a product, and the layers magnify that a thousand
        # times. So only the output layer is batched: a sentence must measure the same anywhere.
        hidden = np.concatenate([self._transform(ids) for ids, _ in batch])
        targets = [piece for ids, _ in batch for piece in ids]

        # Each row of `categories` sums to one, so these masses also give the softmax's total.
        mass = np.zeros((len(hidden), categories.shape[1]), dtype=np.float32)
        for start in range(0, len(self._output), _VOCABULARY_TILE):
            tile = slice(start, start + _VOCABULARY_TILE)
            logits = hidden @ self._output[tile].T
            mass += np.exp(logits, out=logits) @ categories[tile]
        total = mass.sum(axis=1)
        nats = np.log(total) - (hidden * self._output[targets]).sum(axis=1)
        bits = np.maximum(nats, 0) / np.float32(np.log(2))
        return [
            Prediction(offsets, bits[sentence], mass[sentence] / total[sentence, None])
            for sentence, (_, offsets) in zip(sentences, batch, strict=True)
        ]

    def _transform(self, ids: list[int]) -> Floats:
        """The model's state just before each piece."""
        state = self.embeddings[[_START_TOKEN, *ids][:-1]].astype(np.float32)
        angles = np.outer(range(len(ids)), _ROTARY_SPEEDS)[:, None, None]
        turns = np.exp(1j * angles).astype(np.complex64)
        future = np.triu(np.full((len(ids), len(ids)), -np.inf, dtype=np.float32), 1)
        for index in range(_LAYERS):
            layer = f"layers.{index}."
            normed = _standardise(state)
            projected = self._linear(
                self._scale(normed, layer + "input_layernorm"), layer + "attention.query_key_value"
            )
            attended = _attend(projected.reshape(-1, _HEADS, 3, _HEAD_SIZE), turns, future)
            expanded = self._linear(
                self._scale(normed, layer + "post_attention_layernorm"), layer + "mlp.dense_h_to_4h"
            )
            state += self._linear(attended, layer + "attention.dense")
            state += self._linear(_gelu(expanded), layer + "mlp.dense_4h_to_h")
        return self._scale(_standardise(state), "final_layer_norm")

    def _linear(self, values: Floats, name: str) -> Floats:
        return values @ self._weights[name + ".weight"] + self._weights[name + ".bias"]

    def _scale(self, values: Floats, name: str) -> Floats:
        return values * self._weights[name + ".weight"] + self._weights[name + ".bias"]


def _attend(projected: Floats, turns: NDArray[np.complex64], future: Floats) -> Floats:
    half = _ROTARY_SIZE // 2
    real, imaginary = projected[:, :, :2, :half], projected[:, :, :2, half:_ROTARY_SIZE]
    turned = (real + 1j * imaginary) * turns
    real[:], imaginary[:] = turned.real, turned.imag
    query, key, value = projected.transpose(2, 1, 0, 3)
    scores = query @ key.transpose(0, 2, 1) * _HEAD_SIZE**-0.5 + future
    weights = np.exp(scores - scores.max(axis=2, keepdims=True))
    attended: Floats = weights @ value / weights.sum(axis=2, keepdims=True)
    return attended.swapaxes(0, 1).reshape(len(projected), -1)


def _standardise(values: Floats) -> Floats:
    centred = values - values.mean(axis=1, keepdims=True)
    normed: Floats = centred / np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-5)
    return normed


def _gelu(values: Floats) -> Floats:
    """NumPy has no erf. This fit of x * Phi(x) is within 1e-4 everywhere."""
    square = np.minimum(values * values, 36)
    inner = values * (0.7974584 + square * (0.03705034 - 0.00035873 * square))
    activated: Floats = 0.5 * values * (1 + np.tanh(inner))
    return activated
