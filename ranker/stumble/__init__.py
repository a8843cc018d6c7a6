"""Finds the English sentences that readers will stumble on, and says why."""

from stumble.api import assess, compare, rank
from stumble.assessment import Assessment
from stumble.comparison import Comparison
from stumble.errors import StumbleError

__all__ = ["Assessment", "Comparison", "StumbleError", "assess", "compare", "rank"]
