"""What changed between two states of a store, entry by entry."""
