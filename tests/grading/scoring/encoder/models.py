"""Tiny models with random weights, and what they should compute, in plain numpy."""

import json

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import erf, softmax

WIDTH, HEADS, POSITIONS = 32, 2, 18
EPSILON = 0.01  # large enough to show if it is lost
WORDS = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "ice", "floats", "on", "water", "stone", "sinks"]
LAYER = "encoder.layer.0"
DENSE = [f"attention.self.{part}" for part in ("query", "key", "value")]
DENSE += ["attention.output.dense", "intermediate.dense", "output.dense"]


def exact_in_int8(weights):
    """Rounded so that quantising loses nothing, and any error left is the conversion's."""
    step = np.abs(weights).max(axis=-1, keepdims=True) / 127
    return (np.rint(weights / step) * step).astype("f4")


def write_model(folder, family="bert", prefix="", seed=0):
    random = np.random.default_rng(seed)
    shapes = {
        "embeddings.word_embeddings.weight": (len(WORDS), WIDTH),
        "embeddings.position_embeddings.weight": (POSITIONS, WIDTH),
        "embeddings.token_type_embeddings.weight": (2 if family == "bert" else 1, WIDTH),
    }
    for name in DENSE:
        shapes |= {f"{LAYER}.{name}.weight": (WIDTH, WIDTH), f"{LAYER}.{name}.bias": (WIDTH,)}
    for name in ("embeddings", f"{LAYER}.attention.output", f"{LAYER}.output"):
        shapes |= {f"{name}.LayerNorm.weight": (WIDTH,), f"{name}.LayerNorm.bias": (WIDTH,)}
    weights = {name: random.normal("Norm.weight" in name, 0.2, shape) for name, shape in shapes.items()}
    folder.mkdir(exist_ok=True)
    save_file(
        {prefix + name: exact_in_int8(each) for name, each in weights.items()}, folder / "model.safetensors"
    )
    config = {
        "model_type": family,
        "hidden_size": WIDTH,
        "hidden_act": "gelu",
        "num_hidden_layers": 1,
        "num_attention_heads": HEADS,
        "max_position_embeddings": POSITIONS,
        "layer_norm_eps": EPSILON,
        "pad_token_id": 1,
    }
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "model": {
            "type": "WordLevel",
            "vocab": {word: at for at, word in enumerate(WORDS)},
            "unk_token": "[UNK]",
        },
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 0], "sep": ["[SEP]", 2]},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return str(folder)


def last_layer(folder, text, prefix, first_position):
    weights = {
        name.removeprefix(prefix): each for name, each in load_file(f"{folder}/model.safetensors").items()
    }

    def dense(name, x):
        return x @ weights[f"{LAYER}.{name}.weight"].T + weights[f"{LAYER}.{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + EPSILON)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    ids = [0, *map(WORDS.index, text.split()), 2]
    x = (
        weights["embeddings.word_embeddings.weight"][ids]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    x = norm("embeddings", x + weights["embeddings.position_embeddings.weight"][first_position:][: len(ids)])
    q, k, v = (np.hsplit(dense(name, x), HEADS) for name in DENSE[:3])
    heads = [softmax(q[h] @ k[h].T / (WIDTH / HEADS) ** 0.5, axis=1) @ v[h] for h in range(HEADS)]
    x = norm(f"{LAYER}.attention.output", x + dense("attention.output.dense", np.hstack(heads)))
    inner = dense("intermediate.dense", x)
    return norm(f"{LAYER}.output", x + dense("output.dense", inner * (1 + erf(inner / 2**0.5)) / 2))
