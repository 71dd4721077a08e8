// Says why the page cannot start. It is no module, because a page opened from a file may not load those.

addEventListener('DOMContentLoaded', () => {
  const notice = document.getElementById('notice');
  if (!notice || location.protocol !== 'file:') return;
  notice.textContent =
    'Browsers do not run this page from a file. Put its folder on a web host, or run ' +
    '“python3 -m http.server” in the folder and open the address that it prints.';
});
