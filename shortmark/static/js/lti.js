// The steps of a launch from an LMS. The launch's secret stays in this tab, which ties it to this browser.

const step = document.querySelector("[data-step]");
const { nonce, secret, next } = step.dataset;
const show = (id) => (document.getElementById(id).hidden = false);

const steps = {
  login() {
    if (window.top === window || "staysFramed" in step.dataset) {
      sessionStorage.setItem(`lti-${nonce}`, secret);
      location.replace(next);
      return;
    }
    show("new-window");
    // The LMS lets each launch through once.
    step.addEventListener("submit", () => {
      document.getElementById("new-window").hidden = true;
      show("opened");
    });
  },
  resume() {
    step.elements.launch.value = sessionStorage.getItem(`lti-${nonce}`) ?? "";
    step.submit();
  },
  send: () => step.submit(),
  close: () => (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*"),
};

try {
  steps[step.dataset.step]();
} catch (error) {
  if (!(error instanceof DOMException)) throw error;
  show("no-storage");
}
