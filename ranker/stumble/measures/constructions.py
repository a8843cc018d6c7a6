"""Constructions that editors fix: noun stacks, hidden verbs, negatives, passives and asides."""

import re
from itertools import groupby

from stumble.measures.tree import NOUNS
from stumble.reading import Load, Reading

_NOMINALISATION = re.compile(r"\w{3,}(?:[st]ion|ment|[ae]nce|[ae]ncy|ity|ness)s?|\w{3,}ities")
_LIGHT_VERBS = re.compile(
    r"ma[dk]e|making|conduct|perform|carr[iy]|undert[ao]|effect|achiev|provid|give|gave"
)
_NEGATORS = frozenset("not n't no never none nobody nothing nowhere neither cannot".split())
_HIDDEN_NEGATORS = re.compile(
    r"unless|except|without|hardly|scarcely|seldom|den(?:y|ie[sd]|ying)|(?:fail|refus|lack|prohibit"
    r"|forbid|prevent|exclud|disallow|disagree|disprov|reject|doubt)(?:e|s|es|ed|ing|ure|den)?"
    r"|un(?!der|i[ftqvos]|til|anim)\w{3,}|im(?:poss|prob|prop)\w+"
    r"|in(?:valid|correct|eligible|capable|consistent|significant|sufficient|accurate|appropriate"
    r"|complete|frequent|applicable|compatible|adequate)(?:ly)?"
)
# A negative on each side of one of these is not a double negative.
_CLAUSE_BREAKS = frozenset({"and", "but", "or", "nor", "so", "because", ";", ":", "—", "("})


def noun_stacks(reading: Reading) -> list[Load]:
    """Three or more nouns in a row. A name, a hyphenated word or a glossary term counts as one."""
    loads = []
    for is_stack, group in groupby(range(len(reading.tokens)), lambda i: _stacks(reading, i)):
        run = tuple(index for index in group if reading.tokens[index].is_word)
        nouns = sum(not _continues_noun(reading, index) for index in run[1:]) + 1
        if is_stack and nouns >= 3:
            # Three is often an idiom ("credit card number"); each further noun is a real guess.
            loads.append(Load(nouns - 2.5, run))
    return loads


def _stacks(reading: Reading, index: int) -> bool:
    tokens, token = reading.tokens, reading.tokens[index]
    if token.category in NOUNS:
        return token.relation != "npadvmod" or tokens[token.head].category not in ("VERB", "AUX")
    if not 0 < index < len(tokens) - 1:
        return False
    before, after = tokens[index - 1], tokens[index + 1]
    if before.category not in NOUNS or after.category not in NOUNS:
        return False
    # A bare verb straight after a singular noun is a noun that the tagger misread.
    misread = token.tag in ("VB", "VBP") and before.tag == "NN" and after.tag == "NN"
    return misread or (token.text == "-" and before.end == token.start)


def _continues_noun(reading: Reading, index: int) -> bool:
    pair = {index - 1, index}
    return (
        reading.tokens[index - 1].text == "-" or pair <= reading.names or pair <= reading.glossary
    )


def nominalisations(reading: Reading) -> list[Load]:
    """Actions written as nouns, where a verb could stand: "the removal of", "make a decision"."""
    tokens, loads = reading.tokens, []
    for index in reading.open_to_blame:
        token = tokens[index]
        if token.category == "NOUN" and _NOMINALISATION.fullmatch(token.text.lower()):
            takes_object = any(tokens[child].text == "of" for child in reading.tree.children[index])
            propped = token.relation == "dobj" and _LIGHT_VERBS.match(tokens[token.head].text)
            loads.append(Load(1.0 if takes_object or propped else 0.5, (index,)))
    return loads


def stacked_negatives(reading: Reading) -> list[Load]:
    """Each negative after the first in a clause makes the reader flip the meaning again."""
    clauses: list[list[int]] = [[]]
    plain: set[int] = set()
    for index, token in enumerate(reading.tokens):
        word = token.text.lower()
        repeats = word == "," and token.relation == "punct" and _negator_follows(reading, index)
        if word in _CLAUSE_BREAKS or repeats:
            clauses.append([])
        elif word in _NEGATORS and not reading.text.startswith(" only", token.end):
            plain.add(index)
            clauses[-1].append(index)
        elif index not in reading.names and _HIDDEN_NEGATORS.fullmatch(word):
            clauses[-1].append(index)
    return [
        Load(sum(1.0 if index in plain else 0.75 for index in clause) - 1, tuple(clause))
        for clause in clauses
        if len(clause) > 1 and not plain.isdisjoint(clause)
    ]


def _negator_follows(reading: Reading, comma: int) -> bool:
    """As in "no food, no water": a list, not a double negative."""
    return any(token.text.lower() in _NEGATORS for token in reading.tokens[comma + 1 : comma + 2])


def passives(reading: Reading) -> list[Load]:
    return [
        Load(1.0, (index, token.head))
        for index, token in enumerate(reading.tokens)
        if token.relation == "auxpass" and token.head > index
    ]


def asides(reading: Reading) -> list[Load]:
    """Brackets, dashes and semicolons, each with the words that it sets apart."""
    tokens, loads = reading.tokens, []
    opened = None
    for index, token in enumerate(tokens):
        is_dash = token.text == "—" or (token.text in "–-" and reading.text[token.start - 1] == " ")
        closes = opened is not None and (token.text in ")]" or is_dash or index == len(tokens) - 1)
        if opened is not None and (closes or token.text == ";"):
            loads.append(Load(1.0, tuple(range(opened, index + 1))))
            opened = None
        if opened is None and not closes and index and (is_dash or token.text in "([;"):
            opened = index
    return loads
