// The GM changes the rules. Only what was changed in the form is sent.

import { act } from "../api.js";
import { _ } from "../messages.js";
import { attempt, on, tell } from "../notice.js";
import { settingsIn, showSettings } from "./settings.js";

function changedIn(form, section) {
  const served = form.cloneNode(true);
  served.reset();
  const before = settingsIn(served, section);
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]);
  return Object.fromEntries(Object.entries(settingsIn(form, section)).filter(differs));
}

function changeIn(form) {
  const { system, game } = changedIn(form, "table");
  const checks = changedIn(form, "checks");
  return {
    game,
    checks: system === undefined ? checks : system && { system },
    reset: Object.keys(checks).filter((name) => checks[name] === null),
    initiative: changedIn(form, "initiative"),
    switches: changedIn(form, "switches"),
  };
}

function showChosen() {
  const form = document.getElementById("change-rules");
  if (form) showSettings(form, JSON.parse(form.elements.system.value));
}

on("change", "#change-rules", showChosen);
document.body.addEventListener("shown", showChosen);

on("submit", "#change-rules", (form) =>
  attempt(form, async () => {
    const { events } = await act({ type: "change_rules", ...changeIn(form) });
    if (events.length === 0) return tell(_("Nothing was changed."));
    form.reset();
    showChosen();
    document.getElementById("waiting-rules")?.scrollIntoView({ block: "nearest" });
    tell(events[0].text);
  }),
);
