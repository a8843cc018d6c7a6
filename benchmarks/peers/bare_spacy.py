"""Usage: bare_spacy.py MODEL FILE. Parses each line, with no named entities, as Stumble does."""

import sys
from pathlib import Path

import spacy

nlp = spacy.load(sys.argv[1], exclude=["ner", "senter"])
with Path(sys.argv[2]).open(encoding="utf-8") as lines:
    print(sum(len(doc) for doc in nlp.pipe(filter(None, map(str.strip, lines)))))
