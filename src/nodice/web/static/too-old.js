// No module, and in the oldest syntax: this has to run in browsers where nothing else does.

if (
  !(window.HTMLDialogElement && Object.hasOwn && window.CSS && CSS.supports("selector(:has(a))"))
) {
  document.getElementById("too-old").hidden = false;
}
