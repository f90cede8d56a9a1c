// The one-time link that makes this browser the host's.

import { request } from "../api.js";

async function enter() {
  try {
    await request("POST", "/host", { code: location.hash.slice(1) });
    location.replace("/");
  } catch (error) {
    document.getElementById("welcome").textContent = error.message;
  }
}

enter();
addEventListener("hashchange", enter);
