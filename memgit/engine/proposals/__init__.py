"""Changes that wait off to the side until someone accepts, edits or rejects them."""

from memgit.engine.proposals.shelf import Shelf

__all__ = ["Shelf"]
