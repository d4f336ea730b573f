"""Turn a BERT- or RoBERTa-family safetensors model into an int8 CTranslate2 one, without torch.

Run as a program (SOURCE TARGET MODEL REVISION), so that the memory it takes goes back when it ends.
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from safetensors.numpy import load_file, save

from grading.scoring.encoder.store import HEAD, MANIFEST, WEIGHTS
from grading.scoring.types import ScoringError

ROBERTA_FAMILY = {"roberta", "xlm-roberta", "camembert"}
ACTIVATIONS = {
    "gelu": common_spec.Activation.GELU,
    "gelu_new": common_spec.Activation.GELUTanh,
    "relu": common_spec.Activation.RELU,
}


def convert(source: Path, target: Path, model: str, revision: str) -> None:
    config = json.loads((source / "config.json").read_bytes())
    tensors = read_weights(source / WEIGHTS)
    if head := {name: value for name, value in tensors.items() if name.startswith("classifier.")}:
        (target / HEAD).write_bytes(save(head))
    spec = encoder_spec(config, tensors)
    del tensors  # so that each is freed as it is quantised
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")

    positions = config["max_position_embeddings"] - first_position(config)
    trained = optional_json(source / "sentence_bert_config.json").get("max_seq_length") or positions
    pooling = optional_json(source / "1_Pooling" / "config.json")
    with (source / WEIGHTS).open("rb") as weights:
        digest = hashlib.file_digest(weights, "sha256").hexdigest()
    manifest = {
        "name": f"{model}@{(revision or digest)[:12]}",
        "weights": digest,
        "window": min(trained, positions),
        "width": config["hidden_size"],
        "pooling": "first"
        if pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls"
        else "mean",
    }
    (target / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")


def optional_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def read_weights(path: Path) -> dict[str, np.ndarray]:
    """The tensors under the bare model's names, whichever head they were saved with."""

    def bare(key: str) -> str:
        key = key.removeprefix("bert.").removeprefix("roberta.")
        return key.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")

    return {bare(key): value.astype(np.float32, copy=False) for key, value in load_file(path).items()}


def first_position(config: dict[str, Any]) -> int:
    """RoBERTa counts positions from after its padding token."""
    return config.get("pad_token_id", 1) + 1 if config["model_type"] in ROBERTA_FAMILY else 0


def encoder_spec(config: dict[str, Any], weights: dict[str, np.ndarray]) -> Any:
    family = config.get("model_type")
    if family not in {"bert", *ROBERTA_FAMILY}:
        raise ScoringError(f"it is a {family} model, not one of the BERT or RoBERTa family")
    if config.get("position_embedding_type", "absolute") != "absolute":
        raise ScoringError("it uses relative positions")
    if config["hidden_act"] not in ACTIVATIONS:
        raise ScoringError(f"it uses the activation {config['hidden_act']}")

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=ACTIVATIONS[config["hidden_act"]],
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    positions = weights["embeddings.position_embeddings.weight"]
    encoder.position_encodings.encodings = positions[first_position(config) :]
    norm(encoder.layernorm_embedding, "embeddings")
    for index, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{index}"
        attention = layer.self_attention
        linear(attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{at}.attention.output.dense")
        norm(attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")

    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    # The model is given token ids, so its vocabulary only has to have the right size.
    spec.register_vocabulary([str(index) for index in range(spec.get_vocabulary_size())])
    spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4])
    except ScoringError as error:
        sys.exit(str(error))
