"""A writer's edits: read, verified against their sources, and filed."""
