"""The default method: a shipped prior, the course's strictness and a Gaussian process for each question.

For a whole course, `suggest(course, encoder)`. `Adaptive.of(course, encoder).suggest` reads it once and then
scores it under any marks. The application runs the same work in stages:

1. `read(question, texts, encoder, corpus)` gives each text's features, as bytes. Only this stage encodes.
   Read everything in `texts_to_read(question)`, which includes the references, in slices of any size.
   To encode the question and its references only once, keep `encode(keys_to_encode(question), encoder)`
   and pass it as `known`.
   Features hold until FEATURES_VERSION, the encoder's name, the language, or the question's text, references
   (with their order and credits) or `case_sensitive` changes. Marks and other answers play no part.
2. `refresh(question, features, others, prior)` gives the suggestions of one question and a `summary` of its
   marks, a short string. `features` maps each text to its own, and `others` are the summaries of the
   course's other questions. A summary depends on its own question alone, so refreshing the others when it
   changes ends there. The prior is `load_prior(encoder.folder)`, or with no encoder loaded,
   `load_prior(prepared_folder(name, cache_dir))`.
3. `explain(question, text, features)` gives the reference that is closest to one answer, and
   the most similar marked answers. It needs the features of that text and of the marked answers only.

A rubric also needs `read_sentences(texts, encoder, language)` for the texts in `sentences_to_read(question)`,
which `refresh` takes as `sentences`. They hold until SENTENCES_VERSION, the encoder or the language
changes, so a new or edited item is only one more text to read.

A language model's opinions come with the answers, and enter at `refresh`. They change no features.

Importing this package loads numpy, but no model.
"""

from grading.scoring.adaptive.course import Adaptive, read_course, read_course_sentences, suggest
from grading.scoring.adaptive.encoding import Encoding, encode, keys_to_encode
from grading.scoring.adaptive.explanation import Explanation, explain
from grading.scoring.adaptive.features import FEATURES_VERSION
from grading.scoring.adaptive.prior import Prior, load_prior
from grading.scoring.adaptive.reader import read, texts_to_read
from grading.scoring.adaptive.refreshing import Refreshed, refresh
from grading.scoring.adaptive.rubric_marks import sentences_to_read
from grading.scoring.ticks.sentences import SENTENCES_VERSION, read_sentences

__all__ = [
    "FEATURES_VERSION",
    "SENTENCES_VERSION",
    "Adaptive",
    "Encoding",
    "Explanation",
    "Prior",
    "Refreshed",
    "encode",
    "explain",
    "keys_to_encode",
    "load_prior",
    "read",
    "read_course",
    "read_course_sentences",
    "read_sentences",
    "refresh",
    "sentences_to_read",
    "suggest",
    "texts_to_read",
]
