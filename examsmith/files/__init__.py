"""Reads users' text files within limits, and writes files whole."""
