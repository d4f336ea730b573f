// The controls of the answering page and its preview. Each kind has its answer as one text.

const PAUSE = 400; // from a keystroke to asking how the number is read
const PATIENCE = 10_000;

/** A box or a one-line field. */
class TextControl {
  constructor(element) {
    this.element = element;
  }

  get text() {
    return this.element.value;
  }

  set text(text) {
    this.element.value = text;
  }

  get loadedText() {
    return this.element.defaultValue;
  }

  set isLocked(isLocked) {
    this.element.readOnly = isLocked;
  }

  /** The nodes that show a text of this kind. */
  quote(text) {
    return [text];
  }

  focus() {
    this.element.focus();
  }
}

class NumberControl extends TextControl {
  #timer;

  constructor(element, reading) {
    super(element);
    this.reading = reading;
    element.addEventListener("input", () => this.#readSoon());
    addEventListener("online", () => this.#readSoon());
    if (this.text !== this.loadedText) this.#readSoon();
  }

  get text() {
    return super.text;
  }

  set text(text) {
    super.text = text;
    this.#readSoon();
  }

  /** Meanwhile it shows nothing, since an earlier text's reading would mislead. */
  #readSoon() {
    this.reading.textContent = "";
    clearTimeout(this.#timer);
    if (this.text.trim()) this.#timer = setTimeout(() => this.#read(this.text), PAUSE);
  }

  async #read(text) {
    const body = new URLSearchParams({ text });
    const options = { method: "POST", body, redirect: "error", signal: AbortSignal.timeout(PATIENCE) };
    try {
      const { reading } = await (await fetch(this.reading.dataset.reading, options)).json();
      if (text === this.text) this.reading.textContent = reading;
    } catch {
      // Saving the answer reports a lost connection.
    }
  }
}

/** Its text has a line for each chosen option: courses/answering/choices.py says why. */
class ChoiceControl {
  constructor(element) {
    this.element = element;
    this.inputs = [...element.querySelectorAll("[data-option]")];
    element.querySelector("[name^=clear]")?.addEventListener("click", (event) => {
      event.preventDefault();
      this.text = "";
      this.focus();
      element.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  get text() {
    return this.#textOf(this.inputs.filter((input) => input.checked));
  }

  set text(text) {
    const chosen = text.split("\n").map((line) => this.#inputOf(line));
    for (const input of this.inputs) input.checked = chosen.includes(input);
  }

  get loadedText() {
    return this.#textOf(this.inputs.filter((input) => input.defaultChecked));
  }

  set isLocked(isLocked) {
    this.element.disabled = isLocked;
  }

  quote(text) {
    return text.split("\n").map((line) => {
      const paragraph = document.createElement("p");
      paragraph.append(this.#inputOf(line)?.nextElementSibling.cloneNode(true) ?? line.replace(/^\[\w+\] /, ""));
      return paragraph;
    });
  }

  focus() {
    (this.inputs.find((input) => input.checked) ?? this.inputs[0]).focus();
  }

  #inputOf(line) {
    return this.inputs.find((input) => line === input.value || line.startsWith(`[${input.dataset.option}]`));
  }

  #textOf(inputs) {
    const lines = inputs.map((input) => input.value);
    return lines.sort().join("\n");
  }
}

function controlOf(section) {
  const element = section.querySelector("[data-control]");
  const reading = section.querySelector("[data-reading]");
  if (element.matches("fieldset")) return new ChoiceControl(element);
  return reading ? new NumberControl(element, reading) : new TextControl(element);
}

/** By the question's section. */
export const controls = new Map(
  [...document.querySelectorAll("[data-question]")].map((section) => [section, controlOf(section)]),
);
