// Keys for marking one item across answers. The form works without them, and may arrive after the page.

const boxes = () => [...document.querySelectorAll("#verdicts [name=ticked]")];
const showKeys = () => document.querySelector("#table-keys")?.removeAttribute("hidden");
let isUnsaved = false;

document.addEventListener("keydown", (event) => {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // held down, it would save pages unread
  if (!by || !event.target.matches("body, [name=ticked]")) return;
  const box = boxes()[boxes().indexOf(event.target) + by];
  if (!box) return;
  event.preventDefault();
  box.focus({ preventScroll: true });
  box.closest("li").scrollIntoView({ block: "nearest" });
});

document.addEventListener("input", () => (isUnsaved = true));
document.addEventListener("submit", () => (isUnsaved = false));
document.addEventListener("htmx:afterSettle", showKeys);
window.addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
showKeys();
