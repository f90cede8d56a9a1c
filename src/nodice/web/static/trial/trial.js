// Asks again whenever the form changes, and shows each sharper answer as it comes.

import { inLanguage, request } from "../api.js";
import { _ } from "../messages.js";
import { patch } from "../patch.js";

const form = document.querySelector(".odds form");
const path = new URL(form.action).pathname;
const findings = document.getElementById("findings");
const oneFight = document.getElementById("one-fight");
const files = form.querySelector("[type=file]");

let sheets = [];
let counts = {};
let asking = null;
let fightsRead = 0;

/** A field inside a fieldset goes under that fieldset's name. */
function question() {
  const asked = { counts, ...(files && { sheets }) };
  for (const field of form.querySelectorAll("input[name], select, textarea")) {
    const group = field.closest("fieldset")?.name;
    if (group) asked[group] ??= {};
    const value = field.type === "checkbox" ? field.checked : field.value;
    if (value !== "") (asked[group] ?? asked)[field.name] = value;
  }
  return asked;
}

async function* events(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const whole = (rest + decoder.decode(read.value, { stream: true })).split("\n\n");
    rest = whole.pop();
    for (const event of whole) yield JSON.parse(event.slice("data: ".length));
  }
}

function item(textContent) {
  return Object.assign(document.createElement("li"), { textContent });
}

function refusal(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  line.className = "panel odds-refusal";
  line.setAttribute("role", "alert");
  return line;
}

/** Ending the request ends the work on the server too. */
async function ask() {
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  findings.setAttribute("aria-busy", "true");
  oneFight?.querySelector("ol").replaceChildren();
  let fault = _("The server did not answer. Try again.");
  let answered = false;
  try {
    const body = JSON.stringify(question());
    const response = await fetch(inLanguage(`${path}/answers`), { method: "POST", body, signal });
    for await (const event of response.ok ? events(response) : [await response.json()]) {
      if (event.html) patch(findings, event.html);
      findings.removeAttribute("aria-busy");
      answered ||= Boolean(event.html);
      fault = event.done ? "" : (event.detail ?? fault);
    }
  } catch {
    if (signal.aborted) return;
  }
  if (fault) show(fault, answered);
}

/** An estimate that was cut short still holds. One for another question does not. */
function show(fault, answered) {
  findings.removeAttribute("aria-busy");
  findings.querySelector("progress")?.remove();
  if (answered) findings.prepend(refusal(fault));
  else findings.replaceChildren(refusal(fault));
}

async function readSheets() {
  const doubts = document.getElementById("doubts");
  const read = [];
  doubts.replaceChildren();
  sheets = [];
  for (const file of files.files) {
    const address = `${path}/readings?filename=${encodeURIComponent(file.name)}`;
    try {
      const { characters, problems } = await request("POST", address, file);
      read.push(...characters);
      doubts.append(...problems.map((problem) => item(`${file.name}: ${problem}`)));
    } catch (error) {
      files.value = "";
      throw new Error(`${file.name}: ${error.message}`);
    }
  }
  sheets = read;
}

form.addEventListener("change", async ({ target }) => {
  if (target.name === "foes") counts = {};
  if (target !== files) return ask();
  asking?.abort();
  await readSheets().then(ask, (error) => show(error.message, false));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!files) counts = {};
  ask();
  findings.scrollIntoView({ block: "nearest" });
});

findings.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-foe]");
  if (!button) return;
  // A second tap may come before the answer to the first.
  const { foe, count, by } = button.dataset;
  const now = Object.hasOwn(counts, foe) ? counts[foe] : Number(count);
  counts = { ...counts, [foe]: Math.max(0, now + Number(by)) };
  ask();
});

oneFight?.addEventListener("click", async ({ target }) => {
  const way = target.dataset.way;
  if (!way) return;
  const address = `${path}/log?way=${way}&number=${fightsRead++}`;
  const { lines } = await request("POST", address, question()).catch((error) => ({
    lines: [error.message],
  }));
  oneFight.querySelector("ol").replaceChildren(...lines.map(item));
});

addEventListener("pagehide", () => asking?.abort());
addEventListener("pageshow", ask);
