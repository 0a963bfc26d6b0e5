"""sources.json: the blueprint, banks and rosters that an exam folder was made from.

With it, later commands can warn the teacher when one of those files has changed and the exam has not caught up.
"""

import json
import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from examsmith.banks.reading import is_yaml, logic_entries
from examsmith.exams.blueprint import Slot
from examsmith.exams.correcting import asks_an_item, own_banks
from examsmith.exams.exam import Paper
from examsmith.files.disk import ReadablePath, errors_naming, read_bytes, write_together
from generator.errors import InputError
from generator.text import Text

SOURCES_FILE = "sources.json"
_MAX_MEGABYTES = 20


class FirstSitting(BaseModel):
    """The exam that a make-up was made from, and how its students were chosen."""

    folder: str
    paper: str
    """A digest of paper B as it was then."""
    by_roster: bool = False
    below: str | None = None


class Sources(BaseModel):
    """What sources.json holds. Each path starts from the exam folder, so that a course's folder can be moved whole."""

    blueprint: str | None = None
    banks: str | None = None
    """The folder from which the blueprint's banks are found."""
    entries: dict[str, dict[str, str]] = Field(default_factory=dict)
    """By question, a digest of each entry of the teacher's logic banks that it could be drawn from."""
    rosters: list[str] = Field(default_factory=list)
    """Every roster that was used, with the latest last."""
    first: FirstSitting | None = None
    makeups: list[str] = Field(default_factory=list)
    """The folders of the make-ups that were made from this exam."""

    def add_roster(self, roster: Path | None, folder: Path) -> None:
        if roster:
            path = path_from(folder, roster)
            self.rosters = [other for other in self.rosters if other != path] + [path]

    def set_blueprint(self, blueprint: Path, folder: Path) -> None:
        self.blueprint, self.banks = path_from(folder, blueprint), path_from(folder, blueprint.parent)

    def as_seen_from(self, old: Path, new: Path) -> "Sources":
        """Return the same blueprint, banks and rosters, as they are found from another exam folder."""
        return Sources(
            blueprint=self.blueprint and path_from(new, old / self.blueprint),
            banks=self.banks and path_from(new, old / self.banks),
            entries=self.entries,
            rosters=[path_from(new, old / roster) for roster in self.rosters],
        )

    def write(self, folder: Path) -> None:
        write_together({folder / SOURCES_FILE: json.dumps(self.model_dump(), indent=2).encode()})


def path_from(folder: Path, path: Path) -> str:
    """Return the way from a folder to a file, with forward slashes."""
    target, start = path.resolve(), folder.resolve()
    # No relative path leads from one of Windows's drives to another.
    if target.anchor != start.anchor:
        return target.as_posix()
    return Path(os.path.relpath(target, start)).as_posix()


def read_sources(folder: Path) -> Sources:
    """Read a folder's sources.json. A folder that has none gives an empty `Sources`."""
    path = folder / SOURCES_FILE
    if not path.exists():
        return Sources()
    with errors_naming(path):
        try:
            return Sources.model_validate_json(read_bytes(path, _MAX_MEGABYTES))
        except ValidationError:
            raise InputError(
                Text(
                    "it is damaged; delete it, and run generate BLUEPRINT --update to write it again",
                    "文件已损坏；请删除它，再运行“examsmith generate 组卷方案 --update”重新生成",
                )
            ) from None


def _digest(data: object) -> str:
    return sha256(json.dumps(data, default=str).encode()).hexdigest()[:12]


def paper_digest(paper: Paper) -> str:
    names = ("question", "kind", "given", "parts", "wording")
    return _digest([[problem[name] for name in names if name in problem] for problem in paper.problems])


def bank_paths(slot: Slot, folder: ReadablePath) -> list[ReadablePath]:
    """Return the teacher's own bank files that a question names, as they are found from this folder."""
    return [folder / name.replace("\\", "/") for name in own_banks(slot.question)]


def entry_digests(slots: Iterable[Slot], folder: ReadablePath) -> dict[str, dict[str, str]]:
    """Digest the teacher's own patterns, themes and stories, for each question that is drawn from some."""
    digests: dict[str, dict[str, str]] = {}
    for slot in slots:
        if asks_an_item(slot.question.kind):
            continue
        for path in filter(is_yaml, bank_paths(slot, folder)):
            digests.setdefault(slot.id, {}).update({name: _digest(data) for name, data in logic_entries(path).items()})
    return digests
