// In a frame on another site, the server refuses every upload, because the browser withholds Streamlit's cookie there.
// So each box for uploads gets a link that opens the page in a tab of its own. streamlit.css then hides the box.
//
// pages/kit/frame.py joins this script to streamlit.js, whose names it uses.

/** Returns the address of this page as it is now, without the parameters that are meant for a frame. */
function addressForOwnTab() {
  const address = new URL(location.href);
  address.searchParams.delete("embed");
  address.searchParams.delete("embed_options");
  return address.href;
}

/** Adds the link to each box that has none yet. The address follows the reader's work, so every link is renewed. */
function offerOwnTab() {
  for (const uploader of document.querySelectorAll(STREAMLIT.selectors.uploader)) {
    const link = uploader.querySelector("a.lab-own-tab") ?? uploader.appendChild(newOwnTabLink());
    link.setAttribute("href", addressForOwnTab());
  }
}

function newOwnTabLink() {
  const link = document.createElement("a");
  link.className = "lab-own-tab";
  link.target = "_blank";
  link.textContent = "To upload a file, open this page in a new tab";
  return link;
}

const isFramed = window.top !== window;
if (isFramed && !document.cookie.includes(`${STREAMLIT.uploadCookie}=`)) {
  offerOwnTab();
  new MutationObserver(offerOwnTab).observe(document.body, { childList: true, subtree: true });
  addEventListener("click", offerOwnTab, { capture: true }); // the address can change while the page does not
}
