"""A removed student keeps her account, and one who was enrolled again gets back the seats that she lost."""

import re
from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_users = sa.table("users", *map(sa.column, ["id", "role", "login", "name", "group"]))
_seats = sa.table(
    "seats", *map(sa.column, ["id", "exam_id", "user_id", "attempt", "student", "name", "group", "paper"])
)


def _return_lost_seats(connection: sa.Connection) -> None:
    students = connection.execute(sa.select(_users).where(_users.c.role == "student").order_by(_users.c.id)).all()
    by_id = {user.login.casefold(): user for user in students} | {user.login: user for user in students}
    by_number = {user.id: user for user in students}
    attempts = Counter[tuple[int, int]]()
    for seat in connection.execute(sa.select(_seats).order_by(_seats.c.id)).all():
        user = by_number.get(seat.user_id)
        if seat.user_id is None and (seat.name or seat.student != seat.paper):
            login = re.sub(r"(#\d+)?(~\d+)*$", "", seat.student)
            user = by_id.get(login) or by_id.get(login.casefold())
        if user:
            attempts[seat.exam_id, user.id] += 1
            hers = {"user_id": user.id, "attempt": attempts[seat.exam_id, user.id]}
            corrected = {"name": user.name or seat.name, "group": user.group or seat.group}
            connection.execute(sa.update(_seats).where(_seats.c.id == seat.id).values(hers | corrected))


def upgrade() -> None:
    op.add_column("users", sa.Column("removed", sa.Double(), nullable=True))
    op.create_table(
        "latecomers",
        sa.Column("exam_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("enrolled", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["exam_id"], ["exams.id"], name=op.f("fk_latecomers_exam_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_latecomers_user_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("exam_id", "user_id", name=op.f("pk_latecomers")),
    )
    _return_lost_seats(op.get_bind())
