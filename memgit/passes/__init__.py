"""One folder a pass. Its `job` gathers what git knows; all else in the folder is pure."""
