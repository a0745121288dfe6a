"""From a store to a brief, and from a brief through a writer to a landed change."""
