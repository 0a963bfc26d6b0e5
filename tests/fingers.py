"""Enters an answer through its control, as a student would: by pointer, or by keyboard alone."""

import re


class Fingers:
    def __init__(self, tab, name, keyboard=False):
        self.tab, self.keyboard = tab, keyboard
        self.answer = tab.locator(f'[data-answer][name="{name}"]')
        self.root = tab.locator(".control").filter(has=self.answer)

    def all(self, selector):
        return self.root.locator(selector).filter(visible=True)

    def reach(self, target):
        """By Tab, or by the arrow keys where they rove; it fails if the keys cannot get there."""
        way = """(target) => {
            const at = document.activeElement;
            const group = (one) => one.closest('svg, [role=toolbar], .chips:has([type=radio])');
            if (at === target) return null;
            if (group(target) && group(target) === group(at)) return 'ArrowRight';
            return at.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? 'Tab' : 'Shift+Tab';
        }"""
        handle = target.element_handle()
        for _ in range(120):
            if not (key := handle.evaluate(way)):
                return
            self.tab.keyboard.press(key)
        raise AssertionError(f"the keyboard does not reach {target}")

    def press(self, target):
        if not self.keyboard:
            target.click()
            return
        self.reach(target)
        self.tab.keyboard.press("Space")

    def write(self, field, text):
        if field.evaluate("(one) => one.tagName") == "SELECT":
            if not self.keyboard:
                field.select_option(text)
                return
            self.reach(field)
            index = field.evaluate("(one, text) => [...one.options].findIndex((o) => o.value === text)", text)
            for key in ["Home", *["ArrowDown"] * index]:
                self.tab.keyboard.press(key)
        elif self.keyboard:
            self.reach(field)
            self.tab.keyboard.press("Control+A")
            self.tab.keyboard.press("Delete")
            self.tab.keyboard.insert_text(text)
        else:
            field.fill(text)

    def write_all(self, selector, texts):
        for field, text in zip(self.all(selector).all(), texts, strict=True):
            if field.input_value() != text:
                self.write(field, text)

    def enter(self, text):
        widget = self.root.get_attribute("data-widget")
        if text in ("none", "无") and self.all(".or-none").count():
            self.press(self.all(".or-none > .chip input"))
            return
        getattr(self, {"number": "text", "clauses": "lines", "proof": "lines"}.get(widget, widget))(text)

    def text(self, text):
        """With the symbol bar for what a keyboard lacks."""
        self.write(self.all(".plain"), "")
        for piece in filter(None, re.split(r" ?([∀∃¬∧∨→↔]) ?", text)):
            if piece in "∀∃¬∧∨→↔":
                self.press(self.all(".symbols").get_by_role("button", name=piece, exact=True))
            else:
                self.tab.keyboard.insert_text(piece)

    def grid(self, text):
        rows = [row.split(", ") for row in text.strip("[]").split("], [")]
        for sizer, wanted in zip(self.all(".sizers .entry").all(), (len(rows), len(rows[0])), strict=False):
            while (now := int(sizer.locator("output").inner_text())) != wanted:
                self.press(sizer.locator("button").nth(int(now < wanted)))
        self.write_all(".cell", [cell for row in rows for cell in row])

    def resize(self, selector, count):
        while (now := self.all(selector).count()) != count:
            self.press(self.all(".add") if now < count else self.all("button.remove").last)

    def rows(self, text):
        if not self.all(".add").count():
            self.write_all(":is(input, select).cell", text.split("x"))
            return
        self.resize("button.remove", text.count("("))
        self.write_all(":is(input, select).cell", [one.strip() for one in re.findall(r"[^(),;→\s][^(),;→]*", text)])

    def lines(self, text):
        lines = [re.fullmatch(r"\(\d+\) (.*?)(?:   \[(.*?)\](.*))?", line).groups("") for line in text.splitlines()]
        self.resize(".line", len(lines))
        self.write_all(".clause", [clause for clause, _, _ in lines])
        if self.all(".parents").count():
            self.write_all(".parents", [parents + unifier for _, parents, unifier in lines])

    def choices(self, text):
        chips = {one.input_value(): one for one in self.all(".chips input").all()}
        wanted = text.split(", ") if set(text.split(", ")) <= chips.keys() else list(text)
        for name, chip in chips.items():
            if chip.is_checked() != (name in wanted) and (name in wanted or chip.get_attribute("type") == "checkbox"):
                self.press(chip)

    def sequence(self, text):
        while self.all(".chosen button").count():
            self.press(self.all(".chosen button").first)
        for name in text.split(", "):
            self.press(self.all(".chips").get_by_role("button", name=name, exact=True))

    def tree(self, text):
        for branch in self.all("[role=checkbox]:has(.leaf)").all():
            if branch.is_checked() != (branch.get_attribute("data-node") in text.split(", ")):
                self.press(branch if self.keyboard else branch.locator(".node"))

    def names(self):
        return self.all(".entry b").all_inner_texts()

    def selects(self, text):
        chosen = dict(re.findall(r"(\w+)(?:-|: )(\w)", text))
        self.write_all("select", [chosen.get(name, "") for name in self.names()])

    def labels(self, text):
        labels = {name: rest for name, *rest in re.findall(r"(\w+)([=≤≥])([^,]+)", text)}
        self.write_all(".entry :is(select, input)", [one for n in self.names() for one in labels.get(n, ["=", ""])])

    def blanks(self, text):
        numbered = dict(re.findall(r"(\(\d\)) ([^;]*)", text))
        self.write_all(".entry input", [numbered.get(n, "") for n in self.names()] if numbered else text.split("; "))
