// The GM's dialog for the group's Discord channel.

import { request, tablePath } from "../api.js";
import { fieldsOf } from "../fields.js";
import { _ } from "../messages.js";
import { attempt, on, tell } from "../notice.js";
import { patch } from "../patch.js";

async function show() {
  const { html } = await request("GET", `${location.pathname}/discord`);
  patch(document.getElementById("discord"), html);
}

function change(control, wish) {
  attempt(control, async () => {
    const { state } = await request("POST", `${tablePath}/discord`, wish);
    await show();
    if (wish.webhook && state === "on") tell(_("A test message has arrived in the channel."));
  });
}

on("click", "[data-open=discord-dialog]", (button) => attempt(button, show));
on("submit", "#discord-start", (form) => change(form, fieldsOf(form)));
on("change", "#discord-language select", (select) => change(select, { language: select.value }));
on("click", "#discord-stop", (button) => change(button, { webhook: null }));

on("click", "#discord-invite", (button, { detail: clicks }) => {
  if (clicks > 1) return;
  attempt(button, async () => {
    await request("POST", `${tablePath}/discord/invite`);
    tell(_("The invite is on its way."));
  });
});

// The page is sent a message whenever posts stop or start arriving.
document.body.addEventListener("heard", () => {
  if (document.getElementById("discord-dialog")?.open) show().catch(() => {});
});
