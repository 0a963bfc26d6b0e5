"""Reads the report of responses that a teacher downloads from an LMS, and writes the marks for its gradebook.

`formats` recognises a download, and `moodle` or `canvas` reads its rows as `attempts`. `reading` then makes one
script for each student: `students` says whose each row is, `variants` which problems it was given, `answers` what
was typed for each part, and `finished_attempts` which attempt counts. After grading, `gradebooks` writes the files
to import.
"""
