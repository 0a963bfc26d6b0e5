import pytest

from tests.web import chromium, new_school


@pytest.fixture
def school(tmp_path):
    with new_school(tmp_path / "school.db") as made:
        yield made


@pytest.fixture(scope="module")
def browser():
    """Mark a test that uses it with `needs("chromium")`."""
    with chromium() as one:
        yield one
