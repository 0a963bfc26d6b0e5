"""Scanned scripts on their way back to the students: marked in red, bound for the archive, and looked at again."""
