// Text that the server has not acknowledged, kept in the browser.
import { chacha20 } from "./chacha20.js";

/** Keeps one user's entries for one assignment, sealed with a key that only their own pages carry. */
export class LocalDrafts {
  constructor({ storageName, key, page }) {
    this.prefix = `shortmark:${storageName}:`;
    this.key = key.match(/../g).map((pair) => parseInt(pair, 16));
    this.page = page.split(/[.:]/)[1];
    this.works = true;
  }

  /** What any of the user's pages left behind, newest first. */
  entries() {
    const names = this.#attempt(() => Object.keys(localStorage)) ?? [];
    return names
      .filter((name) => name.startsWith(this.prefix))
      .flatMap((name) => this.#open(localStorage.getItem(name)))
      .sort((one, other) => other.at - one.at);
  }

  put(question, text, base) {
    const entry = { question, text, base, page: this.page, at: Date.now() };
    this.#attempt(() => localStorage.setItem(this.#name(entry), this.#seal(entry)));
  }

  remove({ question, page = this.page }) {
    this.#attempt(() => localStorage.removeItem(this.#name({ question, page })));
  }

  #name({ question, page }) {
    return `${this.prefix}${question}:${page}`;
  }

  #seal(entry) {
    const nonce = crypto.getRandomValues(new Uint8Array(12));
    const sealed = chacha20(this.key, nonce, new TextEncoder().encode(JSON.stringify(entry)));
    return btoa(Array.from([...nonce, ...sealed], (byte) => String.fromCharCode(byte)).join(""));
  }

  #open(stored) {
    try {
      const bytes = Uint8Array.from(atob(stored), (character) => character.charCodeAt(0));
      return [JSON.parse(new TextDecoder().decode(chacha20(this.key, bytes.slice(0, 12), bytes.slice(12))))];
    } catch {
      return []; // sealed under an earlier secret key
    }
  }

  #attempt(use) {
    try {
      return use();
    } catch {
      this.works = false; // storage is blocked or full
    }
  }
}
