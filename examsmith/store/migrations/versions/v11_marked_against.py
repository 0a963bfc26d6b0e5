"""What a scanned part was marked against."""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    op.add_column("written_parts", sa.Column("marked_against", sa.JSON(none_as_null=True), nullable=True))
