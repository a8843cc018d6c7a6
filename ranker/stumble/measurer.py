"""The one measuring path, for training and serving alike. Loads the parser and language model."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from threadpoolctl import ThreadpoolController

from stumble.assets import Assets
from stumble.language_model import LanguageModel, Prediction
from stumble.measurement import Measurement, Token, is_overlong
from stumble.measures.depth import depths
from stumble.measures.integration import integration_costs
from stumble.measures.surprisal import load_categories, surprisals
from stumble.measures.tree import Tree
from stumble.measures.words import WordModel
from stumble.normalise import PLACEHOLDER
from stumble.parser import STAND_IN, Parse, Parser

_BATCH = 16


class Measurer:
    def __init__(self, assets: Assets) -> None:
        self._model = LanguageModel(assets.language_model)
        self._parser = Parser(assets.parser)
        self._categories = load_categories()
        self._words = WordModel(self._model)
        self._blas = ThreadpoolController()

    def measure(self, texts: Sequence[str]) -> list[Measurement]:
        """`texts` are normalised sentences."""
        wanted = [text for text in dict.fromkeys(texts) if text and not is_overlong(text)]
        # BLAS's own threads gain nothing at these sizes, and would change the rounding.
        with self._blas.limit(limits=1), ThreadPoolExecutor(2) as cores:
            parses = cores.submit(self._parser.parse, wanted)
            batches = [wanted[at : at + _BATCH] for at in range(0, len(wanted), _BATCH)]
            predictions = chain.from_iterable(cores.map(self._predict, batches))
            tokens = dict(zip(wanted, map(self._tokens, parses.result(), predictions), strict=True))
        # Through the stored form, so that a fresh measurement equals a cached one.
        return [
            Measurement.from_bytes(text, Measurement(text, tokens.get(text, ())).to_bytes())
            for text in texts
        ]

    def _predict(self, texts: Sequence[str]) -> list[Prediction]:
        readable = [text.replace(PLACEHOLDER, STAND_IN) for text in texts]
        return self._model.predict(readable, self._categories)

    def _tokens(self, parse: Parse, prediction: Prediction) -> tuple[Token, ...]:
        tokens, tree = parse.tokens, Tree(parse.tokens)
        columns = zip(
            tokens,
            parse.lemmas,
            depths(tokens, tree),
            integration_costs(tokens, tree),
            surprisals(tokens, prediction),
            strict=True,
        )
        return tuple(
            Token(*token[:6], depth, cost, *bits, *self._words.rate(token.text.lower(), lemma))
            for token, lemma, depth, cost, bits in columns
        )
