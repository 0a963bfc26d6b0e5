// Keeps what is typed in a local copy until the server confirms it, and fetches what other devices have saved.
// An entry of the copy is an edit (see classroom/edits.py), or a clash: an edit that met another in the same cell.
import { localCopy } from "./local-copy.js";
import { post } from "./site.js";

const TIMEOUT_MILLISECONDS = 15000;
// A request is limited in bytes and in edits, and one that is to outlive its page to 64 kB.
const BATCH_BYTES = 50000;
const BATCH_EDITS = 100;

const newName = () => [...crypto.getRandomValues(new Uint32Array(3))].map((word) => word.toString(36)).join("");
const bytes = (value) => new Blob([JSON.stringify(value)]).size;

/** Returns the object that saves a paper's answers. `changed` is called whenever there may be something new to show. */
export function saver(paper, changed) {
  const settings = JSON.parse(paper.dataset.saving);
  const copy = localCopy(settings.name, settings.key);
  const writer = newName();
  let keystrokes = 0;
  let hasArrived = false;
  let queue = Promise.resolve();

  // The server counts characters, and `length` counts some twice. It is tried first only because it is quick.
  const isTooLong = (entry) => entry.text.length > settings.longest && [...entry.text].length > settings.longest;
  const ownId = (part) => `${writer} ${part}`;
  // Edits are sent in the order in which they began, even if the computer's clock is put back.
  const nextMoment = () => Math.max(Date.now(), ...copy.all().map((entry) => entry.begun + 1));

  /** Notes that typing has changed a part's answer from `before` to `text`. */
  function typed(part, before, text) {
    keystrokes += 1;
    let edit = copy.get(ownId(part));
    if (!edit) {
      // An answer that was too long for an earlier page to send is being shortened here.
      const unsent = copy.all().findLast((entry) => entry.part === part && entry.text === before && isTooLong(entry));
      edit = {
        id: ownId(part),
        writer,
        part,
        base: unsent ? unsent.base : before,
        first: keystrokes,
        begun: nextMoment(),
      };
      if (unsent) copy.remove(unsent.id);
    }
    copy.put({ ...edit, text, last: keystrokes });
    changed();
  }

  /** Takes the server's outcome of an edit: it leaves the copy once it is saved, and a clash takes its place. */
  function settle(edit, { result, saved, hers }) {
    if (result === "clash") {
      copy.put({
        id: `clash ${edit.writer} ${edit.first}`,
        isClash: true,
        part: edit.part,
        base: saved,
        text: hers,
        begun: edit.begun,
      });
    }
    // If the student has typed on, the edit is sent again, and the server takes only what is new in it.
    if (["saved", "clash"].includes(result) && copy.get(edit.id)?.last === edit.last) copy.remove(edit.id);
  }

  /** Posts to the server, and once more with a new CSRF token if the old one is refused. */
  async function postWithToken(data) {
    const options = () => ({
      keepalive: document.hidden && bytes(data) < BATCH_BYTES,
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
    });
    try {
      return await post(settings.url, data, options());
    } catch (error) {
      if (error.status !== 400) throw error;
      // Signing in again, in another tab, has spoilt this page's token.
      const reply = await fetch(settings.token_url, { headers: { Accept: "application/json" }, ...options() }).catch(
        () => null,
      );
      if (!reply?.ok) throw Object.assign(error, { status: reply?.status });
      document.querySelector("meta[name=csrf-token]").content = (await reply.json()).token;
      return post(settings.url, data, options());
    }
  }

  function inBatches(edits) {
    const all = [[]];
    for (const edit of edits) {
      const batch = all.at(-1);
      if (batch.length === BATCH_EDITS || (batch.length && bytes([...batch, edit]) > BATCH_BYTES)) all.push([edit]);
      else batch.push(edit);
    }
    return all;
  }

  /** Sends every edit that can be sent, and takes what the server then says of the sitting. */
  async function exchange(handIn) {
    const entries = copy.all();
    const waiting = inBatches(entries.filter((entry) => !entry.isClash && !isTooLong(entry)));
    for (const edits of waiting) {
      // The paper goes in only with the last of all that was typed.
      const isLastBatch = copy
        .all()
        .every((entry) => edits.some((edit) => edit.id === entry.id && edit.last === entry.last));
      const { outcomes, ...standing } = await postWithToken({
        edits,
        hand_in: handIn && isLastBatch,
        arrived: !hasArrived,
      });
      if (!outcomes) throw new Error("");
      hasArrived = true;
      edits.forEach((edit, at) => settle(edit, outcomes[at]));
      takeStanding(standing);
    }
  }

  function takeStanding(standing) {
    self.standing = standing;
    self.end = standing.seconds_left === null ? null : Date.now() + 1000 * standing.seconds_left;
  }

  async function trySync(handIn) {
    try {
      await exchange(handIn);
      self.failure = null;
    } catch (error) {
      self.failure = error;
    }
    changed();
  }

  const self = {
    /** What the server last said: the answers, the state, and the time. */
    standing: null,
    /** When the time ends, by this computer's clock. */
    end: null,
    /** Why the last request failed, if it did. */
    failure: null,
    typed,
    isTooLong,
    unsaved: copy.all,
    survivesReload: copy.survivesReload,
    /** Returns what each part should show: the saved answer, unless an edit is on its way. */
    texts() {
      const edits = copy.all().filter((entry) => !entry.isClash && !entry.isChoice);
      const ownLast = [
        ...edits.filter((edit) => edit.writer !== writer),
        ...edits.filter((edit) => edit.writer === writer),
      ];
      return { ...self.standing.answers, ...Object.fromEntries(ownLast.map((edit) => [edit.part, edit.text])) };
    },
    /** Sends all that waits. There is one request at a time. */
    sync: (handIn = false) => (queue = queue.then(() => trySync(handIn))),
    discard(entry) {
      copy.remove(entry.id);
      changed();
    },
    /**
     * Saves this device's side of a clash, as a new edit. The boxes may hold newer typing, so they show it only once it
     * is merged.
     */
    chooseOwnSide(clash) {
      const name = newName();
      copy.put({
        id: name,
        isChoice: true,
        writer: name,
        part: clash.part,
        base: clash.base,
        text: clash.text,
        first: 1,
        last: 1,
        begun: nextMoment(),
      });
      self.discard(clash);
      self.sync();
    },
  };
  takeStanding(JSON.parse(paper.dataset.standing));
  return self;
}
