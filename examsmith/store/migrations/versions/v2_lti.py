"""The LTI tool: platforms, their activities and links, and the outbox of scores."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def _belongs(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [owner], name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("seats", sa.Column("reported", sa.Integer(), nullable=True))
    op.create_table(
        "lti_platforms",
        sa.Column("id", sa.Integer(), nullable=False),
        *_texts("issuer", "client_id", "deployments", "login_url", "token_url", "keys_url", "audience"),
        sa.Column("shares_banks", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lti_platforms")),
        sa.UniqueConstraint("issuer", "client_id", name=op.f("uq_lti_platforms_issuer")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lti_tickets",
        *_texts("token"),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("token", name=op.f("pk_lti_tickets")),
    )
    op.create_index(op.f("ix_lti_tickets_expires"), "lti_tickets", ["expires"])
    op.create_table(
        "lti_activities",
        *_texts("key", "title", "blueprint"),
        sa.Column("platform_id", sa.Integer(), nullable=False),
        sa.Column("maximum", sa.Double(), nullable=False),
        sa.Column("terms", sa.JSON(), nullable=False),
        _belongs("lti_activities", "platform_id", "lti_platforms.id"),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_lti_activities")),
    )
    op.create_table(
        "lti_links",
        sa.Column("exam_id", sa.Integer(), nullable=False),
        sa.Column("platform_id", sa.Integer(), nullable=False),
        *_texts("activity_key", "context", "resource", "line_item", "members_url"),
        _belongs("lti_links", "exam_id", "exams.id"),
        _belongs("lti_links", "platform_id", "lti_platforms.id"),
        _belongs("lti_links", "activity_key", "lti_activities.key"),
        sa.PrimaryKeyConstraint("exam_id", name=op.f("pk_lti_links")),
        sa.UniqueConstraint("activity_key", "context", "resource", name=op.f("uq_lti_links_activity_key")),
    )
    op.create_table(
        "lti_scores",
        sa.Column("exam_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        *_texts("state", "cause"),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.Column("leased_until", sa.Double(), nullable=False),
        sa.Column("stamp", sa.Double(), nullable=False),
        sa.Column("given", sa.Double(), nullable=True),
        sa.Column("maximum", sa.Double(), nullable=True),
        sa.Column("taken", sa.Boolean(), nullable=False),
        _belongs("lti_scores", "exam_id", "lti_links.exam_id"),
        _belongs("lti_scores", "user_id", "users.id"),
        sa.PrimaryKeyConstraint("exam_id", "user_id", name=op.f("pk_lti_scores")),
    )
    op.create_index(op.f("ix_lti_scores_state"), "lti_scores", ["state"])
