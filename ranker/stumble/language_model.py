"""The forward pass of pythia-14m (GPT-NeoX), in NumPy."""

import math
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

_LAYERS, _WIDTH, _HEADS, _HEAD_SIZE, _ROTARY_SIZE = 6, 128, 4, 32, 8
_ROTARY_SPEEDS = 10000.0 ** -(np.arange(0, _ROTARY_SIZE, 2) / _ROTARY_SIZE)
_START_TOKEN = 0
# Logits computed at once: few enough to stay in the processor's cache.
_TILE_CELLS = 200_000
# Read as a float32, the integer bits * _PER_BIT + _ONE is within 3% of 2 ** bits (Schraudolph's
# method). That is several times faster than exp(), and moves surprisal by 0.05 bits at most.
_PER_BIT = 2**23
_ONE = (127 - 0.0437) * _PER_BIT


class Prediction(NamedTuple):
    """One entry for each of a text's subword pieces."""

    offsets: list[tuple[int, int]]
    bits: Floats
    category_probabilities: Floats  # what the model expected just before the piece


class _Layer(NamedTuple):
    """Attention and the MLP read the same input and add to the same output, so share products."""

    inward: Floats
    inward_bias: Floats
    outward: Floats
    outward_bias: Floats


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
        weights = {name: value.astype(np.float32) for name, value in stored.items()}
        self._layers = [_layer(weights, f"gpt_neox.layers.{index}.") for index in range(_LAYERS)]
        output, bias = _after_norm(weights, "gpt_neox.final_layer_norm", "embed_out")
        # The bias becomes a last column. Moving every logit by the same amount changes no
        # probability, and centring them keeps their powers in range.
        self._output: Floats = np.column_stack([output, bias])
        self._output -= self._output.mean(axis=0)
        self._output *= _PER_BIT / math.log(2)
        self._output[:, -1] += _ONE

    def encode(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """The ids of a text's pieces, and where each stands."""
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return encoding.ids, encoding.offsets

    def predict(self, texts: Sequence[str], categories: Floats) -> list[Prediction]:
        """`categories` holds P(category | piece), a row for each entry of the vocabulary."""
        encoded = [self.encode(text) for text in texts]
        # BLAS rounds a row by its place in a product, and the layers magnify that a thousand
        # times. So only the output layer is batched: a sentence must measure the same anywhere.
        states = np.concatenate([self._transform(ids) for ids, _ in encoded])
        states = np.column_stack([states, np.ones(len(states), dtype=np.float32)])

        # Each row of `categories` sums to one, so these masses also give the softmax's total.
        mass = np.zeros((len(states), categories.shape[1]))
        step = max(_TILE_CELLS // len(states), 256)
        for start in range(0, len(self._output), step):
            tile = slice(start, start + step)
            mass += _powers(self._output[tile] @ states.T).T @ categories[tile]
        total = mass.sum(axis=1)
        actual = (states * self._output[[piece for ids, _ in encoded for piece in ids]]).sum(axis=1)
        # The actual piece's share of the total is exact, so a certain word costs no bits.
        log_actual = (actual.astype(np.float64) - _ONE) / _PER_BIT
        others = np.maximum(total - _powers(actual), 0)
        bits = np.log2(1 + others / 2**log_actual).astype(np.float32)
        probabilities = (mass / total[:, None]).astype(np.float32)

        bounds = pairwise(accumulate((len(ids) for ids, _ in encoded), initial=0))
        return [
            Prediction(offsets, bits[start:end], probabilities[start:end])
            for (start, end), (_, offsets) in zip(bounds, encoded, strict=True)
        ]

    def _transform(self, ids: list[int]) -> Floats:
        """The model's state just before each piece."""
        state = self.embeddings[[_START_TOKEN, *ids[:-1]]].astype(np.float32)
        angles = np.outer(range(len(ids)), _ROTARY_SPEEDS)[:, None, None]
        turns = np.exp(1j * angles).astype(np.complex64)
        future = np.triu(np.full((len(ids), len(ids)), -np.inf, dtype=np.float32), 1)
        for layer in self._layers:
            inner = _standardise(state) @ layer.inward + layer.inward_bias
            heads = inner[:, : 3 * _WIDTH].reshape(-1, _HEADS, 3, _HEAD_SIZE)
            outer = np.hstack([_attend(heads, turns, future), _gelu(inner[:, 3 * _WIDTH :])])
            state += outer @ layer.outward + layer.outward_bias
        return _standardise(state)


def _layer(weights: dict[str, Floats], layer: str) -> _Layer:
    attention, attention_bias = _after_norm(
        weights, layer + "input_layernorm", layer + "attention.query_key_value"
    )
    mlp, mlp_bias = _after_norm(
        weights, layer + "post_attention_layernorm", layer + "mlp.dense_h_to_4h"
    )
    outward = (layer + "attention.dense", layer + "mlp.dense_4h_to_h")
    return _Layer(
        np.vstack([attention, mlp]).T.copy(),
        np.concatenate([attention_bias, mlp_bias]),
        np.hstack([weights[name + ".weight"] for name in outward]).T.copy(),
        weights[outward[0] + ".bias"] + weights[outward[1] + ".bias"],
    )


def _after_norm(weights: dict[str, Floats], norm: str, linear: str) -> tuple[Floats, Floats]:
    """A linear map with the scale and shift of the layer norm before it folded in."""
    matrix = weights.pop(linear + ".weight")
    bias = (matrix * weights[norm + ".bias"]).sum(axis=1) + weights.get(linear + ".bias", 0)
    matrix *= weights[norm + ".weight"]
    return matrix, bias


def _powers(scaled_bits: Floats) -> Floats:
    return (
        np.clip(scaled_bits, _PER_BIT, 240 * _PER_BIT, out=scaled_bits)
        .astype(np.int32)
        .view(np.float32)
    )


def _attend(heads: Floats, turns: NDArray[np.complex64], future: Floats) -> Floats:
    half = _ROTARY_SIZE // 2
    real, imaginary = heads[:, :, :2, :half], heads[:, :, :2, half:_ROTARY_SIZE]
    turned = (real + 1j * imaginary) * turns
    real[:], imaginary[:] = turned.real, turned.imag
    query, key, value = heads.transpose(2, 1, 0, 3)
    scores = query @ key.transpose(0, 2, 1) * _HEAD_SIZE**-0.5 + future
    weights = np.exp(scores - scores.max(axis=2, keepdims=True))
    attended: Floats = weights @ value / weights.sum(axis=2, keepdims=True)
    return attended.swapaxes(0, 1).reshape(len(heads), -1)


def _standardise(values: Floats) -> Floats:
    centred = values - values.sum(axis=1, keepdims=True) / _WIDTH
    normed: Floats = centred / np.sqrt(np.vecdot(centred, centred) / _WIDTH + 1e-5)[:, None]
    return normed


def _gelu(values: Floats) -> Floats:
    """NumPy has no erf. This fit of x * Phi(x) is within 1e-4 everywhere."""
    square = np.minimum(values * values, 36)
    inner = values * (0.7974584 + square * (0.03705034 - 0.00035873 * square))
    activated: Floats = 0.5 * values * (1 + np.tanh(inner))
    return activated
