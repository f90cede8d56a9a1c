// What all contestants share: a server process, HTTP, and the sockets of a table.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import WebSocket from "ws";

export const SEATS = 6;

export const numbers = (count) => [...Array(count).keys()];

export const percentile = (times, share) =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

export class Server {
  #sockets = [];

  /** `command` is given a free port and an empty folder, and returns what to run. */
  static async start(command, probePath) {
    const server = new Server();
    server.port = await freePort();
    server.folder = mkdtempSync(join(tmpdir(), "nodice-benchmark-"));
    const [program, ...args] = command(String(server.port), server.folder);
    const env = { ...process.env, NODE_ENV: "production" };
    server.process = spawn(program, args, { env, stdio: ["ignore", "ignore", "inherit"] });
    server.kill = () => server.process.kill("SIGKILL");
    process.once("exit", server.kill);
    server.http = new Pool(`http://127.0.0.1:${server.port}`);
    for (let tries = 0; ; tries++) {
      try {
        await server.request("GET", probePath);
        return server;
      } catch (error) {
        if (tries > 1200) throw error;
        await sleep(50);
      }
    }
  }

  /** Gives the answer's body, unread. */
  async send(method, path, content, headers = {}) {
    const { statusCode, body } = await this.http.request({
      method,
      path,
      headers: { "content-type": "application/json", ...headers },
      body: content,
    });
    if (statusCode >= 300) throw new Error(`${path}: ${statusCode} ${await body.text()}`);
    return body;
  }

  async request(method, path, json, headers) {
    return (await this.send(method, path, json && JSON.stringify(json), headers)).json();
  }

  socket(path) {
    const socket = new WebSocket(`ws://127.0.0.1:${this.port}${path}`, {
      perMessageDeflate: false,
      skipUTF8Validation: true,
    });
    this.#sockets.push(socket);
    return socket;
  }

  /** Resident memory, in MB. */
  memory() {
    const status = readFileSync(`/proc/${this.process.pid}/status`, "utf8");
    return (Number(/VmRSS:\s+(\d+)/.exec(status)[1]) * 1024) / 1e6;
  }

  /** Processor time used so far by all threads, in milliseconds. */
  processorTime() {
    const threads = `/proc/${this.process.pid}/task`;
    return readdirSync(threads)
      .map((thread) => Number.parseInt(readFileSync(`${threads}/${thread}/schedstat`, "utf8"), 10))
      .reduce((sum, nanoseconds) => sum + nanoseconds / 1e6, 0);
  }

  async stop() {
    for (const socket of this.#sockets) socket.terminate();
    await this.http.destroy();
    this.kill();
    process.off("exit", this.kill);
    await once(this.process, "exit");
    rmSync(this.folder, { recursive: true });
  }
}

/** Counts the updates that reach a table's sockets. */
export class Arrivals {
  bytes = 0;
  #seats;
  #missing = 0;
  #done;

  constructor(seats = SEATS) {
    this.#seats = seats;
  }

  /** Resolves with the time at which the last seat is told of the next action. */
  expect() {
    this.#missing = this.#seats;
    return new Promise((resolve) => {
      this.#done = resolve;
    });
  }

  count(message) {
    this.bytes += message.length;
    if (--this.#missing === 0) this.#done(performance.now());
  }
}
