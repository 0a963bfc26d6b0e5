import pytest

from examsmith.classroom.accounts import solo_user
from examsmith.store.database import open_database, session


@pytest.fixture
def db(tmp_path):
    engine = open_database(str(tmp_path / "practice.db"))
    with session(engine) as opened:
        yield opened
    engine.dispose()


@pytest.fixture
def user(db):
    return solo_user(db)
