// Keeps in the browser's storage the edits that the server does not have yet. All tabs of one sitting share it.
// It is encrypted, with a key that comes with the paper, because the next user of the computer can open its storage.
import { chacha20 } from "./chacha.js";

const NONCE_BYTES = 12;

export function localCopy(name, hexKey) {
  const key = Uint8Array.from(hexKey.match(/../g), (pair) => parseInt(pair, 16));
  const prefix = `examsmith ${name} `;
  // This page's own entries, which must outlast a storage that is full, forbidden or cleared.
  const own = new Map();
  const notStored = new Set();

  function encrypt(entry) {
    const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
    const bytes = chacha20(key, nonce, new TextEncoder().encode(JSON.stringify(entry)));
    return btoa([...nonce, ...bytes].map((byte) => String.fromCharCode(byte)).join(""));
  }

  function decrypt(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(chacha20(key, bytes.slice(0, NONCE_BYTES), bytes.slice(NONCE_BYTES))));
  }

  function nullIfItFails(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }

  const get = (id) => own.get(id) ?? nullIfItFails(() => decrypt(localStorage.getItem(prefix + id)));

  return {
    get,
    /** Returns the entries of all tabs, the oldest first. */
    all() {
      const stored = (nullIfItFails(() => Object.keys(localStorage)) ?? []).filter((name) => name.startsWith(prefix));
      const ids = new Set([...own.keys(), ...stored.map((name) => name.slice(prefix.length))]);
      return [...ids]
        .map(get)
        .filter(Boolean)
        .sort((a, b) => a.begun - b.begun);
    },
    put(entry) {
      own.set(entry.id, entry);
      try {
        localStorage.setItem(prefix + entry.id, encrypt(entry));
        notStored.delete(entry.id);
      } catch {
        notStored.add(entry.id);
      }
    },
    remove(id) {
      own.delete(id);
      notStored.delete(id);
      nullIfItFails(() => localStorage.removeItem(prefix + id));
    },
    survivesReload: () => notStored.size === 0,
  };
}
