// Prints the tables in docs/performance.md: `make benchmark`. Arguments pick measures and
// contestants by name, as in `make benchmark ARGS="busy latency json"`.
import { cpus } from "node:os";
import { boardgameIo } from "./boardgame.mjs";
import { campaign, stalls, trial } from "./campaign.mjs";
import { attack, fight, languages, roster } from "./evening.mjs";
import { busy, crowd, latency, longGame, memory } from "./measures.mjs";
import { noDice } from "./nodice.mjs";
import { hasPostgres, stopPostgres } from "./postgres.mjs";
import { GROUP_ROWS, SERVER_ROWS } from "./rows.mjs";
import { hasChromium, taps } from "./taps.mjs";

const GIVE_UP_SECONDS = 900;

const OF_A_GROUP = {
  fight,
  roster,
  languages,
  campaign,
  stalls,
  trial,
  ...(hasChromium && { taps }),
};
const MEASURES = { ...OF_A_GROUP, attack, busy, latency, longGame, memory, crowd };
const CONTESTANTS = {
  html: {
    title: "No Dice, pages",
    ...noDice({ html: true }),
    takes: [...Object.values(OF_A_GROUP), attack, busy, latency, memory, crowd],
  },
  json: {
    title: "No Dice, JSON",
    ...noDice({ html: false }),
    takes: [attack, busy, latency, longGame, memory],
    gameLength: 10_000,
  },
  postgres: {
    title: "No Dice, pages, PostgreSQL",
    ...noDice({ html: true, postgres: true }),
    takes: hasPostgres ? [busy, latency, memory] : [],
  },
  files: {
    title: "boardgame.io, files",
    ...boardgameIo({ files: true }),
    takes: [busy, latency, longGame, memory],
    gameLength: 1000,
  },
  ram: { title: "boardgame.io, in memory", ...boardgameIo({}), takes: [busy, latency, memory] },
};

const asked = process.argv.slice(2);
const names = Object.keys({ ...MEASURES, ...CONTESTANTS });
if (!asked.every((name) => names.includes(name))) {
  console.error(`Choose from: ${names.join(", ")}.`);
  process.exit(2);
}

function picked(all) {
  const some = Object.entries(all).filter(([name]) => asked.includes(name));
  return some.length ? some : Object.entries(all);
}

/** Without the rows and columns that were not measured. */
function printTable(rows, contestants) {
  const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  const cells = Object.values(rows);
  const columns = contestants.filter(({ figures }) => cells.some((cell) => cell(figures)));
  if (!columns.length) return;
  print("Measure", ...columns.map(({ title }) => title));
  print("---", ...columns.map(() => "---"));
  for (const [title, cell] of Object.entries(rows)) {
    const row = columns.map(({ figures }) => cell(figures));
    if (row.some(Boolean)) print(title, ...row.map((each) => each ?? "–"));
  }
  console.log();
}

setTimeout(() => {
  throw new Error("The benchmark is stuck.");
}, GIVE_UP_SECONDS * 1000).unref();

const columns = picked(CONTESTANTS).map(([, contestant]) => ({ ...contestant, figures: {} }));
for (const [name, measure] of picked(MEASURES)) {
  for (const contestant of columns.filter(({ takes }) => takes.includes(measure))) {
    const { title, start, openTable, figures } = contestant;
    console.error(`${Math.round(process.uptime())} s: ${name}, ${title}`);
    const server = await start();
    const open = (options) => openTable(server, options);
    Object.assign(figures, await measure(open, server, contestant));
    await server.stop();
  }
}
stopPostgres();

printTable(GROUP_ROWS, columns);
printTable(SERVER_ROWS, columns);
const machine = `${cpus().length} cores of ${cpus()[0].model}, Node.js ${process.versions.node}`;
console.log(`${machine}. The run took ${Math.round(process.uptime())} s.`);
