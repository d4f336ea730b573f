"""A language model's opinion of an answer, asked over the OpenAI chat-completions protocol."""
