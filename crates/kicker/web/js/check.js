// Says why the page cannot start. It is no module, because it must run when those cannot.

(function () {
  const FROM_FILE =
    'Browsers do not run this page from a file. Put its folder on a web host, or run ' +
    '“python3 -m http.server” in the folder and open the address that it prints.';
  const BROKEN = 'A part of the page did not load. Check the connection, and reload the page. If it happens again, update the browser.';

  /** @param {Event} event */
  function explain(event) {
    const notice = document.getElementById('notice');
    const isScript = event instanceof ErrorEvent || event.target instanceof HTMLScriptElement;
    if (!notice || !isScript || document.querySelector('#views > *')) return;
    notice.textContent = location.protocol === 'file:' ? FROM_FILE : BROKEN;
  }

  // A script that cannot be fetched tells only its own element, so this listens on the way down.
  addEventListener('error', explain, true);
})();
