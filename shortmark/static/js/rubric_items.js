// Shows an item's supporting sentence in the answer, and starts a new item from the selected words.

const answer = document.querySelector("#answer-text");
const adding = document.querySelector(".new-item");

/** The text node and the place in it, for a place in the answer's text. */
function pointAt(offset) {
  const nodes = document.createTreeWalker(answer, NodeFilter.SHOW_TEXT);
  let node = nodes.nextNode();
  for (; offset > node.length; node = nodes.nextNode()) offset -= node.length;
  return [node, offset];
}

function showSupport({ target }) {
  const sentence = target.closest(".item")?.querySelector("q")?.textContent;
  const start = sentence ? answer.textContent.indexOf(sentence) : -1;
  CSS.highlights.delete("support");
  if (start < 0) return;
  const range = new Range();
  range.setStart(...pointAt(start));
  range.setEnd(...pointAt(start + sentence.length));
  CSS.highlights.set("support", new Highlight(range));
}

/** Moves among the items, so that each one's sentence can be seen without changing its tick. */
function moveFocus(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const boxes = [...document.querySelectorAll(".ticking .item input")];
  const isInList = boxes.includes(event.target) || (event.target === document.body && !event.repeat);
  const box = by && isInList && boxes[boxes.indexOf(event.target) + by];
  if (!box) return;
  event.preventDefault();
  box.focus();
}

function selectedWords() {
  const selection = getSelection();
  const isInAnswer = answer.contains(selection.anchorNode) && answer.contains(selection.focusNode);
  return isInAnswer ? selection.toString().replace(/\s+/g, " ").trim() : "";
}

function offerNewItem() {
  const summary = adding.querySelector("summary");
  const label = summary.querySelector("span");
  const plainLabel = label.textContent;
  const text = adding.querySelector("textarea");
  const fields = adding.querySelector("fieldset");

  document.addEventListener("selectionchange", () => {
    label.textContent = selectedWords() ? summary.dataset.selected : plainLabel;
  });
  summary.addEventListener("mousedown", (event) => event.preventDefault()); // it would end the selection
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    const words = selectedWords();
    if (words) text.value = `${text.value} ${words}`.trim();
    adding.open = Boolean(words) || !adding.open;
    fields.disabled = !adding.open; // an item that was put away is not sent
    if (adding.open) text.focus();
  });
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    adding.querySelector("input").focus();
  });
}

if (adding) {
  offerNewItem();
  document.addEventListener("keydown", moveFocus);
  if (CSS.highlights) for (const name of ["mouseover", "focusin"]) document.querySelector("#mark").addEventListener(name, showSupport);
}
