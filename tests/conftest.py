"""Settings for the whole suite."""

import os

from hypothesis import settings

from examsmith.running.collector import collect_seldom
from tests.message_watch import messages_have_chinese  # noqa: F401 (every test uses this fixture)

# Hypothesis tries the same examples on every run, so that a failure can be repeated.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=300)
settings.load_profile("seeded")

# The tests expect English, whatever the developer has chosen.
os.environ.pop("EXAMSMITH_LANG", None)

# No test reaches the network for the second handwriting reader.
os.environ["EXAMSMITH_NO_DOWNLOAD"] = "1"

# The tests run the commands in this process, so it gets the collector's settings that the commands have.
collect_seldom()
