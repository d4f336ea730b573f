// The countdown to the end of the phase that the server last named: the due time, or the cut-off.

const SHOWN_FROM = 3 * 3600; // seconds left
const URGENT_FROM = 300;

const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

export class Clock {
  constructor(element) {
    this.element = element;
  }

  set({ phase, seconds_left: secondsLeft }) {
    this.phase = phase;
    this.endsAt = secondsLeft === null ? Infinity : Date.now() + secondsLeft * 1000;
    for (const label of this.element.querySelectorAll("[data-phase]")) {
      label.hidden = !label.dataset.phase.split(" ").includes(phase);
    }
    this.show();
  }

  show() {
    const left = Math.max(0, Math.ceil((this.endsAt - Date.now()) / 1000));
    this.element.hidden = left > SHOWN_FROM && this.phase !== "late";
    if (this.element.hidden) return;
    const hours = left < 3600 ? "" : `${Math.floor(left / 3600)}:`;
    this.element.querySelector("strong").textContent = `${hours}${twoDigits((left / 60) % 60)}:${twoDigits(left % 60)}`;
    this.element.classList.toggle("over", left < URGENT_FROM);
  }
}
