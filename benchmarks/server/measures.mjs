// What No Dice and boardgame.io are compared in.
// Each measure gets a fresh server and gives named figures. All loops end by count or by time.
import { setTimeout as sleep } from "node:timers/promises";
import { percentile, SEATS } from "./harness.mjs";

/** The players take turns. Gives the milliseconds from sending until the last socket has heard. */
export async function play(table) {
  table.played = (table.played ?? 0) + 1;
  const start = performance.now();
  return (await table.play(1 + (table.played % (SEATS - 1)))) - start;
}

export async function playMany(table, count, seconds = 20) {
  const end = performance.now() + seconds * 1000;
  const times = [];
  while (times.length < count && performance.now() < end) times.push(await play(table));
  return times;
}

async function openTables(open, count) {
  const tables = [];
  while (tables.length < count) {
    tables.push(...(await Promise.all(Array.from({ length: 10 }, () => open()))));
  }
  return tables;
}

/** 50 tables, each playing as fast as it is answered. */
export async function busy(open, server) {
  const tables = await openTables(open, 50);
  const playAll = (seconds) => Promise.all(tables.map((table) => playMany(table, 1000, seconds)));
  await playAll(1);
  const [start, used] = [performance.now(), server.processorTime()];
  const actions = (await playAll(6)).flat().length;
  const seconds = (performance.now() - start) / 1000;
  return { rate: actions / seconds, cost: (server.processorTime() - used) / actions };
}

export async function memory(open, server) {
  const tables = await openTables(open, 100);
  await Promise.all(tables.map((table) => playMany(table, 30)));
  return { memory: server.memory() };
}

/** One table at a time. Each is replaced after 200 actions, so that no game grows long. */
export async function latency(open) {
  await playMany(await open(), 200);
  const times = [];
  while (times.length < 800) times.push(...(await playMany(await open(), 200)));
  return { p50: percentile(times, 0.5), p99: percentile(times, 0.99) };
}

/** An old table and a new one take turns, so that a noisy machine slows both alike. */
export async function longGame(open, _server, { gameLength }) {
  async function rejoin(table) {
    const { socket, bytes } = await table.connect(1);
    socket.terminate();
    return bytes / 1000;
  }

  const old = await open();
  await playMany(old, 100);
  const rejoinEarly = await rejoin(old);
  await playMany(old, gameLength - 100);
  const length = old.played;
  const [young, oldTimes, youngTimes] = [await open(), [], []];
  for (let round = 0; round < 10; round++) {
    oldTimes.push(...(await playMany(old, 10)));
    youngTimes.push(...(await playMany(young, 10)));
  }
  const slowdown = percentile(oldTimes, 0.5) / percentile(youngTimes, 0.5);
  return { length, slowdown, rejoinEarly, rejoinLate: await rejoin(old) };
}

/** 500 tables, each with an action every 10 s at a moment of its own, however the others fare. */
export async function crowd(open) {
  const tables = await openTables(open, 500);
  const start = performance.now();
  const times = [];
  await Promise.all(
    tables.map(async (table) => {
      const moment = Math.random() * 10_000;
      for (const round of [0, 1]) {
        const due = start + moment + round * 10_000;
        await sleep(Math.max(0, due - performance.now()));
        times.push(await play(table));
      }
    }),
  );
  return { crowdP50: percentile(times, 0.5), crowdP99: percentile(times, 0.99) };
}
