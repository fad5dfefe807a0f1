// A clicker, or the keyboard, presses the buttons of a presented calculation or of a room.
if (!document.documentElement.hasAttribute("data-clicker")) {
  document.documentElement.toggleAttribute("data-clicker");

  const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
  const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
  const BOXES = "input:not([type=range], [type=checkbox], [type=radio]), textarea";
  const MENUS = "select, [role=combobox][aria-expanded=false]"; // which keep the focus after a choice
  const USE_ARROWS = "input, [role=slider], [role=tab], [role=radio], [role=menuitem], .handle, .grip, .cut";
  const PANEL = "[class*=st-key-working]";
  let isTabbing = false; // then Space presses the button that has the focus, as it should
  let hasEntered = false; // what was typed has been sent, though the focus is still in a box

  let last = ""; // the class of the calculation whose button was pressed last

  /** @param {Element} inside */
  const classOf = (inside) => inside.closest(PANEL)?.className.match(/st-key-working\S*/)?.[0] ?? "";

  /**
   * The share of a calculation that is on the screen. The last one wins a tie, and is not left halfway while it shows.
   * @param {Element} buttons
   */
  const claim = (buttons) => {
    const { top, bottom, height } = (buttons.closest(PANEL) ?? buttons).getBoundingClientRect();
    const isHalfway = !buttons.querySelector(":is([data-do=next], [data-do=previous])[aria-disabled=true]");
    const lead = classOf(buttons) === last ? (isHalfway ? 1 : 0.01) : 0;
    return lead + (Math.min(bottom, innerHeight) - Math.max(top, 0)) / (height || 1);
  };

  /** The buttons that the keys press. Above one that is far down the page, the keys scroll as usual. */
  const watched = () =>
    [...document.querySelectorAll(".board [data-look=steps]")]
      .filter((buttons) => buttons.getBoundingClientRect().top < 2 * innerHeight)
      .sort((a, b) => claim(b) - claim(a))[0];

  /** @param {KeyboardEvent} event */
  const step = (event) => {
    const { key, target } = event;
    if (!(target instanceof Element)) return;
    const isPaging = key.startsWith("Page");
    isTabbing ||= key === "Tab";
    hasEntered = key === "Enter" ? target.matches("input") : hasEntered && isPaging;
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    const move = FORWARD.includes(key) ? "next" : BACK.includes(key) && "previous";
    if (!move || isModified || event.defaultPrevented || document.querySelector("[role=dialog]")) return;
    if (target.matches(MENUS)) {
      if (isTabbing && !isPaging) return;
    } else if (target.matches(BOXES)) {
      if (!(isPaging && hasEntered)) return;
    } else if (key.startsWith("Arrow") && target.closest(USE_ARROWS)) return;
    if (key === " " && isTabbing && target.closest("button, input, summary")) return;
    const button = watched()?.querySelector(`[data-do^=${move}]`);
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  };
  addEventListener("keydown", step);
  addEventListener("pointerdown", () => {
    isTabbing = hasEntered = false;
  });

  const pause = () => new Promise((done) => setTimeout(done, 200));

  /**
   * The newest step may lie below the screen.
   * @param {Element} board
   * @param {Element} panel
   */
  const followSteps = async (board, panel) => {
    while (board.isConnected && board.hasAttribute("data-pending")) await pause();
    await pause(); // the steps arrive just after their buttons
    ([...panel.querySelectorAll("ol > li")].at(-1) ?? board).scrollIntoView({ block: "nearest", behavior: "smooth" });
  };

  /** A page opens at its top, and what was asked may be far down it. */
  const returnToAsked = async () => {
    last = sessionStorage.getItem("asked") ?? "";
    for (let tries = 0; last && tries < 50; tries++) {
      await pause();
      const buttons = document.querySelector(`[data-test-script-state=notRunning] .${last} [data-look=steps]`);
      if (!buttons) continue;
      await pause(); // for the charts above it
      if (buttons.getBoundingClientRect().bottom > innerHeight) buttons.closest(PANEL)?.scrollIntoView();
      return;
    }
  };

  addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-look=steps] [data-do]");
    if (!button) return;
    const [does, board, panel] = [button.getAttribute("data-do"), button.closest(".board"), button.closest(PANEL)];
    last = classOf(button);
    if (does === "ask")
      sessionStorage.setItem("asked", last); // which outlasts a reload
    else if (does?.endsWith("back")) returnToAsked();
    else if (board && panel && (does === "next" || does === "previous")) followSteps(board, panel);
  });
}
