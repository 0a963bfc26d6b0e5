"""Sitting in the browser: one rule for the time, edits from several devices, and papers made ahead."""

import time

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

_GRACE_SECONDS = 10


def _belongs(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [owner], name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")


def _seal_those_with_solutions() -> None:
    """Who has finished an exam that shows its solutions may have seen them."""
    finished = sa.text(
        "SELECT seats.id, started, submitted, seats.deadline, exams.deadline, minutes"
        " FROM seats JOIN exams ON exams.id = exam_id"
        " WHERE started IS NOT NULL AND ((released AND assigned) OR purpose IN ('mock', 'sample'))"
    )
    for seat_id, started, submitted, own, deadline, minutes in op.get_bind().execute(finished).all():
        usual = min(filter(None, [deadline, minutes and started + 60 * minutes]), default=None)
        due = max(filter(None, [usual, own]), default=None)
        if submitted or (due and due + _GRACE_SECONDS < time.time()):
            end = min(filter(None, [submitted, due]))
            op.execute(sa.text("UPDATE seats SET sealed = :end WHERE id = :id").bindparams(end=end, id=seat_id))


def upgrade() -> None:
    op.add_column("exams", sa.Column("withdrawn", sa.Double(), nullable=True))
    op.add_column("seats", sa.Column("reopened", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("seats", sa.Column("delivery", sa.Text(), nullable=True))
    op.add_column("seats", sa.Column("sealed", sa.Double(), nullable=True))
    op.add_column("seats", sa.Column("saw_shared_keys", sa.Boolean(), nullable=False, server_default=sa.false()))
    _seal_those_with_solutions()
    op.create_table(
        "last_edits",
        sa.Column("seat_id", sa.Integer(), nullable=False),
        sa.Column("writer", sa.Text(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        _belongs("last_edits", "seat_id", "seats.id"),
        sa.PrimaryKeyConstraint("seat_id", "writer", "part", name=op.f("pk_last_edits")),
    )
    op.create_table(
        "spare_papers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("exam_id", sa.Integer(), nullable=False),
        sa.Column("problems", sa.JSON(), nullable=False),
        sa.Column("imprints", sa.Text(), nullable=False),
        sa.Column("sources", sa.Text(), nullable=False),
        _belongs("spare_papers", "exam_id", "exams.id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_spare_papers")),
    )
    op.create_index(op.f("ix_spare_papers_exam_id"), "spare_papers", ["exam_id"])
    op.create_table(
        "typeset_questions",
        sa.Column("exam_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("shown", sa.JSON(), nullable=False),
        _belongs("typeset_questions", "exam_id", "exams.id"),
        sa.PrimaryKeyConstraint("exam_id", "digest", name=op.f("pk_typeset_questions")),
    )
