// The rows of the two tables: a title, and its cell from the figures, if they were measured.

const whole = (number) => Math.round(number).toLocaleString("en");
const ms = (number) => `${number < 20 ? number.toFixed(1) : whole(number)} ms`;
const kb = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
const pair = (a, b, unit) => `${a.toFixed(1)} / ${b.toFixed(1)} ${unit}`;
const ratio = (a, b, show) => `${(a / b).toFixed(2)}× (${show(a)} against ${show(b)})`;
const wait = (name) => (f) =>
  f.waits && `${ms(f.waits[name].worst)}, in ${(f.waits[name].took / 1000).toFixed(1)} s`;

export const GROUP_ROWS = {
  "A turn with 100 combatants against 10: processor time": (f) =>
    f.ten && ratio(f.hundred.cost, f.ten.cost, ms),
  "The same: bytes pushed to all pages": (f) => f.ten && ratio(f.hundred.bytes, f.ten.bytes, kb),
  "A turn with 200 combatants and 40 players, until the last page": (f) =>
    f.limits && `${ms(f.limits.time)}, ${kb(f.limits.bytes)}`,
  "A card played beside 500 characters against none: processor time": (f) =>
    f.full && ratio(f.full.cost, f.none.cost, ms),
  "An edit to one of those characters, until the last page": (f) => f.edit && ms(f.edit.time),
  "A card played with two languages against one: processor time": (f) =>
    f.two && ratio(f.two.cost, f.one.cost, ms),
  "A page of history after 30,000 actions against 300": (f) =>
    f.history && ratio(f.history[1], f.history[0], ms),
  "Another table's worst wait: with nothing else going on": wait("quiet"),
  "… while 30,000 actions are imported": wait("importing"),
  "… while they are exported three times at once": wait("exporting"),
  "… while their recap is written": wait("recap"),
  "… while they are deleted": wait("deleting"),
  "… while a file of 36 MB is read": wait("reading"),
  "… while 500 characters are added": wait("adding"),
  "Reading a small file: with no worker yet / with one / beside ten stalled uploads": (f) =>
    f.reads && [f.reads.first, f.reads.alone, f.reads.stalling].map(ms).join(" / "),
  "Trying a fight, with no worker yet: the first estimate / all 1,000 fights each way": (f) =>
    f.trying && pair(f.trying.first / 1000, f.trying.took / 1000, "s"),
  "Meanwhile at another table: the worst wait / reading a small file": (f) =>
    f.trying && `${ms(f.trying.worst)} / ${ms(f.trying.reading)}`,
  "Tap on Play until another phone shows it, median / worst": (f) =>
    f.tapCard && `${ms(f.tapCard.p50)} / ${ms(f.tapCard.worst)}`,
  "The same for Next turn with 30 combatants": (f) =>
    f.tapTurn && `${ms(f.tapTurn.p50)} / ${ms(f.tapTurn.worst)}`,
};

export const SERVER_ROWS = {
  "Actions a second, 50 tables": (f) => f.rate && whole(f.rate),
  "Server's processor time for each of them": (f) => f.cost && `${f.cost.toFixed(2)} ms`,
  "Action to last socket, one table, p50 / p99": (f) => f.p50 && pair(f.p50, f.p99, "ms"),
  "A 5e attack with effects, or its damage: processor time / to last socket": (f) =>
    f.attacking && pair(f.attacking.cost, f.attacking.time, "ms"),
  "A long game against a new one": (f) =>
    f.length && `${f.slowdown.toFixed(2)}× after ${whole(f.length)} actions`,
  "Rejoining, after 100 actions / after that game": (f) =>
    f.length && pair(f.rejoinEarly, f.rejoinLate, "KB"),
  "Memory, 100 tables": (f) => f.memory && `${whole(f.memory)} MB`,
  "500 tables, an action each every 10 s, p50 / p99": (f) =>
    f.crowdP50 && pair(f.crowdP50, f.crowdP99, "ms"),
};
