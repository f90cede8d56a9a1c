// When the table waits for this seat, some element has data-summons, with the words for it. They
// go into the tab's title, and each new summons chimes for a player who has asked for that.

import { amend } from "../patch.js";

const NOTES = [659, 880];
const box = document.getElementById("chime");

let audio;
let known;

/** A browser lets sound begin only during a tap. */
function allowSound() {
  if (!box?.checked) return;
  audio ??= new AudioContext();
  audio.resume();
}

function chime() {
  if (!box?.checked || !audio) return;
  navigator.vibrate?.([80, 60, 80]);
  for (const [place, frequency] of NOTES.entries()) {
    const start = audio.currentTime + 0.14 * place;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}

document.body.addEventListener("shown", () => {
  const now = [...document.querySelectorAll("[data-summons]")].map((each) => each.dataset.summons);
  if (known && now.some((words) => !known.includes(words))) chime();
  known = now;
  const table = document.querySelector("#header h1")?.textContent;
  if (table) amend(document, { title: [now[0], table, "No Dice"].filter(Boolean).join(" · ") });
});

if (box) {
  box.checked = localStorage.getItem("chime") === "true";
  box.addEventListener("change", () => {
    localStorage.setItem("chime", box.checked);
    allowSound();
    chime();
  });
  addEventListener("click", allowSound, { capture: true });
}
