// A campaign of 30,000 actions: its history, and what heavy work on it costs the next table.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fullRoster } from "./evening.mjs";
import { numbers, percentile } from "./harness.mjs";
import { play, playMany } from "./measures.mjs";

const SESSION = 300;
const CAMPAIGN = 30_000;

/** One real session's export, and the same with the session's log repeated to 30,000 lines. */
async function exports(open, server) {
  const table = await open();
  const opening = table.version;
  await playMany(table, SESSION - opening - 1, 600);
  await table.act(0, { type: "end_session" });
  const short = await server.request("GET", `${table.path}/export`, undefined, table.bearer(0));
  const session = short.log.slice(opening);
  const earlier = numbers(CAMPAIGN - SESSION).map((index) => session[index % session.length]);
  const log = [...short.log.slice(0, opening), ...earlier, ...session].map((line, index) => {
    const version = index + 1;
    const events = line.events.map((event) => ({ ...event, data: { ...event.data, version } }));
    return { ...line, version, events };
  });
  const state = { ...short.state, version: CAMPAIGN, undo_to: null };
  const long = { ...short, state, log, earlier: [] };
  return [short, long].map((each) => Buffer.from(JSON.stringify(each)));
}

async function imported(server, content) {
  const { id, token } = await (await server.send("POST", "/api/tables/import", content)).json();
  return { id, gm: { authorization: `Bearer ${token}` } };
}

async function fetched(server, path, headers) {
  const start = performance.now();
  for await (const _ of await server.send("GET", path, undefined, headers));
  return performance.now() - start;
}

/** A list of monsters of nearly the largest size that is read. */
function largeFile() {
  const actions = numbers(680).map((each) => ({
    name: `Trait ${each}`,
    desc: "Roars. ".repeat(12),
  }));
  const monsters = numbers(450).map((number) => ({
    name: `Monster ${number}`,
    armor_class: 13,
    hit_points: 15,
    dexterity: 12,
    special_abilities: actions.slice(0, 20),
    lore: actions,
  }));
  return Buffer.from(JSON.stringify(monsters));
}

/** While `work` runs, a table plays a card every 20 ms. Gives its longest wait. */
async function beside(table, work) {
  const start = performance.now();
  let [worst, took] = [0, null];
  const working = work().finally(() => {
    took = performance.now() - start;
  });
  working.catch(() => {}); // it is thrown below
  while (took === null) {
    worst = Math.max(worst, await play(table));
    await sleep(20);
  }
  await working;
  return { worst, took };
}

export async function campaign(open, server) {
  const [shortExport, longExport] = await exports(open, server);
  const [neighbour, other, file] = [await open(), await open(), largeFile()];
  await playMany(neighbour, 50);
  const waits = { quiet: await beside(neighbour, () => sleep(2000)) };
  const measure = async (name, work) => {
    waits[name] = await beside(neighbour, work);
  };

  let long;
  await measure("importing", async () => {
    long = await imported(server, longExport);
  });
  const path = `/api/tables/${long.id}`;
  const download = (name) => fetched(server, `${path}/${name}`, long.gm);
  await measure("exporting", () => Promise.all(numbers(3).map(() => download("export"))));
  await measure("recap", () => download("recap.md"));
  await measure("reading", async () => {
    await (await server.send("POST", `${path}/readings?filename=a.json`, file, long.gm)).dump();
  });
  const characters = fullRoster();
  await measure("adding", () => other.act(0, characters));

  const tables = [await imported(server, shortExport), long];
  const times = [[], []];
  for (const _ of numbers(50)) {
    for (const [index, { id, gm }] of tables.entries()) {
      times[index].push(await fetched(server, `/t/${id}/history`, gm));
    }
  }
  await measure("deleting", () => server.send("DELETE", path, undefined, long.gm));
  return { waits, history: times.map((each) => percentile(each, 0.5)) };
}

async function readSmallFile(server, table) {
  const [start, path] = [performance.now(), `${table.path}/readings?filename=foes.csv`];
  await (await server.send("POST", path, "name,hp\nOrc,15\n", table.bearer(0))).dump();
  return performance.now() - start;
}

/** Four heroes against four orcs, on a server that has no worker yet. */
export async function trial(open, server) {
  const neighbour = await open();
  await playMany(neighbour, 50);
  const question = JSON.stringify({ level: 1, foes: "Orc x4" });
  const ask = () => server.send("POST", "/odds/fight/answers", question);

  let first;
  const { worst, took } = await beside(neighbour, async () => {
    const start = performance.now();
    let last;
    for await (last of await ask()) first ??= performance.now() - start;
    if (!last.includes('"done":true')) throw new Error(`The trial was cut short: ${last}`);
  });

  const running = await ask();
  await sleep(1000);
  const reading = await readSmallFile(server, neighbour);
  running.on("error", () => {}).destroy();
  return { trying: { first, took, worst, reading } };
}

/** How long a small file takes to read, beside uploads that have stopped half-way and without. */
export async function stalls(open, server) {
  const table = await open();
  const path = `${table.path}/readings?filename=foes.csv`;
  const read = () => readSmallFile(server, table);

  const [first, alone] = [await read(), await read()];
  const stalled = numbers(10).map(() => connect(server.port, "127.0.0.1"));
  for (const upload of stalled) {
    await (upload.connecting && once(upload, "connect"));
    upload.write(`POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n`);
    upload.write(`Authorization: ${table.bearer(0).authorization}\r\n\r\n${"x".repeat(100_000)}`);
  }
  await sleep(200);
  const stalling = await read();
  for (const upload of stalled) upload.destroy();
  return { reads: { first, alone, stalling } };
}
