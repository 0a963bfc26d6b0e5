"""Settings for the whole suite."""

from hypothesis import settings

from examsmith.running.collector import collect_seldom

# Hypothesis tries the same examples on every run, so that a failure can be repeated.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=300)
settings.load_profile("seeded")

# The tests run the commands in this process, so it gets the collector's settings that the commands have.
collect_seldom()
