// Streamlit adds a history entry whenever the address changes, and ours changes with every edit.
// Replacing the entry instead leaves the Back button to go to the previous page.
history.pushState = function (state, unused, url) {
  const samePage = new URL(url, location).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, unused, url);
};
