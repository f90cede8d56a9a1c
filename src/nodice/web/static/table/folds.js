// A region marked data-folded is drawn only while the dialog or details around it are open.

import { _ } from "../messages.js";
import { tell } from "../notice.js";

const CLOSED = "dialog:not([open]), details:not([open])";
// The socket takes only short messages, and a whole stat block can be pasted into a search.
const LONGEST_SUBJECT = 200;

let send = () => {};
let asked = "{}";
let answered = {};

/** What each open region is about, by its name. */
function openRegions() {
  const open = [...document.querySelectorAll("[data-folded]")].filter((r) => !r.closest(CLOSED));
  return Object.fromEntries(open.map(({ dataset }) => [dataset.region, dataset.showing ?? ""]));
}

/** A region that the server is not drawing keeps what it has, such as a half-filled form. */
export function isLeft(region) {
  const folded = region.closest("[data-folded]");
  return Boolean(folded) && answered[folded.dataset.region] !== (folded.dataset.showing ?? "");
}

/** Tell the server if something was opened or closed, and mark what it has yet to draw. */
export function reportFolds() {
  const open = openRegions();
  for (const region of document.querySelectorAll("[data-folded]")) {
    const name = region.dataset.region;
    if (open[name] !== answered[name] && name in open) region.setAttribute("aria-busy", "true");
    else region.removeAttribute("aria-busy");
  }
  if (asked === JSON.stringify(open)) return;
  asked = JSON.stringify(open);
  send({ open });
}

/** For a new socket, which `sender` sends on. */
export function foldsForHello(sender) {
  send = sender;
  asked = JSON.stringify(openRegions());
  return JSON.parse(asked);
}

export function hearFolds({ open = answered }) {
  answered = open;
}

/** Have a folded region show something else, such as the results of a search. */
export function showIn(region, about) {
  region.dataset.showing = [...about].slice(0, LONGEST_SUBJECT).join("");
  reportFolds();
}

/** Open a dialog, once it has its `data-scripts`. `about` goes to its first folded region. */
export async function open(id, about) {
  const dialog = document.getElementById(id);
  dialog.setAttribute("aria-busy", "true");
  try {
    for (const path of dialog.dataset.scripts?.split(" ") ?? []) await import(`../${path}`);
  } catch {
    return tell(_("That could not be loaded. Check the connection, and reload the page."));
  } finally {
    dialog.removeAttribute("aria-busy");
  }
  const region = dialog.querySelector("[data-folded]");
  if (region && about !== undefined && about !== region.dataset.showing) {
    region.dataset.showing = about;
    region.dispatchEvent(new Event("outdated", { bubbles: true }));
  }
  if (!dialog.open) dialog.showModal();
  reportFolds();
}

for (const type of ["toggle", "close"]) addEventListener(type, reportFolds, { capture: true });
