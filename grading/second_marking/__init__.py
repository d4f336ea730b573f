"""A second person marks some answers blind, and the instructor decides where the two differ."""
