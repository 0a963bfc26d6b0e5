"""The key of each answer type: the right answer, with all that is needed to judge any other.

A solver hands these to `work.part`. How a student's reply to one is read and marked is in `graders/`.
"""
