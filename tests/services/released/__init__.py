"""Sites as earlier releases stored them. Each `format_N` runs under the code of its own release."""
