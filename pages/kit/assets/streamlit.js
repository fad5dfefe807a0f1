// Everything that our scripts know about Streamlit's own markup. An upgrade of Streamlit may change any of it, so
// tests/browser/test_streamlit_hooks.py checks that each selector still matches something.
//
// pages/kit/frame.py joins the scripts in its SCRIPTS into one, with this file first, and runs it once in each tab.
// So they share their names without importing them. Streamlit drops a script that holds anything like an HTML tag,
// so none of them may have a "less than" sign directly before a letter, not even in a comment.

// biome-ignore-all lint/correctness/noUnusedVariables: the other scripts use these

const STREAMLIT = {
  /** The attribute that says whether the Python script is running. */
  scriptStateAttribute: "data-test-script-state",
  /** The cookie without which the server refuses an upload. */
  uploadCookie: "_streamlit_xsrf",
  selectors: {
    app: "[data-testid=stApp]",
    /** The whole app, but only while the Python script is not running. */
    idleApp: "[data-test-script-state=notRunning]",
    scrollingPage: "[data-testid=stMain]",
    button: ".stButton button",
    downloadButton: "[data-testid=stDownloadButton] button",
    collapseSidebarButton: "[data-testid=stSidebarCollapseButton] button",
    /** The plus and the minus beside a number. */
    numberStepButton: "[data-testid^=stNumberInputStep]",
    /** A box that sends its text when it is left. */
    textBox: "[data-testid=stNumberInput] input, [data-testid=stTextInput] input, [data-testid=stTextArea] textarea",
    /** The input of a menu, which keeps the focus after a choice. */
    menu: "[role=combobox]",
    openMenu: "[role=combobox][aria-expanded=true]",
    menuOption: "[role=option]",
    tab: "[role=tab]",
    dialog: "[role=dialog]",
    component: ".stBidiComponent",
    uploader: "[data-testid=stFileUploader]",
  },
};

/** Returns whether Streamlit has finished running the Python script. */
function isScriptIdle() {
  return document.querySelector(STREAMLIT.selectors.idleApp) !== null;
}

/**
 * Stops a click from having any effect.
 * It cancels the press too. If a Streamlit switch is pressed and then gets no click, it clicks itself.
 * @param {MouseEvent} event
 */
function cancelClick(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  event.target?.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true }));
}
