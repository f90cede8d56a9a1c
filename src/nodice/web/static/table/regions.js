// The regions of a page. Each is a list of parts, of which the server sends only what has changed.

import { parse, reuse, setChildren } from "../patch.js";

const NOTHING = new Map();

/** By a region's name, the HTML of its parts by key. A map is replaced when it changes. */
const wanted = new Map();
/** By a region's element, the parts that it shows and the nodes of each. */
const drawn = new WeakMap();

/** `regions` has HTML by "region/key", and `orders` the keys of the regions where they changed. */
export function receive({ regions, orders, whole }) {
  if (whole) wanted.clear();
  const touched = Object.keys(regions).map((id) => id.slice(0, id.indexOf("/")));
  for (const name of new Set([...Object.keys(orders), ...touched])) {
    const before = wanted.get(name) ?? NOTHING;
    const keys = orders[name] ?? [...before.keys()];
    if (keys.length === 0) wanted.delete(name);
    else wanted.set(name, new Map(keys.map((k) => [k, regions[`${name}/${k}`] ?? before.get(k)])));
  }
}

function draw(region, parts) {
  const before = drawn.get(region);
  // What came with the page itself is not sorted into parts.
  const unsorted = new Set(before ? [] : region.childNodes);
  const nodes = new Map();
  for (const [key, html] of parts) {
    const old = before?.nodes.get(key);
    const same = old && before.parts.get(key) === html;
    nodes.set(key, same ? old : reuse(old ? new Set(old) : unsorted, parse(html)));
  }
  setChildren(region, [...nodes.values()].flat());
  drawn.set(region, { parts, nodes });
}

/** Bring all regions up to date, except those that `isLeft`. Drawing one can add others. */
export function drawRegions(isLeft, within = document) {
  for (const region of within.querySelectorAll("[data-region]")) {
    const parts = wanted.get(region.dataset.region) ?? NOTHING;
    if (drawn.get(region)?.parts === parts || !region.isConnected || isLeft(region)) continue;
    draw(region, parts);
    drawRegions(isLeft, region);
  }
}

// What was typed about one thing must not turn up in the form for another.
addEventListener("outdated", ({ target }) => {
  target.replaceChildren();
  drawn.delete(target);
});
