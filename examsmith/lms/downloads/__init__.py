"""Reads what an LMS gives a teacher to download, and writes the gradebook that it imports."""
