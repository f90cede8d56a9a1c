// The GM's door: links, requests for a seat, devices, removing a player, and the host's switches.

import { act, aimedAt, request, tablePath } from "../api.js";
import { _ } from "../messages.js";
import { attempt, on, tell } from "../notice.js";
import { patch } from "../patch.js";

const invite = () => document.getElementById("invite");

async function showLink(purpose) {
  const { html } = await request("POST", `${location.pathname}/links/${purpose}`);
  patch(document.getElementById("seat-link"), html);
  const dialog = document.getElementById("link-dialog");
  if (!dialog.open) dialog.showModal();
}

/** Have `work` done at a click on any button with this attribute, but once for a double click. */
function onPress(attribute, work) {
  on("click", `[${attribute}]`, (button, { detail: clicks }) => {
    if (clicks < 2) attempt(button, () => work(button.getAttribute(attribute), button));
  });
}

onPress("data-link", async (purpose, button) => {
  if ("renew" in button.dataset) await request("POST", `${tablePath}/links/${purpose}`);
  await showLink(purpose);
});

// The invite ends first, so that there is no moment at which it would let them back in.
onPress("data-remove-seat", async (seat) => {
  const seen = aimedAt();
  await request("POST", `${tablePath}/links/invite`);
  await act({ type: "remove_seat", seat }, seen);
  await showLink("invite");
});

async function signOthersOut(seat) {
  await request("DELETE", `${tablePath}/seats/${seat}/other-devices`);
  tell(_("The other devices are signed out."));
}

onPress("data-answer", async (method, button) => {
  const { dataset } = button.closest("[data-request]");
  await request(method, `${tablePath}/requests/${dataset.request}`);
  if (method === "PUT" && dataset.oldDevice && confirm(dataset.oldDevice)) {
    await signOthersOut(dataset.seat);
  }
});

onPress("data-sign-out", async (seat, button) => {
  await signOthersOut(seat);
  button.closest("#seat-link .devices")?.remove();
});

// What went wrong stays in view: it may be the command that installs cloudflared.
onPress("data-reach", async (position) => {
  const trouble = document.getElementById("reach-trouble");
  trouble.textContent = "";
  await request("POST", `/host/reach/${position}`).catch((error) => {
    trouble.textContent = error.message;
  });
});

on("click", "#delete-table", (button) =>
  attempt(button, async () => {
    await request("DELETE", tablePath);
    location.assign("/");
  }),
);

// Requests for a seat come with the door, but are shown over the page and its dialogs.
function liftAskers() {
  const arrived = document.querySelector("#door .askers");
  if (arrived) patch(document.getElementById("askers"), arrived.innerHTML);
  arrived?.remove();
}

liftAskers();
document.body.addEventListener("shown", liftAskers);

// The invite gives up its room once play has begun, and comes back if its address changes.
let { address } = invite().dataset;
let playing = false;

document.body.addEventListener("heard", ({ detail: events }) => {
  const panel = invite();
  if (!playing && events.some(({ type }) => ["roll", "check", "round"].includes(type))) {
    playing = true;
    panel.open = false;
  }
  if (panel.dataset.address && panel.dataset.address !== address) {
    ({ address } = panel.dataset);
    panel.open = true;
  }
});
