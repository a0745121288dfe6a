"""Changes that wait off to the side until someone accepts, edits or rejects them."""

from memgit.engine.proposals.offering import propose_pass
from memgit.engine.proposals.shelf import Shelf

__all__ = ["Shelf", "propose_pass"]
