"""Copies a pile from an exam folder into the server's database, or the other way."""

from collections import defaultdict

from sqlalchemy import Table, insert, select

from examsmith.pile.pile import Pile
from examsmith.store.tables import Base, OriginalChunk, PileRow

_ROWS_AT_ONCE = 50
"""A row may hold the picture of a page."""


def _pile_tables() -> list[Table]:
    """List the tables of a pile, each after those that it refers to."""
    of_a_pile = {mapper.local_table for mapper in Base.registry.mappers if issubclass(mapper.class_, PileRow)}
    return [table for table in Base.metadata.sorted_tables if table in of_a_pile - {OriginalChunk.__table__}]


def copy_rows(source: Pile, target: Pile) -> None:
    """Add all of one pile's rows to another, under new ids. The original files are not among them."""
    new_ids: defaultdict[str, dict[int, int]] = defaultdict(dict, exams={source.exam_id: target.exam_id})
    with target.changing(counts=False):
        for table in _pile_tables():
            references = {key.parent.name: new_ids[key.column.table.name] for key in table.foreign_keys}
            rows = select(table).where(table.c.exam_id == source.exam_id).order_by(table.c.id)
            for some in source.db.execute(rows.execution_options(yield_per=_ROWS_AT_ONCE)).mappings().partitions():
                copies = [dict(row) for row in some]
                old_ids = [copy.pop("id") for copy in copies]
                for copy in copies:
                    copy.update({name: ids[copy[name]] for name, ids in references.items() if copy[name] is not None})
                added = target.db.scalars(insert(table).returning(table.c.id, sort_by_parameter_order=True), copies)
                new_ids[table.name].update(zip(old_ids, added, strict=True))
