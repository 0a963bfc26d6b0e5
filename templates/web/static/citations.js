// Keeps a proof's citations right when its lines are moved or removed.
// Beside each clause the student writes a note, such as `1, 2 {x/a}`: the parents' numbers, and perhaps a unifier.
// A renumbering is a Map from an old number to the new one, or to REMOVED. Numbers that it lacks stay.

export const REMOVED = "?";
const NUMBER = /\d+|[０-９]+|[①-⑳]/g;
// The unifier begins at a brace, or at a word that holds / or =, as in `1, 2 x/a`.
const NUMBERS_THEN_UNIFIER = /^(.*?)(\{.*|[^\s,，{①-⑳]+[/=].*)?$/;
// The [1, 2] of `Q(a) [1, 2]`.
const BRACKETED_PARENTS = /(?<=\s)\[[\d\s,，?]+\]/;
// Such as `(3)`, `3)` or `3.`.
const LINE_NUMBER = /^\s*\(?(\d+)[).]/;
const valueOf = (digits) => Number(digits.normalize("NFKC"));

/** Splits a note into its numbers and its unifier, whose digits must not be taken for parents. */
function splitNote(note) {
  const [, numbers, unifier = ""] = note.match(NUMBERS_THEN_UNIFIER);
  return [numbers, unifier];
}

export const parentsIn = (note) => (splitNote(note)[0].match(NUMBER) ?? []).map(valueOf);
export const citesRemoved = (note) => splitNote(note)[0].includes(REMOVED);

/** Writes a note as it follows its clause in the answer's text: `   [1, 2] {x/a}`. */
export function noteAsText(note) {
  const [numbers, rest] = splitNote(note.trim());
  const parents = numbers.replace(NUMBER, (digits) => ` ${valueOf(digits)} `).match(/\d+|\?/g);
  const unifier = !rest || rest.startsWith("{") ? rest : `{${rest}}`;
  const pieces = [parents && `[${parents.join(", ")}]`, unifier].filter(Boolean);
  return pieces.length ? `   ${pieces.join(" ")}` : "";
}

export function renumberedNote(note, renumbering) {
  const [numbers, unifier] = splitNote(note);
  // Without a space, ①② could turn into 12.
  const spaced = numbers.replace(/([①-⑳])(?=[^\s,，])/g, "$1 ");
  const changed = spaced.replace(NUMBER, (digits) => renumbering.get(valueOf(digits)) ?? digits);
  return changed === spaced ? note : changed + unifier;
}

/** Renumbers a citation that was typed in the clause's own box. */
export const renumberedClause = (clause, renumbering) =>
  clause.replace(BRACKETED_PARENTS, (note) => renumberedNote(note, renumbering));

/** The clauses of a text, by number. A line that has no number follows the one before it. */
export function clausesByNumber(text) {
  const clauses = new Map();
  let last = 0;
  for (const line of text.split(/[\n;]/).filter((piece) => piece.trim())) {
    const [label = "", number = 0] = line.match(LINE_NUMBER) ?? [];
    last = Math.max(last + 1, Number(number));
    clauses.set(last, line.slice(label.length).trim());
  }
  return clauses;
}

/** Returns the renumbering that an edit made, for clauses that are typed as plain text. */
export function renumberingBetween(before, after) {
  const [old, now] = [clausesByNumber(before), clausesByNumber(after)];
  const renumbering = new Map();
  for (const [number, clause] of old) {
    if (now.get(number) === clause) continue;
    const moved = [...now.keys()].find((other) => now.get(other) === clause && old.get(other) !== clause);
    if (moved) renumbering.set(number, moved);
    else if (now.size < old.size) renumbering.set(number, REMOVED);
  }
  return renumbering;
}
