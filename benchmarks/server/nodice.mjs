// No Dice as a contestant: it starts a server and opens tables. At a table, `play` plays a card and
// resolves with the time at which the last socket heard of it; `connect` opens one more socket.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { Arrivals, numbers, SEATS, Server } from "./harness.mjs";
import { newDatabase } from "./postgres.mjs";

const PYTHON = process.env.PYTHON ?? join(import.meta.dirname, "../../.venv/bin/python");
const CARD_BUTTON = 'data-card=\\"';

class Table {
  /** Seat 0 is the GM. The seats take the `languages` in turn. */
  static async open(server, { html, seats = SEATS, languages = ["en"], setup = {} }) {
    const { id, token, invite } = await server.request("POST", "/api/tables", setup);
    const table = Object.assign(new Table(), { server, id, html, languages, tokens: [token] });
    table.path = `/api/tables/${id}`;
    table.arrivals = new Arrivals(seats);
    for (const seat of numbers(seats).slice(1)) {
      const player = { invite, name: `Player ${seat}` };
      table.tokens.push((await server.request("POST", `${table.path}/seats`, player)).token);
    }
    table.#note(await table.view(1));
    for (const seat of numbers(seats)) {
      const { socket } = await table.connect(seat);
      if (html && seat === 1) socket.on("message", (message) => table.#noteCard(message));
      socket.on("message", (message) => table.arrivals.count(message));
    }
    return table;
  }

  view(seat) {
    return this.server.request("GET", this.path, undefined, this.bearer(seat));
  }

  bearer(seat) {
    return { authorization: `Bearer ${this.tokens[seat]}` };
  }

  async connect(seat) {
    const socket = this.server.socket(`${this.path}/live${this.#query(seat)}`);
    await once(socket, "open");
    socket.send(JSON.stringify({ token: this.tokens[seat], html: this.html }));
    const [first] = await once(socket, "message");
    return { socket, bytes: first.length };
  }

  /** As a page does, which asks for no view with its answer, or else as a program does. */
  async act(seat, action) {
    const heard = this.arrivals.expect();
    const headers = { ...this.bearer(seat), "idempotency-key": randomUUID() };
    if (this.html) headers.prefer = "return=minimal";
    const path = `${this.path}/actions${this.#query(seat)}`;
    const { version, events, view } = await this.server.request("POST", path, action, headers);
    Object.assign(this, { version, events });
    if (view) this.#note(view);
    return heard;
  }

  play(seat, roll = {}) {
    return this.act(seat, { type: "play", ...roll, cards: [this.card], seen: this.version });
  }

  #note({ version, checks }) {
    Object.assign(this, { version, card: checks.table.find(Boolean) });
  }

  #noteCard(message) {
    const at = message.indexOf(CARD_BUTTON);
    if (at < 0) return;
    const start = at + CARD_BUTTON.length;
    this.card = message.toString("latin1", start, message.indexOf("\\", start));
  }

  #query(seat) {
    const language = this.languages[seat % this.languages.length];
    return language === "en" ? "" : `?lang=${language}`;
  }
}

export function noDice({ html, postgres }) {
  async function start() {
    const database = postgres && (await newDatabase());
    const command = (port, folder) => [
      ...[PYTHON, "-m", "nodice", "serve", "--no-browser", "--no-rate-limit"],
      ...["--port", port, "--db", database || join(folder, "tables.sqlite")],
    ];
    return Server.start(command, "/healthz");
  }

  return { start, openTable: (server, options) => Table.open(server, { html, ...options }) };
}
