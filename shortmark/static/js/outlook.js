// In a large class, the sentence about what is left to read follows the page, so that the marker need not wait for it.
const outlook = document.getElementById("outlook");
// Without it the marker can still mark, so a lost connection or an ended session only leaves the line empty.
const reply = await fetch(outlook.dataset.url, { redirect: "error" }).catch(() => null);
if (reply?.ok) outlook.outerHTML = await reply.text();
