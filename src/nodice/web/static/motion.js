// Cards glide from where they were (data-glide) or from their pile (data-from). A View Transition
// would swallow taps while it ran, so each card is animated by itself.

const GLIDE = { duration: 420, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };
const UNSETTLED_FOR = 450;
const HASTY = "[data-card], .felt .primary:not([data-own])";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const timers = new WeakMap();

function placeOf(element) {
  const { left, top, width } = element.getBoundingClientRect();
  return { x: left + scrollX, y: top + scrollY, width };
}

function placesOf(selector) {
  return new Map([...document.querySelectorAll(selector)].map((each) => [each, placeOf(each)]));
}

function apart(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y) > 4;
}

/** Make a change to the page, and show how its cards got where they are. */
export function withMotion(change) {
  for (const animation of document.getAnimations())
    if (animation.id === "glide") animation.finish();
  const cards = placesOf("[data-glide]");
  const buttons = placesOf(HASTY);
  change();
  for (const [button, place] of placesOf(HASTY)) {
    if (!buttons.has(button) || apart(buttons.get(button), place)) unsettle(button);
  }
  if (!stillness.matches && !document.hidden) glide(cards);
}

/** A tap on what has only just got there was meant for what was there before. */
function unsettle(button) {
  button.setAttribute("aria-disabled", "true");
  clearTimeout(timers.get(button));
  timers.set(
    button,
    setTimeout(() => button.removeAttribute("aria-disabled"), UNSETTLED_FOR),
  );
}

function glide(before) {
  const byName = new Map([...before].map(([card, place]) => [card.dataset.glide, place]));
  for (const [card, to] of placesOf("[data-glide]")) {
    const pile = document.getElementById(card.dataset.from);
    const from = before.get(card) ?? byName.get(card.dataset.glide) ?? (pile && placeOf(pile));
    if (!from?.width || !to.width || !apart(from, to)) continue;
    const scale = Math.min(from.width / to.width, 2);
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${scale})`;
    const frames = { transform: [start, "none"], transformOrigin: "0 0", zIndex: 3 };
    card.animate(frames, { ...GLIDE, id: "glide" });
  }
}
