// The invite's page: take a new seat, or ask the GM for an old one and wait for the answer.

import { insist, newKey, request, tablePath } from "../api.js";
import { fieldsOf } from "../fields.js";
import { attempt, on } from "../notice.js";

const ASK_EVERY = 1000;
const KEY = `joining ${tablePath}`;
const { table, invite } = document.body.dataset;
const ownKey = newKey();

/** The same for every tap and tab until this browser is seated, so that it takes one seat. */
function sharedKey() {
  try {
    localStorage[KEY] ??= ownKey;
    return localStorage[KEY];
  } catch {
    return ownKey;
  }
}

/** Never done, so that no second tap counts while the next page loads. */
function goTo(address) {
  location.replace(address);
  return new Promise(() => {});
}

function goToTable() {
  try {
    delete localStorage[KEY];
  } catch {
    // Storage is switched off, so there is nothing in it.
  }
  return goTo(`/t/${table}`);
}

const goToStep = (step) => goTo(`?${new URLSearchParams(step)}`);

async function isSeated() {
  return Boolean(await request("GET", tablePath).catch(() => null));
}

on("submit", "#join", (form) =>
  attempt(form, async () => {
    const [key, player] = [sharedKey(), fieldsOf(form)];
    const path = `${tablePath}/seats?unique=${!("namesake" in form.dataset)}`;
    try {
      if (!(await isSeated())) await insist(path, { invite, ...player }, { key });
    } catch (error) {
      if (error.code !== "name_taken") throw error;
      await goToStep({ step: "taken", ...player });
    }
    await goToTable();
  }),
);

on("click", "[data-ask]", (button) =>
  attempt(document.body, async () => {
    await insist(`${tablePath}/requests`, { invite, seat: button.dataset.ask });
    await goTo(location.pathname);
  }),
);

async function awaitAnswer(id) {
  const answer = await request("GET", `${tablePath}/requests/${id}`).catch(() => null);
  if (answer?.state === "approved") goToTable();
  else if (answer?.state === "declined") goToStep({ step: "declined" });
  else setTimeout(awaitAnswer, ASK_EVERY, id);
}

const waiting = document.getElementById("waiting");
if (waiting) awaitAnswer(waiting.dataset.request);
