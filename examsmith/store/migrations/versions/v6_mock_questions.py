"""Which practice problem holds the answers to each question of a mock exam."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"

_COPYING_SECONDS = 600
_exams = sa.table("exams", *map(sa.column, ["id", "purpose"]))
_seats = sa.table("seats", *map(sa.column, ["id", "exam_id", "user_id", "paper", "submitted"]))
_papers = sa.table("papers", sa.column("exam_id"), sa.column("code"), sa.column("problems", sa.JSON()))
_steps = sa.table("steps", *map(sa.column, ["id", "user_id", "slug", "number", "at"]))
_exercises = sa.table("exercises", sa.column("slug", sa.Text()), sa.column("problem", sa.JSON()))


def _copies(connection: sa.Connection) -> list[dict[str, object]]:
    """Find the problems that were copied into practice as a mock was handed in, so that none counts twice."""
    handed_in = (
        sa.select(_seats, _papers.c.problems)
        .join(_exams, _exams.c.id == _seats.c.exam_id)
        .join(_papers, (_papers.c.exam_id == _seats.c.exam_id) & (_papers.c.code == _seats.c.paper))
        .where(_exams.c.purpose.in_(["mock", "sample"]), _seats.c.submitted.is_not(None))
        .order_by(_seats.c.submitted.desc())
    )
    first_steps = (
        sa.select(_exercises)
        .join(_steps, _steps.c.slug == _exercises.c.slug)
        .where(_steps.c.number == 0, _exercises.c.slug.contains(".mock."))
        .order_by(_steps.c.id)
    )
    found: dict[str, dict[str, object]] = {}
    for seat in connection.execute(handed_in).all():
        soon_after = _steps.c.at.between(seat.submitted, seat.submitted + _COPYING_SECONDS)
        copies = connection.execute(first_steps.where(_steps.c.user_id == seat.user_id, soon_after)).all()
        for problem in seat.problems:
            question = problem.pop("question")
            slug = next((copy.slug for copy in copies if copy.problem == problem and copy.slug not in found), None)
            if slug:
                found[slug] = {"seat_id": seat.id, "question": question, "slug": slug}
    return list(found.values())


def upgrade() -> None:
    table = op.create_table(
        "mock_questions",
        sa.Column("seat_id", sa.Integer(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["seat_id"], ["seats.id"], name=op.f("fk_mock_questions_seat_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["slug"], ["exercises.slug"], name=op.f("fk_mock_questions_slug")),
        sa.PrimaryKeyConstraint("seat_id", "question", name=op.f("pk_mock_questions")),
    )
    op.bulk_insert(table, _copies(op.get_bind()))
