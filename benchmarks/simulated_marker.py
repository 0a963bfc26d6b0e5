"""A marker who knows what every student wrote, and drives the marking pages in a browser. See marking.py.

She takes the keys and the items from the page, as a person would, and never types a formula.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations

# The browser itself counts the keys and clicks that reach a page, and times each key to the frame after the one in
# which the next script's pictures are drawn.
WATCH = """
const note = (name, value) => localStorage.setItem(name, `${localStorage.getItem(name) ?? ""} ${value}`);
let lastInput = null;
for (const type of ["keydown", "mousedown"]) {
  addEventListener(type, (event) => { lastInput = event.timeStamp; note("inputs", 1); }, true);
}
new MutationObserver((changes) => {
  const { dataset } = changes.at(-1).target;
  if (!("ready" in dataset) || !dataset.parts || dataset.parts === window.lastParts) return;
  const [name, since] = window.lastParts ? ["waits", lastInput] : ["openings", 0];
  window.lastParts = dataset.parts;
  requestAnimationFrame(() => setTimeout(() => note(name, performance.now() - since)));
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
"""
_CELLS = """cells => cells.map(cell => ({
  id: Number(cell.dataset.box), open: cell.classList.contains("open"),
  field: cell.querySelector("input")?.value ?? null, toggle: cell.querySelector(".toggle")?.textContent,
  offered: [...cell.querySelectorAll(".offered button")].map(button => button.textContent)}))"""
_ITEMS = """items => items.map(item => ({
  name: item.dataset.item, key: item.querySelector("kbd").textContent.toLowerCase(),
  marks: item.querySelector("strong").textContent}))"""
_PLAIN_ITEMS = ("all-right", "nothing", "stage-", "makes-", "mostly-right", "half-right", "a-start")
_LOOK_AT_A_GRID = 0.6
_MOST_PRESSES_OF_A_TILE = 6


def _number(text):
    return Fraction(text.lstrip("+−✓✗ "))


def keys_for(items, marks, out_of, mistake):
    """Return the keys that give these marks: an item that fits, or some that add or deduct, or else the typed mark."""
    settling = [item for item in items if item["marks"][0] not in "+−" and _number(item["marks"]) == marks]
    named = [item for item in settling if item["name"] == mistake and marks < out_of]
    if fitting := named or [item for item in settling if item["name"].startswith(_PLAIN_ITEMS)]:
        return [fitting[0]["key"]]
    adding = [item for item in items if item["marks"].startswith("+")]
    for count in (1, 2):
        for chosen in combinations(adding, count):
            if sum(_number(item["marks"]) for item in chosen) == marks:
                return [*(item["key"] for item in chosen), "Enter"]
    for item in items:
        if item["marks"].startswith("−") and out_of - _number(item["marks"]) == marks:
            return [item["key"], "Enter"]
    return ["m", *f"{float(marks):g}", "Enter"]


class SimulatedMarker:
    """`boxes` has what is written in each box, by id. `parts` has each part's marks, its full marks and its mistake."""

    def __init__(self, tab, boxes, parts, pause):
        self.tab, self.boxes, self.parts, self.pause = tab, boxes, parts, pause
        self.shown = Counter()

    def noted(self, name):
        return [float(value) for value in (self.tab.evaluate(f"localStorage.getItem('{name}')") or "").split()]

    def follow(self, selector):
        with self.tab.expect_navigation():
            self.tab.click(selector)

    def _click(self, locator):
        """Click an element's middle. Playwright's own click first waits for it to stand still, which takes long."""
        box = locator.bounding_box()
        self.tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def _correct(self, cell):
        """Make one box of a contact sheet say what is written in it."""
        truth, place = self.boxes[cell["id"]], self.tab.locator(f"[data-box='{cell['id']}']")
        if cell["field"] is None:
            if cell["open"]:
                self._click(place.locator(".offered button").nth(0 if truth else -1))
            elif bool(truth) != (cell["toggle"] not in ("not ticked", "blank")):
                self._click(place.locator(".toggle"))
        elif cell["open"] or cell["field"] != truth:
            self.shown["boxes that had to be corrected or decided"] += 1
            if (truth or "blank") in cell["offered"]:
                self._click(place.locator(".offered button").nth(cell["offered"].index(truth or "blank")))
                return
            if not place.locator("input").evaluate("field => field === document.activeElement"):
                self._click(place.locator("img"))
            for key in truth or ["Delete"]:
                self.tab.keyboard.press(key)

    def confirm(self):
        """Go through the contact sheets, from the overview and back to it."""
        tab, is_idle = self.tab, "!document.querySelector('#sheet[aria-busy]')"
        self.follow("#confirm a")
        tab.wait_for_function(f"() => {is_idle}")
        while cells := tab.eval_on_selector_all(".cell", _CELLS):
            self.shown.update({"contact sheets": 1, "boxes on contact sheets": len(cells)})
            for cell in cells:
                self._correct(cell)
            # Enter first ends her typing in a box, if that is what she did last.
            for _ in range(3):
                tab.keyboard.press("Enter")
                tab.wait_for_function(f"() => {is_idle}")
                if not tab.locator(f"[data-box='{cells[0]['id']}']").count():
                    break
            else:
                raise RuntimeError(f"a contact sheet was not taken: {tab.inner_text('#message')}")
        self.follow("#finished a")

    def _toggle_tiles(self, part_ids):
        for part_id in part_ids:
            tile = self.tab.locator(f".tile[data-part='{part_id}'] .state")
            for _ in range(_MOST_PRESSES_OF_A_TILE):
                key, marks = tile.inner_text().split(maxsplit=1)
                if _number(marks) == self.parts[part_id][0]:
                    break
                self.tab.keyboard.press(key.lower())
        return ["Enter"]

    def _mark_question(self):
        tab, last = self.tab, None
        while True:
            is_new = """last => { const { dataset } = document.querySelector('#stage');
                return 'ready' in dataset && dataset.parts !== last && { ...dataset } }"""
            stage = tab.wait_for_function(is_new, arg=last).json_value()
            if stage["view"] == "done":
                return
            last, part_ids = stage["parts"], [int(number) for number in stage["parts"].split()]
            self.shown.update({f"screens of the sort '{stage['view']}'": 1, "parts marked": len(part_ids)})
            tab.wait_for_timeout(1000 * (max(self.pause, _LOOK_AT_A_GRID) if stage["view"] == "grid" else self.pause))
            if stage["view"] == "grid":
                keys = self._toggle_tiles(part_ids)
            else:
                keys = keys_for(tab.eval_on_selector_all("[data-item]", _ITEMS), *self.parts[part_ids[0]])
            for key in keys:
                tab.keyboard.press(key)

    def mark(self):
        """Mark every question that waits, from the overview and back to it."""
        self.follow("#mark a")
        while self.tab.locator("main a.primary").count():
            with self.tab.expect_navigation():
                self.tab.locator("main a.primary").first.click()
            self._mark_question()
        self.follow(".marking-head .tabs a >> nth=0")

    def download_gradebook(self, path):
        with self.tab.expect_download() as download:
            self.tab.click("[value='gradebook.csv']")
        download.value.save_as(path)
