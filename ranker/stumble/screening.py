"""Tells English prose from what only looks like a sentence. The measures mean nothing there."""

from statistics import fmean

from stumble.measurement import Measurement, is_overlong
from stumble.normalise import PLACEHOLDER

NOT_ENGLISH = "not English"
NOT_PROSE = "not prose"


def skip_cause(measurement: Measurement) -> str | None:
    letters = [character for character in measurement.text[:4000] if character.isalpha()]
    if not letters:
        return NOT_PROSE
    if sum(letter < "\u0250" for letter in letters) < len(letters) / 2:
        return NOT_ENGLISH
    return None
