"""Faults for the commands' and the workers' tests."""

import os
import shutil

from grading.scoring.sts import corpus


def fail_on_poison(monkeypatch):
    """Every method but `svm` now raises on a text that says "poison", in whichever role."""
    from grading.scoring.adaptive import passage

    words, similarities = passage.words, corpus.Corpus.similarities

    def check(*texts):
        if any("poison" in text for text in texts):
            raise IndexError

    def faulty_words(text, language):
        check(text)
        return words(text, language)

    def faulty_similarities(self, answers, references):
        check(*answers, *references)
        return similarities(self, answers, references)

    monkeypatch.setattr(passage, "words", faulty_words)
    monkeypatch.setattr(corpus.Corpus, "similarities", faulty_similarities)


def truncate(path):
    """In a new file, so that a copy made of links leaves its original whole."""
    with path.open("rb") as file:
        start = file.read(min(path.stat().st_size // 2, 100_000))
    path.unlink()
    path.write_bytes(start)


def link_copy(source, target):
    shutil.copytree(source, target, copy_function=os.symlink, dirs_exist_ok=True)
