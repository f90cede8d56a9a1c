// Prints the table in docs/performance.md: `make benchmark`. Arguments pick measures and
// contestants by name, as in `make benchmark ARGS="busy latency json"`.
import { cpus } from "node:os";
import { boardgameIo, noDice } from "./contestants.mjs";
import { busy, crowd, latency, longGame, memory } from "./measures.mjs";

const GIVE_UP_SECONDS = 600;

const MEASURES = { busy, latency, longGame, memory, crowd };
const CONTESTANTS = {
  json: { title: "No Dice, JSON", ...noDice({ html: false }), gameLength: 10_000 },
  html: { title: "No Dice, pages", ...noDice({ html: true }), skips: [longGame] },
  files: {
    title: "boardgame.io, files",
    ...boardgameIo({ files: true }),
    gameLength: 1000,
    skips: [crowd],
  },
  ram: { title: "boardgame.io, in memory", ...boardgameIo({}), skips: [longGame, crowd] },
};

const whole = (number) => Math.round(number).toLocaleString("en");
const pair = (a, b, unit) => `${a.toFixed(1)} / ${b.toFixed(1)} ${unit}`;
const ROWS = {
  "Actions a second, 50 tables": (f) => f.rate && whole(f.rate),
  "Server's processor time for each of them": (f) => f.cost && `${f.cost.toFixed(2)} ms`,
  "Action to last socket, one table, p50 / p99": (f) => f.p50 && pair(f.p50, f.p99, "ms"),
  "A long game against a new one": (f) =>
    f.length && `${f.slowdown.toFixed(2)}× after ${whole(f.length)} actions`,
  "Rejoining, after 100 actions / after that game": (f) =>
    f.length && pair(f.rejoinEarly, f.rejoinLate, "KB"),
  "Memory, 100 tables": (f) => f.memory && `${whole(f.memory)} MB`,
  "500 tables, an action each every 10 s, p50 / p99": (f) =>
    f.crowdP50 && pair(f.crowdP50, f.crowdP99, "ms"),
};

function picked(all) {
  const asked = Object.entries(all).filter(([name]) => process.argv.includes(name));
  return asked.length ? asked : Object.entries(all);
}

setTimeout(() => {
  throw new Error("The benchmark is stuck.");
}, GIVE_UP_SECONDS * 1000).unref();

const columns = picked(CONTESTANTS).map(([, contestant]) => ({ ...contestant, figures: {} }));
for (const [name, measure] of picked(MEASURES)) {
  for (const contestant of columns) {
    const { title, start, openTable, skips, figures } = contestant;
    if (skips?.includes(measure)) continue;
    console.error(`${name}: ${title}`);
    const server = await start();
    Object.assign(figures, await measure(() => openTable(server), server, contestant));
    await server.stop();
  }
}

const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
printRow("Measure", ...columns.map(({ title }) => title));
printRow("---", ...columns.map(() => "---"));
for (const [title, cell] of Object.entries(ROWS)) {
  printRow(title, ...columns.map(({ figures }) => cell(figures) ?? "–"));
}
console.log(`\n${cpus().length} cores of ${cpus()[0].model}, Node.js ${process.versions.node}.`);
