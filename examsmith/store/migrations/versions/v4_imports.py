"""Uploaded answers and marks are kept as they came."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "imported_files",
        sa.Column("exam_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["exam_id"], ["exams.id"], name=op.f("fk_imported_files_exam_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("exam_id", "name", name=op.f("pk_imported_files")),
    )
