// The GM's links: the invite, the link for watching, and those that move a seat.

import { request, tablePath } from "../api.js";
import { attempt, on } from "../notice.js";
import { patch } from "../patch.js";

on("click", "[data-link]", (button) =>
  attempt(button, async () => {
    const { link } = button.dataset;
    if ("renew" in button.dataset) await request("POST", `${tablePath}/links/${link}`);
    const { html } = await request("POST", `${location.pathname}/links/${link}`);
    if (link === "invite") patch(document.getElementById("invite-link"), html);
    patch(document.getElementById("seat-link"), html);
    document.getElementById("link-dialog").showModal();
  }),
);

on("click", "#delete-table", (button) =>
  attempt(button, async () => {
    await request("DELETE", tablePath);
    location.assign("/");
  }),
);

// Once play has begun, the invite gives up its room.
document.body.addEventListener("heard", function fold({ detail: events }) {
  if (!events.some(({ type }) => ["roll", "check", "round"].includes(type))) return;
  document.getElementById("invite").open = false;
  document.body.removeEventListener("heard", fold);
});
