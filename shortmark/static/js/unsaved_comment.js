// Keeps the comment that is being typed, for this user and this tab, until its form is sent.

const PREFIX = "shortmark:comment:";
const form = document.querySelector("#mark");

function keepComment() {
  const box = form.elements.comment;
  const name = PREFIX + form.dataset.unsaved; // the user, then the answer
  const ownPrefix = name.replace(/\d+$/, "");
  for (const other of Object.keys(sessionStorage)) {
    if (other.startsWith(PREFIX) && !other.startsWith(ownPrefix)) sessionStorage.removeItem(other);
  }

  const wasRefused = Boolean(document.querySelector("#mark .errorlist, #page-out-of-date, #item-added"));
  const stored = wasRefused ? null : box.defaultValue;
  function keep() {
    if (box.value === stored) sessionStorage.removeItem(name);
    else sessionStorage.setItem(name, JSON.stringify({ text: box.value, over: stored }));
  }

  const unsaved = JSON.parse(sessionStorage.getItem(name));
  if (wasRefused) {
    if (box.value) keep();
  } else if (unsaved && unsaved.text !== stored) {
    // A comment that someone has saved since must not go unseen.
    box.value = stored && stored !== unsaved.over ? `${stored}\n${unsaved.text}` : unsaved.text;
    document.querySelector("#comment-restored").hidden = false;
  }
  box.addEventListener("input", keep);
  form.addEventListener("submit", () => sessionStorage.removeItem(name));
}

if (form) keepComment();
document.querySelector("#sign-out")?.addEventListener("submit", () => {
  for (const name of Object.keys(sessionStorage)) if (name.startsWith(PREFIX)) sessionStorage.removeItem(name);
});
