// What the host's browser can do outside a table.

import { request } from "../api.js";
import { attempt, on } from "../notice.js";

// Quit comes with the host's part of the start page, but is out of the way in the bar.
document.querySelector(".bar nav").append(...document.querySelectorAll("#quit"));

on("click", "[data-hosted]", (button) =>
  attempt(button, async () => {
    await request("POST", `/host/tables/${button.dataset.hosted}`);
    location.assign(`/t/${button.dataset.hosted}`);
  }),
);

on("click", "#quit", (button) =>
  attempt(button, async () => {
    await request("POST", "/host/quit");
    button.remove();
    document.querySelector("main").replaceChildren(document.getElementById("stopped").content);
  }),
);
