"""Semantic Text Similarity, as Hasanah, Widiawati and Mutiara apply it after Islam and Inkpen.

Equations are numbered as in their paper.
"""

from .corpus import Corpus

__all__ = ["Corpus"]
