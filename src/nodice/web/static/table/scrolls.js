// Phones and TVs hide their scroll bars, so a box marked .scrolls is told where it has more.

const SLACK = 6;
let planned;

function mark(box) {
  const down = box.scrollHeight - box.clientHeight - box.scrollTop > SLACK;
  const right = box.scrollWidth - box.clientWidth - box.scrollLeft > SLACK;
  return [box, [down && "down", right && "right"].filter(Boolean).join(" ")];
}

function markAll() {
  planned = null;
  // All are measured before any is changed, which takes one layout.
  for (const [box, more] of [...document.querySelectorAll(".scrolls")].map(mark)) {
    if ((box.dataset.more ?? "") !== more) box.dataset.more = more;
  }
}

function plan() {
  if (!planned) planned = requestAnimationFrame(markAll);
}

for (const type of ["shown", "scroll", "resize", "toggle", "click", "load"]) {
  addEventListener(type, plan, { capture: true, passive: true });
}
