// What a student's page sends to the server, and how often it asks for news.

const PATIENCE = 20_000;
const KEEPALIVE_LIMIT = 60_000; // browsers refuse more in a request that outlives its page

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

/** The pad of one of the user's earlier pages, or null if the server does not give it. */
export async function fetchPad(address, page) {
  try {
    const options = { redirect: "error", signal: AbortSignal.timeout(PATIENCE) };
    const response = await fetch(`${address}?${new URLSearchParams({ page })}`, options);
    return (await response.json()).pad ?? null;
  } catch {
    return null;
  }
}
