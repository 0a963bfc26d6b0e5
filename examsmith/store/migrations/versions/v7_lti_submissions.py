"""Which attempt an LMS has recorded as a student's submission."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("lti_scores", sa.Column("submitted", sa.Double(), nullable=True))
