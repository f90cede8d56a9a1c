// A link to a seat. Its code is in the fragment, which no server or proxy logs.

import { request } from "../api.js";
import { attempt } from "../notice.js";

/** Whether the reader gives up the seat that this browser has. */
function agreed(question) {
  document.body.insertAdjacentHTML("beforeend", question);
  const dialog = document.body.lastElementChild;
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "swap");
    };
  });
}

function claim() {
  const code = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!code) return;
  const page = location.pathname;
  attempt(document.documentElement, async () => {
    const { question } = await request("POST", `${page}/swap`, { code });
    // Not before, so that a reload tries again if the server could not be reached.
    history.replaceState(null, "", page);
    if (question && !(await agreed(question))) return;
    await request("POST", `${page.replace("/t/", "/api/tables/")}/claim`, { code });
    location.reload();
  });
}

claim();
addEventListener("hashchange", claim);
