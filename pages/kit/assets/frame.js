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
  const DOWNLOAD_PATIENCE_MS = 120_000; // since models may have to train again first
  const OWN_INPUTS =
    ":is([data-testid=stNumberInput], [data-testid=stTextInput]) input, [data-testid=stTextArea] textarea";
  const DOWNLOAD = "[data-testid=stDownloadButton] button";
  let sent = "";
  let busyUntil = 0;
  let isReplaying = false;

  /** @type {{button: Element, pointer: number} | undefined} */
  let pressed;
  /** @param {PointerEvent} event */
  const track = ({ type, target, pointerId }) => {
    const button = type === "pointerdown" && target instanceof Element && target.closest("button");
    pressed = button ? { button, pointer: pointerId } : undefined;
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"]))
    addEventListener(type, track, true);

  /** @param {Event} event */
  const watch = (event) => {
    const { target, type } = event;
    const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!(isBox && target.matches(OWN_INPUTS))) return;
    if (event instanceof KeyboardEvent && (event.key !== "Enter" || target.matches("textarea"))) return;
    if (type !== "focusin" && target.value !== sent) {
      busyUntil = performance.now() + PATIENCE_MS / 4;
      // The answer may move the button before it is let go.
      if (pressed?.button.isConnected) pressed.button.setPointerCapture(pressed.pointer);
    }
    sent = target.value;
    // Enter in an exercise's answer presses Check.
    const check = type === "keydown" && target.closest(".st-key-answers")?.querySelector(".stButton button");
    if (check instanceof HTMLElement) setTimeout(() => check.click());
  };
  for (const type of ["focusin", "focusout", "keydown"]) addEventListener(type, watch, true);
  new MutationObserver(() => {
    if (document.querySelector("[data-test-script-state=notRunning]")) busyUntil = 0;
  }).observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });

  /** @param {Element} target */
  const mustWait = (target) =>
    performance.now() < busyUntil ||
    // A board keeps its own actions in order.
    [...document.querySelectorAll(".board[data-pending]")].some((board) => !board.contains(target)) ||
    (target.matches(`${DOWNLOAD}, .copy button`) && !document.querySelector("[data-test-script-state=notRunning]")) ||
    (target.closest(".st-key-details") && document.querySelector(".follower[data-behind]"));

  /** @param {MouseEvent} event */
  const hold = async (event) => {
    const target = event.target instanceof Element && event.target.closest("button, a, summary, label");
    if (!(target instanceof HTMLElement) || isReplaying || event.ctrlKey || event.metaKey) return;
    if (!mustWait(target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const isDownload = target.matches(DOWNLOAD);
    if (isDownload && target.hasAttribute("data-held")) return;
    const deadline = performance.now() + (isDownload ? DOWNLOAD_PATIENCE_MS : PATIENCE_MS);
    const page = location.pathname;
    target.toggleAttribute("data-held", true);
    do await new Promise(requestAnimationFrame);
    while (mustWait(target) && performance.now() < deadline);
    target.removeAttribute("data-held");
    // The answer may have drawn the button anew.
    const twins = isDownload && page === location.pathname ? [...document.querySelectorAll(DOWNLOAD)] : [];
    const wanted = target.isConnected ? target : twins.find((each) => each.textContent === target.textContent);
    isReplaying = true;
    if (wanted instanceof HTMLElement) wanted.click();
    isReplaying = false;
  };
  addEventListener("click", hold, true);

  // Escape would close a dialog before it had sent what was typed. So the first Escape only leaves the box.
  addEventListener(
    "keydown",
    (event) => {
      const { key, target } = event;
      if (key !== "Escape" || !(target instanceof HTMLInputElement) || !target.closest("[role=dialog]")) return;
      if (!target.matches(OWN_INPUTS) || target.value === sent) return;
      event.stopImmediatePropagation();
      target.blur();
    },
    true,
  );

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
