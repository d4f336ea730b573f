"""The DEFT paper's Table 2, and the comparison of its Table 3 on beetle."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from django.conf import settings
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from benchmarks.report import dataset, publish
from courses.formats.answer_sheet import read_answer_sheet
from grading.management.sheets import course_of
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.methods import Scorer
from grading.scoring.metrics import exact_accuracy
from grading.scoring.protocols import FOLDS, baselines, marks_of, runs, stratified_folds
from grading.scoring.svm import Svm
from grading.scoring.types import SVM_KERNELS, CourseInput

PAPER_ENCODER = "sentence-transformers/stsb-xlm-r-multilingual"
UNTUNED_ENCODER = "FacebookAI/roberta-base"  # to English what the paper's CamemBERT is to French
SENTENCES = ("J'aime les chats.", "Je déteste les chats.", "J'adore les chats.")


class Pooled:
    """An encoder whose vector for a text is `pool` of what `read` gives for it."""

    def __init__(self, read: Callable[[str], Any], pool: Callable[[Any], np.ndarray]) -> None:
        self._read, self._pool = read, pool

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        vectors = np.array([self._pool(self._read(text)) for text in texts])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)


def reader(name: str, course: CourseInput) -> Callable[[str], Any]:
    """Reads each text once, however many kernels and poolings use it."""
    encoder = load_encoder(name, settings.MODELS_DIR)
    texts = list({each.text.strip() for q in course.questions for each in (*q.references, *q.answers)})
    known = dict(zip(texts, encoder.read(texts), strict=True))
    return cache(lambda text: known.get(text) or encoder.read([text])[0])


def table_2() -> None:
    rows = [["In the paper", "0.46", "0.96"]]
    for name in (PAPER_ENCODER, DEFAULT_ENCODER):
        first, *others = load_encoder(name, settings.MODELS_DIR).encode(SENTENCES)
        rows.append([f"`{name.partition('/')[2]}`", *(f"{first @ other:.3f}" for other in others)])
    publish("deft-table-2", [f"Cosine to “{SENTENCES[0]}”", *SENTENCES[1:]], rows)


def accuracy(course: CourseInput, scorer: Scorer) -> str:
    """The mean over the folds, and its standard error."""
    [run], marks = runs("10-fold", course, scorer), marks_of(course)
    folds = stratified_folds(marks)
    each = [exact_accuracy(run.credit[folds == fold], marks[folds == fold], 0.1) for fold in range(FOLDS)]
    return f"{np.mean(each):.3f} ± {np.std(each, ddof=1) / FOLDS**0.5:.3f}"


def table_3() -> None:
    course = course_of(read_answer_sheet(dataset("beetle.csv").read_bytes()))
    with safe_open(hf_hub_download(UNTUNED_ENCODER, "model.safetensors"), "numpy") as weights:
        static = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    untuned = reader(UNTUNED_ENCODER, course)
    encoders = [
        ("None", "", None),
        (
            "Static token vectors, averaged",
            "0.53",
            Pooled(untuned, lambda text: static[text.ids].sum(axis=0)),
        ),
        ("Untuned encoder, mean", "0.55", Pooled(untuned, lambda text: text.vector)),
        ("Untuned encoder, first token", "0.53", Pooled(untuned, lambda text: text.first)),
        (
            "Tuned: the paper's encoder",
            "0.67",
            Pooled(reader(PAPER_ENCODER, course), lambda text: text.vector),
        ),
        ("Tuned: the default encoder", "", Pooled(reader(DEFAULT_ENCODER, course), lambda text: text.vector)),
    ]
    rows = []
    for name, in_paper, encoder in encoders:
        svms = [Svm(course, encoder, method) for method in SVM_KERNELS]
        scorers = [*(svm.classify for svm in svms), svms[0].suggest]
        rows.append([name, in_paper, *(accuracy(course, scorer) for scorer in scorers)])
    rows.append(
        [
            "The question's commonest mark",
            "",
            accuracy(course, baselines(course)["commonest mark"]),
            "",
            "",
            "",
        ]
    )
    publish(
        "deft-table-3",
        ["Embedding", "Paper (its corpus)", "RBF", "Linear", "Cubic", "RBF and exact rules"],
        rows,
    )


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shortmark.settings")
    table_2()
    table_3()
