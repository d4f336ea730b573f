"""Semantic Text Similarity, as Hasanah, Widiawati and Mutiara apply it after Islam and Inkpen.

Equations are numbered as in their paper.
"""

from .corpus import Corpus
from .highlights import matched_words

__all__ = ["Corpus", "matched_words"]
