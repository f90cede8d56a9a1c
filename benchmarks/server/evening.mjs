// What one group feels, with every seat's page open.
import { numbers, percentile, SEATS } from "./harness.mjs";
import { play } from "./measures.mjs";

const MAX_PLAYERS = 40;
const MAX_COMBATANTS = 200;
const MAX_CHARACTERS = 500;

/** Tables take turns at `step`, so that a noisy machine slows all alike. Gives each one's costs. */
async function inTurns(server, tables, step, { rounds = 10, steps = 20 } = {}) {
  const costs = tables.map(() => ({ cost: 0, bytes: 0, times: [] }));
  const end = performance.now() + 15_000;
  for (const round of numbers(1 + rounds)) {
    if (round > 1 && performance.now() > end) break;
    for (const [index, table] of tables.entries()) {
      const [used, pushed, times] = [server.processorTime(), table.arrivals.bytes, []];
      while (times.length < steps) times.push(await step(table));
      if (round === 0) continue; // to warm up
      costs[index].cost += server.processorTime() - used;
      costs[index].bytes += table.arrivals.bytes - pushed;
      costs[index].times.push(...times);
    }
  }
  return costs.map(({ cost, bytes, times }) => ({
    cost: cost / times.length,
    bytes: bytes / times.length,
    time: percentile(times, 0.5),
  }));
}

async function timed(table, action) {
  const start = performance.now();
  return (await table.act(0, action)) - start;
}

/** A table in round 1 of a fight of so many, the party included. */
export async function fighting(open, combatants, seats = SEATS) {
  const table = await open({ seats });
  const foes = numbers(combatants - (seats - 1)).map((number) => ({
    name: `Orc ${number + 1}`,
    speed: 4 + (number % 12) / 4,
    hp: 15,
    ac: 13,
  }));
  await table.act(0, { type: "add_party" });
  await table.act(0, { type: "add_combatants", combatants: foes });
  await table.act(0, { type: "deal_initiative" });
  return table;
}

export async function fight(open, server) {
  const turn = (table) => timed(table, { type: "next_turn" });
  const tables = [await fighting(open, 10), await fighting(open, 100)];
  const [ten, hundred] = await inTurns(server, tables, turn);
  const full = await fighting(open, MAX_COMBATANTS, 1 + MAX_PLAYERS);
  const [limits] = await inTurns(server, [full], turn, { steps: 3 });
  return { ten, hundred, limits };
}

/** Five heroes, blessed and poisoned, and five prone ogres who never fall. */
async function brawling(open) {
  const table = await open({
    setup: {
      game: "dnd5e",
      checks: { system: "cards-on-the-table", initiative_cards: false },
      initiative: { method: "d20" },
    },
  });
  const weapon = (name) => ({ name, kind: "attack", modifier: 5, damage: "1d8+3" });
  for (const seat of numbers(SEATS).slice(1)) {
    const shortcuts = ["Sword", "Axe", "Mace"].map(weapon);
    const character = { name: `Hero ${seat}`, hp: 40, ac: 15, shortcuts };
    await table.act(seat, { type: "load_character", character });
  }
  const ogres = numbers(5).map((number) => ({ name: `Ogre ${number + 1}`, hp: 9000, ac: 13 }));
  await table.act(0, { type: "add_party" });
  await table.act(0, { type: "add_combatants", combatants: ogres });
  await table.act(0, { type: "deal_initiative" });
  const { order } = (await table.view(0)).initiative;
  const [heroes, foes] = [true, false].map((played) =>
    order.filter(({ seat }) => Boolean(seat) === played).map(({ id }) => id),
  );
  for (const [name, targets] of Object.entries({
    blessed: heroes,
    poisoned: heroes,
    prone: foes,
  })) {
    await table.act(0, { type: "add_condition", name, targets });
  }
  return { table, foes };
}

/** The players attack in turn, and roll the damage of each hit. Each step is one action. */
export async function attack(open, server) {
  const { table, foes } = await brawling(open);
  let attacks = 0;
  async function step() {
    const hit = table.events.some(
      ({ type, outcome }) => type === "roll" && /success/.test(outcome),
    );
    if (!hit) attacks++;
    const [seat, against] = [1 + (attacks % (SEATS - 1)), foes[attacks % foes.length]];
    const start = performance.now();
    if (hit) return (await table.act(seat, { type: "roll_damage" })) - start;
    return (await table.play(seat, { shortcut: "Sword", against })) - start;
  }
  const [attacking] = await inTurns(server, [table], step);
  return { attacking };
}

export function fullRoster() {
  const attack = { kind: "attack", modifier: 5, damage: "1d8+3" };
  const characters = numbers(MAX_CHARACTERS).map((number) => ({
    name: `Monster ${number + 1}`,
    hp: 10 + number,
    ac: 13,
    initiative: 2,
    shortcuts: numbers(20).map((each) => ({ name: `Attack ${each + 1}`, ...attack })),
  }));
  return { type: "add_characters", characters };
}

export async function roster(open, server) {
  const [bare, stocked] = [await open(), await open()];
  await stocked.act(0, fullRoster());
  const character = (await stocked.view(0)).roster[250].id;
  const [none, full] = await inTurns(server, [bare, stocked], play);
  let hp = 0;
  const change = (table) => timed(table, { type: "edit_character", character, hp: ++hp });
  const [edit] = await inTurns(server, [stocked], change, { rounds: 3 });
  return { none, full, edit };
}

export async function languages(open, server) {
  const tables = [await open(), await open({ languages: ["en", "de"] })];
  const page = await server.send("GET", "/?lang=de");
  if (!(await page.text()).includes('lang="de"')) {
    console.error("The server has no German, so two languages are not measured.");
    return {};
  }
  const [one, two] = await inTurns(server, tables, play);
  return { one, two };
}
