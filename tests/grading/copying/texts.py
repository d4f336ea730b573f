"""Invented answers to why a puddle dries up."""

ORDINARY = [
    "The water evaporates into the air.",
    "It turns into vapour because the sun is warm.",
    "The ground drinks it.",
    "Heat gives the molecules energy, so they leave the liquid.",
    "Wind carries the moisture away.",
    "I do not know.",
]
ORIGINAL = (
    "Restless molecules near the surface keep jostling until a lucky few gather enough speed to escape, "
    "and the dry breeze whisks them off before they can tumble back."
)
REWORDED = (
    "Restless particles near the surface keep jostling until a few gather enough speed to escape "
    "and then the dry breeze whisks them away before they can tumble back"
)
