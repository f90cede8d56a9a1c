// From a tap on one phone until another has drawn the result, both at a quarter of their speed.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fighting } from "./evening.mjs";
import { numbers, percentile } from "./harness.mjs";

const CHROMIUM = [
  process.env.CHROMIUM,
  "/usr/bin/chromium-headless-shell",
  "/usr/bin/chromium",
].find(existsSync);
const TAPS = 12;
const SETTLE_MS = 700; // a card that has just moved ignores taps
const PRESS_MS = 80;
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

export const hasChromium = Boolean(CHROMIUM);

/** Runs in each page. Both times are on the machine's one clock. */
function noteTimes() {
  addEventListener(
    "click",
    (tap) => (window.tappedAt = performance.timeOrigin + tap.timeStamp),
    true,
  );
  window.awaitChange = () => {
    window.drawnAt = new Promise((resolve) => {
      const drawn = () => resolve(performance.timeOrigin + performance.now());
      const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(drawn)); // once that frame has been painted
      });
      observer.observe(document.body, { attributeFilter: ["data-version"] });
    });
  };
}

async function phone(browser, table, seat) {
  const url = `http://127.0.0.1:${table.server.port}`;
  const context = await browser.newContext(PHONE);
  await context.addCookies([{ name: `nodice_${table.id}`, value: table.tokens[seat], url }]);
  await context.addInitScript(noteTimes);
  const page = await context.newPage();
  await page.goto(`${url}/t/${table.id}`);
  await page.waitForSelector("body[data-live]");
  const session = await context.newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return { page, session };
}

/**
 * Put a finger on a button, and give the function that lifts it. Playwright's own tap would run
 * its checks in the slowed page, within the time that is measured.
 */
async function press({ session }, button) {
  await button.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await button.boundingBox();
  const touch = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: x + width / 2, y: y + height / 2 }]);
  return () => touch("touchEnd", []);
}

/** `aim` makes ready on the seat's phone, and gives the button to tap. */
async function timeTaps(browser, table, seat, aim) {
  const [tapping, watching] = [await phone(browser, table, seat), await phone(browser, table, 2)];
  const times = [];
  for (const _ of numbers(1 + TAPS)) {
    await sleep(SETTLE_MS);
    const button = await aim(tapping.page);
    await watching.page.evaluate(() => window.awaitChange());
    const lift = await press(tapping, button);
    const drawing = watching.page.evaluate(() => window.drawnAt);
    await sleep(PRESS_MS);
    await lift();
    times.push((await drawing) - (await tapping.page.evaluate(() => window.tappedAt)));
  }
  await Promise.all([tapping, watching].map(({ page }) => page.context().close()));
  return { p50: percentile(times.slice(1), 0.5), worst: Math.max(...times.slice(1)) };
}

async function pickCard(page) {
  await page.locator("button[data-card]:enabled:visible").first().tap();
  await sleep(SETTLE_MS); // to read what the card would do
  return page.getByRole("button", { name: /^Play / });
}

export async function taps(open) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    const nextTurn = (page) => page.getByRole("button", { name: /^Next turn/ }).first();
    return {
      tapCard: await timeTaps(browser, await open(), 1, pickCard),
      tapTurn: await timeTaps(browser, await fighting(open, 30), 0, nextTurn),
    };
  } finally {
    await browser.close();
  }
}
