import pytest

import examsmith
from tests.lms_downloads import SMALL, drawn, work


@pytest.fixture
def quiz(tmp_path):
    """Made with --versions, and the three questions of a student who is right."""
    (tmp_path / "b.yaml").write_text(SMALL)
    examsmith.generate(tmp_path / "b.yaml", tmp_path / "exam", versions=2, formats="md", solutions=False, seed=1)
    return tmp_path / "exam", [(one, work(one)) for one in drawn(tmp_path / "exam", "moodle", lambda papers: papers[1])]
