"""Reads Moodle XML by Moodle's rules, and grades by the file. It shares no code with the export."""

import re
import unicodedata
from base64 import b64decode
from dataclasses import dataclass
from fractions import Fraction
from html.parser import HTMLParser
from xml.etree import ElementTree

OPENING = re.compile(r"\{(\d*):([A-Z_]+):")
TYPES = {"NUMERICAL", "SHORTANSWER", "MULTICHOICE", "MULTIRESPONSE", "MULTIRESPONSE_H"}
NUMBER = r"-?\d+(?:\.\d+)?"
EMOTICONS = (":-)", ":)", ";)", ";-)", ":(", "8-)", "(y)", "(n)", "(h)", "( )", "}-]")


class Page(HTMLParser):
    """What a browser makes of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.nodes, self.images, self.open = [], [], []
        self.feed(html)
        self.close()
        assert not self.open
        self.text = "".join(self.nodes)
        # MathJax looks within one text node at a time.
        self.math = [a or b for node in self.nodes for a, b in re.findall(r"\\\((.*?)\\\)|\\\[(.*?)\\\]", node, re.S)]

    def handle_starttag(self, tag, attributes):
        assert re.fullmatch("p|div|span|small|strong|em|code|br|img|table|t[rdh]|thead|tbody|[ou]l|li", tag)
        if tag == "img":
            self.images.append(dict(attributes))
        elif tag != "br":
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.nodes.append(data)


@dataclass
class Alternative:
    right: bool
    text: str
    feedback: str


@dataclass
class Blank:
    weight: int
    type: str
    alternatives: list

    @property
    def options(self):
        return [Page(one.text).text for one in self.alternatives]

    def matched(self, entry):
        """The first alternative that fits."""
        return next((one for one in self.alternatives if self._fits(one.text, entry)), None)

    def _fits(self, text, entry):
        if self.type == "NUMERICAL":
            (value, tolerance), typed = interval(text), re.match(NUMBER, entry.strip())
            return bool(typed) and abs(Fraction(typed[0]) - value) <= tolerance
        if self.type == "MULTICHOICE":
            return Page(text).text == entry
        pattern = ".*".join(re.escape(piece.replace("\\*", "*")) for piece in re.split(r"(?<!\\)\*+", text))
        return re.fullmatch(*(unicodedata.normalize("NFC", one) for one in (pattern, entry.strip())), re.I)

    def share(self, entry):
        if not self.type.startswith("MULTIRESPONSE"):
            return Fraction(bool((found := self.matched(entry)) and found.right))
        ticked = [one.right for one, option in zip(self.alternatives, self.options, strict=True) if option in entry]
        return max(Fraction(0), Fraction(2 * sum(ticked) - len(ticked), sum(one.right for one in self.alternatives)))


def interval(text):
    value, tolerance = re.fullmatch(rf"({NUMBER})(?::({NUMBER}))?", text).groups()
    return Fraction(value), Fraction(tolerance or 0)


def _up_to(text, at, stops, least, older):
    """Older versions also take & for an escape."""
    end = at + least
    while text[end] not in stops or text[at:end].endswith(("\\", "&", "&amp;") if older else "\\"):
        end += 1
    piece = text[at:end].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return piece.replace("\\}", "}").replace("\\#", "#").strip(), end


def extract(text, older=False):
    """The text with {#1}, {#2}, ... for its fields, and the fields."""
    assert not re.search(r"\{#\d+\}", text)
    blanks = []
    while found := OPENING.search(text):
        alternatives, at = [], found.end() - 1
        while text[at] != "}":
            prefix = re.compile("=|%0%").match(text, at + 1)
            assert prefix, "a separator has split an answer"
            answer, at = _up_to(text, prefix.end(), "~#}", 1, older)
            feedback, at = _up_to(text, at + 1, "~}", 0, older) if text[at] == "#" else ("", at)
            alternatives.append(Alternative(prefix[0] == "=", answer, feedback))
        blanks.append(Blank(int(found[1]), found[2], alternatives))
        text = f"{text[: found.start()]}{{#{len(blanks)}}}{text[at + 1 :]}"
    return text, blanks


def _check(blank):
    assert blank.type in TYPES
    assert blank.weight > 0
    assert any(one.right for one in blank.alternatives)
    assert all(one.text for one in blank.alternatives)
    assert len(blank.alternatives) > 1 or not blank.type.startswith("MULTI")
    if blank.type == "NUMERICAL":
        (key, reach), *others = (interval(one.text) for one in blank.alternatives)
        assert all(abs(value - key) > reach + tolerance for value, tolerance in others)


class Question:
    def __init__(self, element):
        self.element, self.type, self.name = element, element.get("type"), element.findtext("name/text")
        self.idnumber, self.files = element.findtext("idnumber"), {}
        source = element.findtext("questiontext/text")
        self.html, self.blanks = extract(source)
        assert extract(source, older=True) == (self.html, self.blanks)
        assert self.type == ("cloze" if self.blanks else "essay")
        self.page = self._shown("questiontext", self.html)
        self.solution = self._shown("generalfeedback", element.findtext("generalfeedback/text"))
        for blank in self.blanks:
            _check(blank)
        self.mark = sum(blank.weight for blank in self.blanks) or Fraction(element.findtext("defaultgrade"))
        assert 0 < self.mark < 100_000
        if self.type == "essay":
            assert element.findtext("responseformat") in ("plain", "monospaced")
            assert int(element.findtext("responsefieldlines")) in range(5, 41, 5)
            self.guide = self._shown("graderinfo", element.findtext("graderinfo/text"))
            self.template = element.findtext("responsetemplate/text")

    def _shown(self, tag, html):
        area, page = self.element.find(tag), Page(html)
        assert area.get("format") == "html"
        assert not [one for one in EMOTICONS if one in html]
        assert all((file.get("path"), file.get("encoding")) == ("/", "base64") for file in area.iter("file"))
        files = {file.get("name"): b64decode(file.text, validate=True) for file in area.iter("file")}
        assert {image["src"] for image in page.images} == {f"@@PLUGINFILE@@/{name}" for name in files}
        assert html.count("@@PLUGINFILE@@") == len(page.images)
        assert all(image["alt"] for image in page.images)
        for name in (name for name in files if name.endswith(".svg")):
            assert ElementTree.fromstring(files[name]).tag == "{http://www.w3.org/2000/svg}svg"
        self.files[tag] = files
        return page

    def grade(self, entries):
        """The share of the question's mark. Ticks are a list of options."""
        return sum(blank.weight * blank.share(one) for blank, one in zip(self.blanks, entries, strict=True)) / self.mark


def read(data):
    """Questions by the path of their category."""
    quiz, categories = ElementTree.fromstring(data), {}
    assert quiz.tag == "quiz"
    for element in quiz:
        if element.get("type") == "category":
            path = tuple(re.split("(?<!/)/(?!/)", element.findtext("category/text")))
            assert path[:2] == ("$course$", "top")
            assert all(0 < len(name) <= 255 and "<" not in name for name in path)
            questions = categories.setdefault(path[2:], [])
        else:
            question = Question(element)
            assert question.idnumber not in [other.idnumber for other in questions]
            questions.append(question)
    return categories
