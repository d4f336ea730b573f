import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st


def test_meaning_is_close_across_wordings_and_languages(encoder):
    reference, *others = encoder.encode(
        [
            "The cat is asleep.",
            "A kitten is sleeping.",
            "Le chat dort.",
            "Kucing itu tidur.",
            "Prices rose in May.",
        ]
    )
    *alike, unrelated = np.array(others) @ reference
    assert min(alike) > 0.7 and unrelated < 0.2


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.text(max_size=30), min_size=2, max_size=8))
def test_a_unit_vector_is_the_same_in_any_batch(encoder, texts):
    together = encoder.encode(texts)
    np.testing.assert_array_equal(together[0], encoder.encode(texts[:1])[0])
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)


def test_the_end_of_a_long_text_counts(encoder):
    start = "The weather was mild and nothing much happened. " * 20
    plain, extended, ending = encoder.encode(
        [start, start + "Volcanoes erupt lava. " * 20, "Volcanoes erupt lava."]
    )
    assert extended @ ending > plain @ ending + 0.2


def test_no_texts_give_no_vectors(encoder):
    assert encoder.encode([]).shape == (0, encoder.width)
