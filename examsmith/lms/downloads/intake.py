"""Takes downloads into an exam's record."""

from examsmith.grading.clerk import Clerk
from examsmith.lms.downloads.people import identity, usable_ids
from examsmith.lms.downloads.reading import Downloads, read_sitting


def take_downloads(clerk: Clerk, downloads: Downloads, why: str, add: bool) -> None:
    """They take the place of all earlier answers or, with `add`, of those of the students in them."""
    record = clerk.record
    here = {identity(one.lms, usable_ids(row)) for some in downloads.values() for one in some for row in one.attempts}
    earlier = {student: one for student, one in record.sitters.items() if add or identity(one.lms, one.ids) in here}
    sitting = read_sitting(clerk.printed, earlier, downloads)
    sitters, scripts = sitting.sitters, sitting.scripts
    if add:
        sat_before = record.scripts.keys() - scripts.keys()
        sitters = record.sitters | {student: one for student, one in sitters.items() if student not in sat_before}
        scripts = record.scripts | scripts
    record.variants |= sitting.variants
    clerk.take_scripts(scripts, why, add=False)
    clerk.take_sitters(sitters, why)
    with_marks = {ruling.source for marks in record.marks.values() for ruling in marks.values()}
    kept = [one for one in record.strays if one.source not in downloads and (add or one.source in with_marks)]
    record.strays = kept + sitting.strays
