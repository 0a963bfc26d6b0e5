"""Reads users' text files within limits, with errors that name the place, and writes our own files safely.

`disk` deals in bytes and text. `yaml_source` parses YAML, and knows each value's line. `problem_files` uses both to
read the problems that `examsmith solve` and `examsmith check` are given.
"""
