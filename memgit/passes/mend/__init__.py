"""What may be wrong in memory, and takes a writer to settle."""
