// The numbers by which a line of a proof names its parents.
// A renumbering is a Map from an old number to the new one, or to REMOVED. Numbers that it lacks stay.

export const REMOVED = "?";
const NUMBER = /\d+|[０-９]+|[①-⑳]/g;
const valueOf = (digits) => Number(digits.normalize("NFKC"));

/** A note's numbers, and its substitution. That may come with no braces, and its digits are no parents. */
function split(note) {
  const [, numbers, unifier = ""] = note.match(/^(.*?)(\{.*|[^\s,，{①-⑳]+[/=].*)?$/);
  return [numbers, unifier];
}

export const parentsIn = (note) => (split(note)[0].match(NUMBER) ?? []).map(valueOf);
export const citesRemoved = (note) => split(note)[0].includes(REMOVED);

/** As it follows the clause in the answer's text. */
export function written(note) {
  const [numbers, rest] = split(note.trim());
  const parents = numbers.replace(NUMBER, (digits) => ` ${valueOf(digits)} `).match(/\d+|\?/g);
  const unifier = !rest || rest.startsWith("{") ? rest : `{${rest}}`;
  const pieces = [parents && `[${parents.join(", ")}]`, unifier].filter(Boolean);
  return pieces.length ? `   ${pieces.join(" ")}` : "";
}

export function renumberedNote(note, renumbering) {
  const [numbers, unifier] = split(note);
  const spaced = numbers.replace(/([①-⑳])(?=[^\s,，])/g, "$1 ");
  const changed = spaced.replace(NUMBER, (digits) => renumbering.get(valueOf(digits)) ?? digits);
  return changed === spaced ? note : changed + unifier;
}

/** She may have cited in the clause's own box, as in `Q(a) [1, 2]`. */
export const renumberedClause = (clause, renumbering) =>
  clause.replace(/(?<=\s)\[[\d\s,，?]+\]/, (note) => renumberedNote(note, renumbering));

/** The clauses of a text, by number. A line that has no number follows the one before it. */
export function numbered(text) {
  const clauses = new Map();
  let last = 0;
  for (const line of text.split(/[\n;]/).filter((one) => one.trim())) {
    const [label = "", number = 0] = line.match(/^\s*\(?(\d+)[).]/) ?? [];
    last = Math.max(last + 1, Number(number));
    clauses.set(last, line.slice(label.length).trim());
  }
  return clauses;
}

/** What an edit did to the numbers of clauses that are typed as plain text. */
export function renumberingBetween(before, after) {
  const [old, now] = [numbered(before), numbered(after)];
  const renumbering = new Map();
  for (const [number, clause] of old) {
    if (now.get(number) === clause) continue;
    const moved = [...now.keys()].find((other) => now.get(other) === clause && old.get(other) !== clause);
    if (moved) renumbering.set(number, moved);
    else if (now.size < old.size) renumbering.set(number, REMOVED);
  }
  return renumbering;
}
