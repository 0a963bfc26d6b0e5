"""The docs' links lead somewhere, and each Chinese page keeps in step with its English page."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
TRANSLATED = sorted(page.name for page in (DOCS / "zh").glob("*.md"))

CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
CODE_SPAN = re.compile(r"`([^`]+)`")


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return CODE_BLOCK.sub("", read(page))


def headings(page):
    """Return the hashes and the title of each heading."""
    return re.findall(r"^(#+) (.+)$", prose(page), re.MULTILINE)


def anchors(page):
    """Return the names that GitHub gives to a page's headings."""
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for _, title in headings(page)}


def relative_links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", CODE_SPAN.sub("", prose(page)))
    return [unquote(target) for target in targets if not re.match(r"[a-z]+:", target)]


def commands(page):
    """Return the commands that a page shows, without the `--lang zh` that only a Chinese reader has to type."""
    found = re.findall(r"^(?:\$ )?(examsmith [^#\n]+)", "\n".join(code(page)), re.MULTILINE)
    return {" ".join(command.replace(" --lang zh", "").split()) for command in found}


def code(page):
    """Return a page's code blocks, and then its code spans, each on one line."""
    spans = [" ".join(span.split()) for span in CODE_SPAN.findall(prose(page))]
    return CODE_BLOCK.findall(read(page)) + spans


def options(page):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", "\n".join(code(page)).replace(" --lang zh", "")))


def settings_and_files(page):
    """Return the code spans that name a setting or a file, such as `mark_step` and `print.pdf`."""
    return {span for span in code(page) if re.fullmatch(r"[a-z][a-z0-9_./-]*", span)}


def outline(page):
    """Return the levels of a page's headings, and how many table rows and list items it has."""
    rows_and_items = re.findall(r"^ *(?:\||- |\d+\. )", prose(page), re.MULTILINE)
    return [hashes for hashes, _ in headings(page)], len(rows_and_items)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_leads_to_a_file_and_its_heading(page):
    broken = []
    for link in relative_links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / (path or page.name)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize("name", TRANSLATED)
@pytest.mark.parametrize("feature", [commands, options, outline])
def test_a_chinese_page_matches_its_english_page(name, feature):
    assert feature(DOCS / "zh" / name) == feature(DOCS / name)


@pytest.mark.parametrize("name", TRANSLATED)
def test_a_chinese_page_names_every_setting_and_file_that_its_english_page_names(name):
    assert settings_and_files(DOCS / name) - settings_and_files(DOCS / "zh" / name) == set()


@pytest.mark.parametrize("name", TRANSLATED)
def test_a_reader_can_find_the_page_in_the_other_language(name):
    assert f"zh/{name}" in relative_links(DOCS / name)
    assert f"../{name}" in relative_links(DOCS / "zh" / name)
    assert f"docs/zh/{name}" in relative_links(ROOT / "README.zh.md")
