// Keys for the review page. Each one presses or focuses an ordinary control, named by its data-key.

const SWITCHED_OFF = "shortmark.keys-off";
const controls = new Map([...document.querySelectorAll("[data-key]")].map((one) => [one.dataset.key, one]));
const points = document.querySelector("#mark [name=points]");
const toggle = document.querySelector("#use-keys");

function showKeys() {
  const isOn = !localStorage.getItem(SWITCHED_OFF);
  document.body.classList.toggle("has-keys", isOn);
  for (const [key, control] of controls) control.ariaKeyShortcuts = isOn ? key.toUpperCase() : null;
  if (toggle) toggle.checked = isOn;
}

function press(control) {
  if (control.matches("textarea, [data-focus]")) {
    control.focus();
    if (control.matches("textarea")) control.selectionStart = control.value.length;
  } else {
    if (control.type === "checkbox") control.focus(); // so that Enter then saves
    control.click();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
  const isLetterAfterPoints = event.target === points && /^[a-z]$/i.test(event.key);
  const isChord = event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && event.repeat && !event.target.matches("textarea")) {
    event.preventDefault(); // held down, it would confirm the marks of the pages that follow
  } else if (event.key === "Enter" && isChord) {
    event.preventDefault();
    document.querySelector("#save")?.click();
  } else if (event.key === "Escape" && isTyping) {
    event.target.blur();
  } else if ((isTyping && !isLetterAfterPoints) || isChord || event.altKey || event.repeat || localStorage.getItem(SWITCHED_OFF)) {
    return; // a key held down must not mark answers that no one has read
  } else if (points && /^[\d.,]$/.test(event.key)) {
    points.focus(); // the digit lands in the field
    points.select();
  } else if (controls.has(event.key.toLowerCase())) {
    event.preventDefault();
    press(controls.get(event.key.toLowerCase()));
  }
});

toggle?.addEventListener("change", () => {
  if (toggle.checked) localStorage.removeItem(SWITCHED_OFF);
  else localStorage.setItem(SWITCHED_OFF, "yes");
  showKeys();
});
document.querySelector("#keys")?.removeAttribute("hidden");
document.querySelector("#mark [aria-invalid]")?.focus();
showKeys();
