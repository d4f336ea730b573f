"""Which items of a rubric an answer probably earns. `grading.scoring.adaptive` is the way in."""
