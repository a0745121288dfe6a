"""Holding memory's citations against the code and its history."""
