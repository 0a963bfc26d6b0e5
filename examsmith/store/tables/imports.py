"""The files that are kept with one exam."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from examsmith.store.tables.base import Base


class ImportedFile(Base):
    """A file that was graded, under the name that the exam's record has for it.

    An exam that was uploaded as a folder also keeps its templates/... and its reference.docx here.
    """

    __tablename__ = "imported_files"

    exam_id: Mapped[int] = mapped_column(ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[bytes]
