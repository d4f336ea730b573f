"""Time sentence-transformers on a JSON list of texts from stdin: MODEL REVISION FILE_FOR_THE_RESULTS.

It needs an older `tokenizers` than Shortmark does, so `throughput` runs this in an environment of its own.
"""

import json
import sys
import time

import numpy as np
from sentence_transformers import SentenceTransformer

if __name__ == "__main__":
    name, revision, results = sys.argv[1:]
    model, texts = SentenceTransformer(name, revision=revision, device="cpu"), json.load(sys.stdin)
    model.encode(texts[:100])
    start = time.perf_counter()
    vectors = model.encode(texts, normalize_embeddings=True)
    np.savez(results, seconds=time.perf_counter() - start, vectors=vectors)
