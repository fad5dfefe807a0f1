// Some of Streamlit's habits, put right on every page. This runs again on each of them, and acts only the first time.
if (!document.documentElement.hasAttribute("data-framed")) {
  document.documentElement.toggleAttribute("data-framed");

  // Streamlit adds a history entry whenever the address changes, and ours changes with every edit.
  // Replacing the entry instead leaves the Back button to go to the previous page.
  history.pushState = (state, unused, url) => {
    const samePage = new URL(url ?? "", location.href).pathname === location.pathname;
    History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, unused, url);
  };

  // What was typed is sent when its box is left, and the click that left it would race it: a dialog would not open,
  // or a download would have the old numbers. So that click waits until the server has answered.
  const PATIENCE_MS = 4000;
  const OWN_INPUTS = "[data-testid=stNumberInput] input, [data-testid=stTextInput] input";
  let sent = "";
  let busyUntil = 0;
  let isReplaying = false;

  /** @param {Event} event */
  const watch = (event) => {
    const { target, type } = event;
    if (!(target instanceof HTMLInputElement && target.matches(OWN_INPUTS))) return;
    if (event instanceof KeyboardEvent && !["Enter", "ArrowUp", "ArrowDown"].includes(event.key)) return;
    if (type === "focusout" && target.value !== sent) busyUntil = performance.now() + PATIENCE_MS / 4;
    sent = target.value;
  };
  for (const type of ["focusin", "focusout", "keyup"]) addEventListener(type, watch, true);
  new MutationObserver(() => {
    if (document.querySelector("[data-test-script-state=notRunning]")) busyUntil = 0;
  }).observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });

  /** @param {Element} target */
  const mustWait = (target) =>
    performance.now() < busyUntil ||
    document.querySelector(".board[data-pending]") ||
    (target.closest(".st-key-details") && document.querySelector(".follower[data-behind]"));

  /** @param {MouseEvent} event */
  const hold = async (event) => {
    const target = event.target instanceof Element && event.target.closest("button, a, summary, label");
    if (!(target instanceof HTMLElement) || isReplaying || event.ctrlKey || event.metaKey) return;
    if ((target.closest(".board") && !target.closest(".copy")) || !mustWait(target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const deadline = performance.now() + PATIENCE_MS;
    do await new Promise(requestAnimationFrame);
    while (mustWait(target) && performance.now() < deadline);
    isReplaying = true;
    target.click();
    isReplaying = false;
  };
  addEventListener("click", hold, true);

  // The answer to an upload may lie below the screen, most of all on a phone. It grows until the script has stopped.
  addEventListener("lab-reveal", async (event) => {
    const deadline = performance.now() + PATIENCE_MS;
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector("[data-test-script-state=notRunning]") && performance.now() < deadline);
    const place = event instanceof CustomEvent && document.querySelector(event.detail);
    if (place) place.scrollIntoView({ block: place.clientHeight > innerHeight * 0.8 ? "start" : "nearest" });
  });

  // Loading a page would start a new visit. Streamlit changes pages within one when the history does.
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a.lab-link");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState({}, "", link.pathname + location.search);
    dispatchEvent(new PopStateEvent("popstate"));
    const fold = document.querySelector("[data-testid=stSidebarCollapseButton] button");
    if (innerWidth < 768 && link.closest("nav") && fold instanceof HTMLElement) fold.click();
  });
}
