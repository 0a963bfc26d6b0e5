"""A database whose outbox did not know which submissions a platform had recorded."""

from sqlalchemy import select

from examsmith.store.tables import Score
from tests.examsmith.store.upgrading import upgraded

OLD = """
INSERT INTO users VALUES (1, 'lms', 'lms1-3', 'Lin', '', '');
INSERT INTO exams (id, purpose, title, created, blueprint, outline, record, version, assigned, for_all, released)
    VALUES (1, 'lms', '', 0, '', '{}', '{}', 0, true, false, true);
INSERT INTO lti_platforms VALUES (1, 'http://localhost', 'client', '', '', '', '', '', false);
INSERT INTO lti_activities VALUES ('key', 'Quiz', '', 1, 8, '{}');
INSERT INTO lti_links VALUES (1, 1, 'key', '1', '1', 'http://localhost/column', '');
INSERT INTO lti_scores VALUES (1, 1, 'waiting', 'HTTP 503', 2, 3, 40, 0, 30, 4, 8, false)
"""


def test_a_mark_that_was_waiting_still_waits_and_will_be_sent_as_a_submission(database):
    with upgraded(database, OLD) as db:
        score = db.scalars(select(Score)).one()
        assert (score.user.login, score.link.line_item) == ("lms1-3", "http://localhost/column")
        assert (score.state, score.cause, score.tries, score.given, score.maximum) == ("waiting", "HTTP 503", 3, 4, 8)
        assert score.submitted is None
