// A link that moves a seat here. Its code is in the fragment, which no server or proxy logs.

import { request } from "./api.js";
import { attempt } from "./notice.js";

function claim() {
  const code = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  attempt(document.documentElement, async () => {
    await request("POST", `${location.pathname.replace("/t/", "/api/tables/")}/claim`, { code });
    location.reload();
  });
}

claim();
addEventListener("hashchange", claim);
