// A game tree whose branches are clicked to prune them. Where it is too wide, it lies on its side.
import { announce, filled, items, make, rove } from "./elements.js";
import { t } from "./site.js";

const NARROWEST = 30;
const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function tree({ nodes }, answer) {
  const named = new Map(nodes.map((node) => [node.name, node]));
  const order = [];
  const leaves = [];
  (function visit(node, depth, parent) {
    order.push(Object.assign(node, { depth, parent }));
    const children = node.children.map((name) => visit(named.get(name), depth + 1, node));
    node.leaves = children.length ? children.flatMap((child) => child.leaves) : [node.name];
    node.place = children.length ? (children[0].place + children.at(-1).place) / 2 : leaves.push(node.name) - 1;
    return node;
  })(nodes[0], 0);
  const depth = Math.max(...order.map((node) => node.depth));
  const wide = Math.max(26, ...order.map((node) => 8 + 8 * node.value.length));
  const pruned = new Set();
  const isPruned = (node) => node.leaves.every((leaf) => pruned.has(leaf));
  const canvas = make("div", { class: "tree scroll" });
  const summary = make("p", { class: "aside" });
  const element = make("div", {}, canvas, summary);
  const text = () => leaves.filter((leaf) => pruned.has(leaf)).join(", ");

  function paint() {
    for (const node of order.slice(1)) {
      node.branch?.setAttribute("aria-checked", isPruned(node));
      node.branch?.classList.toggle("cut", isPruned(node) && !(node.parent.parent && isPruned(node.parent)));
    }
    summary.textContent = pruned.size
      ? t(`Pruned leaves: ${text()}`, `被剪去的叶结点：${text()}`)
      : t("Click a branch to prune it, or use the arrow keys and Space.", "点击分支即可剪去，也可用方向键和空格键。");
  }

  function toggle(node) {
    if (answer.matches(":disabled")) return;
    const action = isPruned(node) ? "delete" : "add";
    for (const leaf of node.leaves) pruned[action](leaf);
    paint();
    announce(element);
  }

  function draw(room) {
    const upright = room / leaves.length >= Math.max(NARROWEST, wide + 4);
    const across = upright ? Math.min(64, room / leaves.length) : 36;
    const level = upright ? 72 : Math.max(56, Math.min(130, (room - 62 - wide / 2) / depth));
    const at = (node) => (upright ? [across * (node.place + 0.5), 20 + level * node.depth] : [20 + level * node.depth, across * (node.place + 0.5)]);
    const half = (node) => (upright || node.children.length ? 13 : wide / 2);
    const shape = (node) => {
      const [x, y] = at(node);
      const isLeaf = !node.children.length;
      const width = isLeaf ? wide : 26;
      const outline = { class: isLeaf ? "node leaf" : "node", x: x - width / 2, y: y - 13, width, height: 26, rx: isLeaf || node.maximises ? 2 : 13 };
      const name = isLeaf && svg("text", { class: "name", x: upright ? x : x + wide / 2 + 14, y: upright ? y + 25 : y }, node.name);
      return [svg("rect", outline), svg("text", { x, y }, node.value || node.name), name];
    };
    for (const node of order.slice(1)) {
      const [[x1, y1], [x2, y2]] = [[node.parent, 1], [node, -1]].map(([end, sign]) => at(end).map((value, axis) => value + (axis === Number(upright) ? sign * half(end) : 0)));
      const [x, y] = [x1 + (x2 - x1) * 0.62, y1 + (y2 - y1) * 0.62];
      const label = t(`Prune the branch from ${node.parent.name} to ${node.name}`, `剪去从 ${node.parent.name} 到 ${node.name} 的分支`);
      const keydown = (event) => event.key === " " && (event.preventDefault(), toggle(node));
      node.branch = svg("g", { role: "checkbox", "aria-label": label, "data-node": node.name, click: () => toggle(node), keydown },
        svg("line", { class: "reach", x1: x1 + (x2 - x1) * 0.3, y1: y1 + (y2 - y1) * 0.3, x2, y2 }), svg("line", { class: "edge", x1, y1, x2, y2 }),
        svg("path", { class: "scissors", d: `M${x - 6} ${y - 6}l12 12m0 -12l-12 12` }), shape(node));
    }
    const branches = order.slice(1).map((node) => node.branch);
    const [width, height] = upright ? [across * leaves.length, 56 + level * depth] : [50 + wide / 2 + level * depth, across * leaves.length];
    const picture = svg("svg", { width, height }, branches, svg("g", { "aria-hidden": "true" }, shape(order[0])));
    rove(picture, branches);
    canvas.replaceChildren(picture);
    paint();
  }

  let drawnFor;
  const fit = () => canvas.clientWidth && canvas.clientWidth !== drawnFor && draw((drawnFor = canvas.clientWidth) - 6);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(canvas);
  return {
    element,
    text,
    show(given) {
      if (!items(given).every((name) => named.has(name))) return false;
      pruned.clear();
      for (const leaf of items(given).flatMap((name) => named.get(name).leaves)) pruned.add(leaf);
      paint();
      queueMicrotask(fit);
      return true;
    },
  };
}
