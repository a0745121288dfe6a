"""The words that the judge knows, a module for each subject.

The lexicon is frozen, and a test holds it. A case that it misses takes understanding, so it is the
writer's: see that the brief shows it.
"""
