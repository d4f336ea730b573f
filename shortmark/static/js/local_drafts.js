// Text that the server has not acknowledged, kept in the browser. courses/answering/pads.py gives the design.
import { fetchPad } from "./requests.js";

const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));
const xor = (bytes, pad, offset) => bytes.map((byte, at) => byte ^ pad[(offset + at) % pad.length]);

/** Keeps one user's entries for one assignment, each hidden by the pad of the page that wrote it. */
export class LocalDrafts {
  #stored = new Map(); // this page's entries, by question
  #notKept = new Set(); // questions whose latest text did not fit the pad or the storage

  /** A page that only reads needs no `pad`. */
  constructor({ storageName, pageId, padAddress, pad = "" }) {
    this.prefix = `shortmark:unsent:${storageName}:`;
    this.page = pageId;
    this.padAddress = padAddress;
    this.pad = fromBase64(pad);
  }

  get keepsEverything() {
    return this.#notKept.size === 0;
  }

  /** What the user's other pages left behind, newest first, or null if the server did not give their pads. */
  async leftBehind() {
    const pads = new Map();
    for (const page of new Set(this.#places().map((place) => place.page))) {
      const pad = await fetchPad(this.padAddress, page);
      if (!pad) return null;
      pads.set(page, fromBase64(pad));
    }
    return this.#places()
      .flatMap((place) => this.#read(place, pads.get(place.page)))
      .sort((one, other) => other.at - one.at);
  }

  put(question, text, base) {
    // Earlier text is better than none, unless the server has saved something newer since.
    if (this.#stored.get(question)?.base !== base) this.remove({ question });
    const bytes = new TextEncoder().encode(JSON.stringify({ text, base, at: Date.now() }));
    const entries = new Map(this.#stored).set(question, { base, bytes });
    if (this.#write(entries)) {
      this.#stored = entries;
      this.#notKept.delete(question);
    } else {
      this.#notKept.add(question);
    }
  }

  remove({ question, page = this.page }) {
    if (page === this.page) {
      this.#stored.delete(question);
      this.#notKept.delete(question);
    }
    try {
      localStorage.removeItem(this.#name(question, page));
    } catch {
      // Storage is blocked, so it holds nothing.
    }
  }

  #name(question, page) {
    return `${this.prefix}${question}:${page}`;
  }

  #places() {
    try {
      return Object.keys(localStorage)
        .filter((name) => name.startsWith(this.prefix))
        .map((name) => name.slice(this.prefix.length).split(":"))
        .map(([question, page]) => ({ question, page }))
        .filter(({ page }) => page !== this.page);
    } catch {
      return []; // storage is blocked
    }
  }

  /** Writes them all, end to end, so that no two share a byte of the pad. Returns whether it could. */
  #write(entries) {
    const size = [...entries.values()].reduce((sum, { bytes }) => sum + bytes.length, 0);
    if (size > this.pad.length) return false;
    let [offset] = crypto.getRandomValues(new Uint32Array(1));
    try {
      for (const [question, { bytes }] of entries) {
        localStorage.setItem(this.#name(question, this.page), `${offset}:${toBase64(xor(bytes, this.pad, offset))}`);
        offset += bytes.length;
      }
      return true;
    } catch {
      return false; // storage is blocked or full
    }
  }

  #read({ question, page }, pad) {
    try {
      const [offset, hidden] = localStorage.getItem(this.#name(question, page)).split(":");
      const json = new TextDecoder().decode(xor(fromBase64(hidden), pad, Number(offset)));
      return [{ ...JSON.parse(json), question, page }];
    } catch {
      return []; // written under an earlier secret key, or just now by another tab
    }
  }
}
