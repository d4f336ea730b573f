"""A site's own language model as a second opinion: agreeing to it, calling it, and saying how it goes."""
