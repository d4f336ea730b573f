"""Encode a JSON list of texts from stdin with sentence-transformers: MODEL REVISION FILE_FOR_THE_VECTORS.

It needs an older `tokenizers` than Shortmark does, so `throughput` runs this in an environment of its own.
"""

import json
import sys

import numpy as np
from sentence_transformers import SentenceTransformer

if __name__ == "__main__":
    name, revision, vectors = sys.argv[1:]
    model = SentenceTransformer(name, revision=revision, device="cpu")
    np.save(vectors, model.encode(json.load(sys.stdin), normalize_embeddings=True))
