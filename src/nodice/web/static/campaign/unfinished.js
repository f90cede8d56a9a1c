// A GM who comes back on a later day is asked whether the last session is over.

import { request } from "../api.js";
import { on } from "../notice.js";
import { patch } from "../patch.js";

const offer = document.getElementById("unfinished");

async function look() {
  if (frameElement) return; // a practice table has no sessions to come back to
  const answer = await request("GET", `${location.pathname}/unfinished`).catch(() => null);
  if (answer) patch(offer, answer.html);
}

on("click", "[data-play-on]", () => offer.replaceChildren());
document.body.addEventListener("heard", ({ detail: events }) => {
  if (events.length > 0 && offer.hasChildNodes()) look();
});
document.addEventListener("visibilitychange", () => document.hidden || look());
look();
