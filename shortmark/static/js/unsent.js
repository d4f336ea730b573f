// Text that the server has not acknowledged: how it is kept in the browser, and how it is sent.
import { chacha20 } from "./chacha20.js";

const PATIENCE = 20_000;
const KEEPALIVE_LIMIT = 60_000; // browsers refuse more in a request that outlives its page

/** Keeps one user's entries for one assignment, sealed with a key that only their own pages carry. */
export class Shelf {
  constructor({ shelf, key, page }) {
    this.prefix = `shortmark:${shelf}:`;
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

/** How long a page waits to ask the server for news. It varies, so that a class does not ask all at once. */
export function checkDelay(isNewsExpected) {
  return (isNewsExpected ? 10_000 : 30_000) * (0.75 + Math.random() / 2);
}

/** The server's reply, or `{failure}`: "offline", "signed-out" or "refused". */
export async function send({ save, page }, entries, fields = {}) {
  const body = new URLSearchParams({ page, ...fields });
  for (const { question, text, base } of entries) {
    body.set(`text-${question}`, text);
    body.set(`base-${question}`, base);
  }
  try {
    const response = await fetch(save, {
      method: "POST",
      body,
      redirect: "manual",
      keepalive: body.toString().length < KEEPALIVE_LIMIT,
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (response.type === "opaqueredirect") return { failure: "signed-out" };
    if ([400, 403, 404].includes(response.status)) return { failure: "refused" };
    return response.ok ? await response.json() : { failure: "offline" };
  } catch {
    return { failure: "offline" };
  }
}
