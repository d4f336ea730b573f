// One question on the answering page.

export class AnswerBox {
  constructor(section, control, localDrafts, wordPattern) {
    Object.assign(this, { section, control, localDrafts, wordPattern });
    this.question = section.dataset.question;
    this.conflict = section.querySelector("[data-conflict]");
    this.error = section.querySelector("[data-error]");
    this.keep = section.querySelector("[name^=keep]");
    this.base = section.querySelector("[name^=base]").value;
    // The text that the server is known to hold, or null while that is in doubt.
    this.saved = "unsaved" in section.dataset ? null : this.control.loadedText;
  }

  get text() {
    return this.control.text;
  }

  get isUnsaved() {
    return this.text !== this.saved;
  }

  get needsAttention() {
    return !this.conflict.hidden || !this.error.hidden;
  }

  /** Takes up the newest text that an earlier page left unsent. Returns whether any must wait for the next visit. */
  restore(entries) {
    let mustWait = false;
    for (const entry of entries.filter(({ question }) => question === this.question)) {
      if (![this.control.loadedText, this.text.trimEnd()].includes(entry.text.trimEnd())) {
        if (this.isUnsaved || this.text !== this.control.loadedText) {
          mustWait = true; // the box holds newer text
          continue;
        }
        this.control.text = entry.text;
        if (entry.page !== this.section.dataset.writtenBy) this.base = entry.base;
      }
      this.localDrafts.remove(entry);
    }
    this.changed();
    return mustWait;
  }

  changed() {
    if (this.isUnsaved) this.localDrafts.put(this.question, this.text, this.base);
    else this.localDrafts.remove(this);
    const limit = this.section.querySelector("[data-word-limit]");
    if (!limit) return;
    const count = this.text.match(this.wordPattern)?.length ?? 0;
    limit.querySelector("[data-words]").textContent = `${count} / `;
    limit.classList.toggle("over", count > limit.dataset.wordLimit);
  }

  dispatch() {
    this.saved = null;
    return { question: this.question, text: this.text, base: this.base };
  }

  acknowledge(text, { saved, conflicts, errors }) {
    const newer = conflicts[this.question];
    this.conflict.hidden = !newer;
    this.error.hidden = !errors[this.question];
    this.error.textContent = errors[this.question] ?? "";
    if (newer) {
      this.conflict.dataset.conflict = newer.text;
      this.conflict.querySelector("blockquote").replaceChildren(...this.control.quote(newer.text));
      this.keep.value = newer.version;
    } else if (this.question in saved) {
      [this.saved, this.base] = [text, saved[this.question]];
    } else if (this.error.hidden) {
      this.saved = text; // kept as late text, or the question is gone
    }
    this.changed();
  }

  choose(button) {
    if (button !== this.keep) this.control.text = this.conflict.dataset.conflict;
    this.base = this.keep.value;
    this.conflict.hidden = true;
    this.control.focus();
    this.changed();
  }
}
