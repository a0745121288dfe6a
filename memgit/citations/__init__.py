"""How memory cites code: by a path, or by a name that the code defines."""
