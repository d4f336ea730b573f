"""All answers: a question’s answers on one page, to read and mark together."""
