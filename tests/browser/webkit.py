"""A visitor in WebKit, the engine of Safari and of the browsers on an iPhone.

Playwright drives only its own build of WebKit, so this uses Debian's through WebDriver, on a virtual screen.
"""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from harness.browser import BUSY
from tests.support import require

PATIENCE_SECONDS = 240  # Compare first compiles its kernels and trains its models
POLL_SECONDS = 0.1
# The browser needs no graphics card and no services of a desktop.
WITHOUT_DESKTOP = {
    "GDK_BACKEND": "x11",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
    "GIO_USE_NETWORK_MONITOR": "base",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "NO_AT_BRIDGE": "1",
}
BROKEN = ".katex-error, [data-testid=stException], [data-testid=stErrorElement], .stBidiComponent .stAlertContainer"
COLLECT_ERRORS = """
    window.uncaught = [];
    addEventListener("error", (event) => uncaught.push(event.message));
    addEventListener("unhandledrejection", (event) => uncaught.push(String(event.reason)));
"""


@contextmanager
def virtual_screen():
    """Starts an X server on a free display, and yields the display's name."""
    command = [require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    """Starts the browser with its files in `folder`, and yields a visitor."""
    program = require("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    with virtual_screen() as display:
        environment = os.environ | WITHOUT_DESKTOP | {"DISPLAY": display, "HOME": str(folder)}
        service = webdriver.WebKitGTKService(program, service_args=["--host=127.0.0.1"], env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(1366, 900)
            yield WebKitVisitor(driver)


class WebKitVisitor:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        """Loads a page afresh, and waits until all of its components have started."""
        self.driver.get(url)
        self.driver.execute_script(COLLECT_ERRORS)
        self.wait_until(lambda: self.find_all("[data-test-script-state=notRunning] h1"), "the page to be drawn")
        self.settle()

    def settle(self):
        """Waits until the script has stopped and nothing is still loading. A part that has failed is an error."""
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        self.wait_until(lambda: self.find_all(BROKEN) or not self.find_all(BUSY), "the page to settle")
        errors = self.texts(BROKEN) + self.evaluate("() => window.uncaught")
        assert not errors, errors

    def wait_until(self, condition, what):
        """Returns the first true value of `condition()`."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, POLL_SECONDS, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            seen = self.evaluate("() => document.body.innerText")
            raise AssertionError(f"Waited in vain for {what}. The page says: {seen}") from None

    def wait_for_text(self, selector, words):
        self.wait_until(lambda: words in " ".join(self.texts(selector)), f"{words!r} in {selector}")

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.wait_until(lambda: self.find_all(selector), selector)[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return self.driver.execute_script(script, selector)

    def evaluate(self, function):
        """Returns the result of a JavaScript function that takes no arguments."""
        return self.driver.execute_script(f"return ({function})()")

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def press(self, label):
        path = f"//button[normalize-space()='{label}']"
        button = self.wait_until(lambda: self.driver.find_elements(By.XPATH, path), f"the button {label}")[0]
        self.click(button)
        self.settle()

    def click(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def edit(self, label, text):
        """Clicks a box on a board, and types over what it holds."""
        self.click(self.find(f"input[aria-label='{label}']"))
        self.keys(text, Keys.ENTER)
        self.settle()
