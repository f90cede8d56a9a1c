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

/** The house rules in the form are those of the system in play, so they go before it gives way. */
function changesIn(form) {
  const { system } = changedIn(form, "table");
  const checks = changedIn(form, "checks");
  const house = { checks, reset: Object.keys(checks).filter((name) => checks[name] === null) };
  const rest = {
    game: settingsIn(form, "table").game,
    initiative: changedIn(form, "initiative"),
    switches: changedIn(form, "switches"),
  };
  if (system === undefined) return [{ ...house, ...rest }];
  const leaving = { checks: system && { system }, ...rest };
  return Object.keys(checks).length > 0 ? [house, leaving] : [leaving];
}

function showChosen() {
  const form = document.getElementById("change-rules");
  if (form) showSettings(form, form.querySelector("[data-section=checks]")?.dataset.system);
}

on("change", "#change-rules", showChosen);
document.body.addEventListener("shown", showChosen);

on("submit", "#change-rules", (form) =>
  attempt(form, async () => {
    const events = [];
    for (const change of changesIn(form)) {
      events.push(...(await act({ type: "change_rules", ...change })).events);
    }
    if (events.length === 0) return tell(_("Nothing was changed."));
    form.reset();
    showChosen();
    document.getElementById("waiting-rules")?.scrollIntoView({ block: "nearest" });
    const told = events.filter(({ type }) => type === "rules_changed");
    tell(told.map(({ text }) => text).join(" "));
  }),
);
