"""Text in, suggestions out. No Django; importing this package loads nothing heavy."""
