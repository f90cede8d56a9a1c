// Cards glide from where they were (data-glide) or from their pile (data-from). A View Transition
// would swallow taps while it ran, so each card is animated by itself.

const GLIDE = { id: "glide", duration: 420, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };
const UNSETTLED_FOR = 450;
const GLIDING = "[data-glide]";
const HASTY = "[data-card], .felt .primary:not([data-own])";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const timers = new WeakMap();

export function isMotionWanted() {
  return !stillness.matches && !document.hidden;
}

function placeOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + scrollX, y: top + scrollY, width, height };
}

function places() {
  const all = [...document.querySelectorAll(`${GLIDING}, ${HASTY}`)];
  return new Map(all.map((element) => [element, placeOf(element)]));
}

function apart(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y) > 4;
}

/** Whether any of the way lies on the screen. */
function inSight(from, to) {
  const bottom = Math.max(from.y + from.height, to.y + to.height);
  return bottom > scrollY && Math.min(from.y, to.y) < scrollY + innerHeight;
}

/** Make a change to the page, and show how its cards got where they are. */
export function withMotion(change) {
  for (const animation of document.getAnimations())
    if (animation.id === GLIDE.id) animation.finish();
  const before = places();
  change();
  // All is measured before anything is set in motion, which takes one layout.
  const moves = [...places()]
    .filter(([element, to]) => !before.has(element) || apart(before.get(element), to))
    .map(([element, to]) => ({ element, from: originOf(element, before), to }));
  const gliding = moves.filter(({ from, to }) => from && isMotionWanted() && inSight(from, to));
  for (const { element } of moves) if (element.matches(HASTY)) unsettle(element);
  for (const { element, from, to } of gliding) glide(element, from, to);
}

/** A card comes from its own place, from that of another drawing of it, or from its pile. */
function originOf(element, before) {
  if (!element.matches(GLIDING)) return null;
  if (before.has(element)) return before.get(element);
  const twin = [...before.keys()].findLast((each) => each.dataset.glide === element.dataset.glide);
  const pile = document.getElementById(element.dataset.from);
  return before.get(twin) ?? (pile && placeOf(pile));
}

/** A tap on what has only just got there was meant for what was there before. */
export function unsettle(button) {
  button.setAttribute("aria-disabled", "true");
  clearTimeout(timers.get(button));
  timers.set(
    button,
    setTimeout(() => button.removeAttribute("aria-disabled"), UNSETTLED_FOR),
  );
}

function glide(card, from, to) {
  if (!from.width || !to.width || !apart(from, to)) return;
  // A card is scaled around its middle.
  const scale = Math.min(from.width / to.width, 2);
  const x = from.x - to.x + ((scale - 1) * to.width) / 2;
  const y = from.y - to.y + ((scale - 1) * to.height) / 2;
  // A transform that is animated by itself needs no painting for each frame.
  card.animate({ transform: [`translate(${x}px, ${y}px) scale(${scale})`, "none"] }, GLIDE);
  card.animate({ zIndex: [3, 3] }, GLIDE);
}
