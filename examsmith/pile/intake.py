"""Takes scanned files into the pile, and reads their pages.

The originals are stored first, and each page is committed as soon as it is read. So a run that is killed loses
nothing, and the next one goes on with the next page.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple, TypeVar

from loky import cpu_count
from sqlalchemy import select
from threadpoolctl import threadpool_limits

from examsmith.files.disk import errors_naming
from examsmith.pile.examining import SeenPage, examine
from examsmith.pile.likeness import note_likeness
from examsmith.pile.originals import digest_of, keep_original, original_on_disk
from examsmith.pile.owners import Owners
from examsmith.pile.pile import Pile
from examsmith.pile.placing import settle_page, settle_student
from examsmith.pile.problems import MAY_HIDE_PENCIL, PAGE_OF, pages_in
from examsmith.pile.storing import store_page
from examsmith.running.notices import LONG_LIST, warn_of
from examsmith.running.progress import Progress, ignore_progress
from examsmith.scanning.files import count_pages, pictures_in
from examsmith.scanning.numbers import Readers
from examsmith.scanning.pictures import Picture
from examsmith.store.tables import Scan, ScanFile, ScannedPage
from generator.errors import InputError, raise_all
from generator.text import Text

_MOST_THREADS = 4

Tag = TypeVar("Tag")


class CheckedFile(NamedTuple):
    name: str
    path: Path
    pages: int
    digest: str


def check_files(files: Iterable[tuple[str, Path]]) -> list[CheckedFile]:
    """Check the files, each given with the name that people know it by. Refuse them all if any is faulty."""
    counted, faults = [], []
    for name, path in files:
        try:
            counted.append((name, path, count_pages(path)))
        except InputError as error:
            faults.append(error)
    raise_all(faults)
    return [CheckedFile(name, path, pages, digest_of(path)) for name, path, pages in counted]


def _is_known(pile: Pile, digest: str) -> bool:
    same = select(ScanFile.id).join(Scan).where(ScanFile.exam_id == pile.exam_id, ScanFile.digest == digest)
    return pile.db.scalar(same.where(~Scan.taken_back).limit(1)) is not None


def take_files(pile: Pile, files: Sequence[CheckedFile]) -> list[str]:
    """Keep the files, to be read. Return the names of those that the pile has already, which are passed over.

    They join a scan that was stopped, if there is one.
    """
    known = []
    for name, path, pages, digest in files:
        if _is_known(pile, digest):
            known.append(name)
            continue
        file = ScanFile(exam_id=pile.exam_id, name=name, digest=digest, pages=pages)
        with errors_naming(path):
            source = path.open("rb")
        with source:
            keep_original(pile, file, source)
        with pile.changing():
            if not _is_known(pile, digest):
                stopped = pile.db.scalar(pile.select(Scan).filter_by(is_read=False))
                file.scan = stopped or Scan(exam_id=pile.exam_id, key=token_hex(8))
                pile.db.add(file)
    return known


def _unread_files(pile: Pile) -> Sequence[ScanFile]:
    unread = pile.select(ScanFile).where(ScanFile.pages_read < ScanFile.pages)
    return pile.db.scalars(unread.order_by(ScanFile.id)).all()


def _unread_pictures(pile: Pile, file_ids: list[int]) -> Iterator[tuple[tuple[int, int], Picture | None]]:
    """Yield each page that is still to be read, with its file's id and its place in that file."""
    for file_id in file_ids:
        file = pile.get(ScanFile, file_id)
        places = range(file.pages_read + 1, file.pages + 1)
        with original_on_disk(pile, file) as path:
            pictures = pictures_in(path, places.start - 1)
            for place in places:
                yield (file_id, place), next(pictures, None)
            # Reading to the end closes the file, which Windows could not delete otherwise.
            next(pictures, None)


def _in_parallel(
    look: Callable[[Picture | None], SeenPage], pictures: Iterable[tuple[Tag, Picture | None]]
) -> Iterator[tuple[Tag, SeenPage]]:
    """Look at the pictures on several threads, with only a few in memory at once, and yield them in order."""
    threads = min(_MOST_THREADS, cpu_count())
    with ThreadPoolExecutor(threads) as pool:
        started: deque[tuple[Tag, Future[SeenPage]]] = deque()
        for tag, picture in pictures:
            started.append((tag, pool.submit(look, picture)))
            if len(started) > 2 * threads:
                first, seen = started.popleft()
                yield first, seen.result()
        for tag, seen in started:
            yield tag, seen.result()


def _add_page(pile: Pile, file: ScanFile, place: int, seen: SeenPage, owners: Owners) -> None:
    page = ScannedPage(exam_id=pile.exam_id, file_id=file.id, place=place, placed=time.time())
    if code := seen.code:
        page.paper, page.layout, page.number = code.paper, code.layout, code.page
        page.student, page.written_id = owners.certain(code), seen.written_id
        if page.student is None:
            page.suggested = owners.likely(code.paper, seen.written_id)
    store_page(pile, page, seen)
    if page.sort == "sheet" and page.student:
        note_likeness(pile, page)
    file.pages_read = place


def _settle_new_pages(pile: Pile) -> None:
    """Put the new pages in their scripts, and decide their boxes. Others may work between one script and the next."""
    new = select(ScannedPage.student).filter_by(exam_id=pile.exam_id, state="new").distinct()
    for student in pile.db.scalars(new).all():
        with pile.changing():
            if student is not None:
                settle_student(pile, student)
                continue
            for page in pile.db.scalars(pile.select(ScannedPage).filter_by(state="new", student=None)).all():
                settle_page(page)


def _read_files(pile: Pile, files: Sequence[ScanFile], readers: Readers, progress: Progress) -> None:
    total, done = sum(file.pages for file in files), sum(file.pages_read for file in files)
    look, owners = partial(examine, exam=pile.exam, layouts=pile.layouts, readers=readers), Owners(pile.exam)
    for (file_id, place), seen in _in_parallel(look, _unread_pictures(pile, [file.id for file in files])):
        with pile.changing():
            file = pile.get(ScanFile, file_id)
            # Another run may have read this page meanwhile.
            if file.pages_read < place:
                _add_page(pile, file, place, seen, owners)
        done += 1
        progress(done, total)


def _finish_scans(pile: Pile) -> None:
    """Note that the scans are read, unless another run has brought more files meanwhile."""
    with pile.changing(counts=False):
        if pages_in(pile, ["new"]) or _unread_files(pile):
            return
        suspects = pile.db.scalars(pile.select(ScannedPage).filter_by(state="used", cause=MAY_HIDE_PENCIL))
        warn_of(
            (PAGE_OF.format(page=page.number, student=page.student) for page in suspects if not page.file.scan.is_read),
            Text(
                "these show no writing, but a black-and-white scan can lose pencil; look at the paper, and if it is "
                "written on, scan it again in grey",
                "以下各页看不到字迹，但黑白扫描可能丢失铅笔字；请查看原卷，如有作答，请用灰度模式重新扫描",
            ),
            LONG_LIST,
        )
        for scan in pile.db.scalars(pile.select(Scan).filter_by(is_read=False)):
            scan.is_read = True


def read_pages(pile: Pile, make_readers: Callable[[], Readers], progress: Progress = ignore_progress) -> None:
    """Read every page that is still unread, whichever run took its file."""
    # Each page has a thread already. NumPy's own threads would only spin beside them.
    with threadpool_limits(1):
        if files := _unread_files(pile):
            _read_files(pile, files, make_readers(), progress)
        _settle_new_pages(pile)
    _finish_scans(pile)
