"""The key of each answer type: all that a grader needs to judge any reply."""
