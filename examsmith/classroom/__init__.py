"""What the web app does with a class, apart from any page: accounts, enrolment, exams, sittings and marks.

The functions take a database session. Most commit their own changes, and those that do not say so.
"""
