// Shows a notice under each answer that cannot simply be saved: it came too late, is too long, or clashes with an
// edit from another device.
import { button, make } from "./elements.js";
import { t } from "./site.js";

const quoted = (text) => make("p", { class: "typed", tabindex: 0 }, text || t("(empty)", "（空）"));

function notice(saving, entry) {
  const { state, answers } = saving.standing;
  if (state !== "open") {
    const discard = () =>
      confirm(t("Discard this text for good?", "确定永久丢弃这段内容吗？")) && saving.discard(entry);
    return [
      make("p", {}, t("This was not saved in time, so it is not handed in:", "以下内容没有及时保存，因此未提交：")),
      quoted(entry.text),
      make("p", {}, t("What is handed in:", "已提交的是：")),
      quoted(answers[entry.part]),
      button(t("Discard it", "丢弃"), discard),
    ];
  }
  if (entry.isChoice) {
    return [
      make("p", {}, t("You chose this one, which is waiting to be saved:", "你选用的这个版本正在等待保存：")),
      quoted(entry.text),
    ];
  }
  if (entry.isClash) {
    return [
      make(
        "p",
        {},
        t(
          "Another device or tab had changed the same answer. This is saved:",
          "这处作答已在另一台设备或另一个标签页上改动。已保存的是：",
        ),
      ),
      quoted(entry.base),
      make("p", {}, t("Yours from here is not saved:", "你在这里输入的内容尚未保存：")),
      quoted(entry.text),
      make(
        "div",
        { class: "row" },
        button(t("Keep the saved one", "保留已保存的"), () => saving.discard(entry)),
        button(t("Use mine from here", "改用这里输入的"), () => saving.chooseOwnSide(entry)),
      ),
    ];
  }
  return [make("p", {}, t("This answer is too long to be saved. Shorten it.", "这处作答太长，无法保存，请删减。"))];
}

/**
 * Brings the notices up to date, and returns their entries. A notice that has not changed stays, so that a click on it
 * is not lost.
 */
export function showUnsaved(paper, saving) {
  const isOver = saving.standing.state !== "open";
  const stuck = saving
    .unsaved()
    .filter((entry) => isOver || entry.isClash || entry.isChoice || saving.isTooLong(entry));
  const old = new Map([...paper.querySelectorAll(".unsaved")].map((element) => [element.signature, element]));
  for (const entry of stuck) {
    const signature = JSON.stringify([
      entry.id,
      entry.base,
      entry.text,
      isOver && saving.standing.answers[entry.part],
      isOver,
    ]);
    if (old.delete(signature)) continue;
    const place =
      [...paper.querySelectorAll("[data-part]")].find((element) => element.dataset.part === entry.part) ??
      paper.lastElementChild;
    place.after(Object.assign(make("div", { class: "unsaved notice error" }, notice(saving, entry)), { signature }));
  }
  for (const element of old.values()) element.remove();
  return stuck;
}
