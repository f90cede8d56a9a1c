// What floats over a table's page. Behind a modal dialog it could be neither seen nor tapped, so it
// moves into whichever is open.

export const overlay = document.getElementById("overlay");

function follow() {
  const place = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (overlay.parentElement !== place) place.append(overlay);
}

new MutationObserver(follow).observe(document.body, { subtree: true, attributeFilter: ["open"] });
document.body.addEventListener("shown", follow);
