"""Browser profiles that are emptied and used again, since the app loads twice as fast in one that has seen it."""

from harness.browser import LAPTOP

MOST_IDLE = 5  # each holds a process of Chromium's


class Profiles:
    """Lends profiles for visits to one server. Each has one visitor at a time, and no cookies or storage at first."""

    def __init__(self, browser, server):
        self._browser = browser
        self._server = server
        self._options = {}  # that each profile was made with
        self._idle = []  # the one that has waited longest comes first

    def take(self, options):
        """Return a profile that has these options of Playwright's `new_context`."""
        for profile in reversed(self._idle):
            if self._options[profile] == options:
                self._idle.remove(profile)
                return profile
        profile = self._browser.new_context(**LAPTOP | options)
        self._options[profile] = options
        # This first tab stays open. It keeps the process alive, and with it the scripts that were compiled.
        profile.new_page().goto(f"{self._server}/_stcore/health")
        return profile

    def give_back(self, profile):
        """Close the visitor's tabs, and remove all that they left."""
        first_tab, *other_tabs = profile.pages
        for tab in other_tabs:
            tab.close()
        first_tab.evaluate("localStorage.clear()")
        profile.clear_cookies()
        profile.clear_permissions()
        self._idle.append(profile)
        if len(self._idle) > MOST_IDLE:
            self._idle.pop(0).close()
