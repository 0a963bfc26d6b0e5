"""Where examsmith's own templates and problem banks are.

They are found by their place beside this package, and never imported: a user may well have a `templates` folder or a
`templates.py` of the same name beside a script, and Python would import that one.
"""

from pathlib import Path

INSTALLED_IN = Path(__file__).parents[1]
"""The folder that holds all of examsmith's packages: site-packages, or the repository in an editable install."""
TEMPLATES = INSTALLED_IN / "templates"
PROBLEM_BANKS = INSTALLED_IN / "problem_banks"
