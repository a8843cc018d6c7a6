"""Readers for the corpora that the shipped ranker is tested on, and never trained on."""

import ast
import csv
from pathlib import Path
from statistics import fmean

import openpyxl

from stumble.training.corpora import Pair, Rated, detokenise, read, rows, sentences


def asset_pairs(corpora: Path) -> list[Pair]:
    """Rewrites that changed something and stayed one sentence."""
    originals = read(corpora / "asset/asset.valid.orig").split("\n")
    return [
        Pair(hard, easy)
        for path in sorted(corpora.glob("asset/asset.valid.simp.*"))
        for hard, easy in zip(originals, read(path).split("\n"), strict=True)
        if hard != easy and len(sentences(easy)) == 1
    ]


def cochrane_pairs(corpora: Path) -> list[Pair]:
    pairs = (
        Pair(row["complex"], " ".join(ast.literal_eval(row["simple"])))
        for row in rows(corpora / "cochrane-auto/cochraneauto_sents_val.csv")
        if row["label"] == "rephrase"
    )
    return [pair for pair in pairs if pair.easy and pair.hard != pair.easy]


def readmepp_sentences(corpora: Path) -> list[Rated]:
    rated = []
    for path in sorted(corpora.glob("readmepp/*.xlsx")):
        header, *cells = openpyxl.load_workbook(path).active.values
        text, rating = header.index("Sentence"), header.index("Rating")
        rated += [Rated(str(row[text]), float(row[rating])) for row in cells if row[text]]
    return rated


def medreadme_sentences(corpora: Path) -> list[Rated]:
    return [
        Rated(detokenise(row["Sentence"]), float(row["Readability"]))
        for row in rows(corpora / "medreadme/readability_dev.csv")
    ]


def brunato_sentences(corpora: Path) -> list[Rated]:
    _, *cells = csv.reader(read(corpora / "brunato2018/complexity_ds_en_test.csv").splitlines())
    return [Rated(row[2], fmean(map(float, row[3:]))) for row in cells]
