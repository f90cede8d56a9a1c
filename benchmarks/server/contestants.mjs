// Each contestant starts a server and opens tables. At a table, `play` plays a card and resolves
// with the time at which the last socket heard of it; `connect` opens one more socket.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { Arrivals, SEATS, Server } from "./harness.mjs";

const PYTHON = process.env.PYTHON ?? join(import.meta.dirname, "../../.venv/bin/python");
const seatNumbers = [...Array(SEATS).keys()];

export function noDice({ html }) {
  const command = (port, folder) => [
    ...[PYTHON, "-m", "nodice", "serve", "--no-browser", "--no-rate-limit"],
    ...["--port", port, "--db", join(folder, "tables.sqlite")],
  ];

  async function openTable(server) {
    const { id, token, invite } = await server.request("POST", "/api/tables", {});
    const path = `/api/tables/${id}`;
    const tokens = [token];
    for (const seat of seatNumbers.slice(1)) {
      const player = { invite, name: `Player ${seat}` };
      tokens.push((await server.request("POST", `${path}/seats`, player)).token);
    }
    const bearer = (seat) => ({ authorization: `Bearer ${tokens[seat]}` });
    const arrivals = new Arrivals();

    async function connect(seat) {
      const socket = server.socket(`${path}/live`);
      await once(socket, "open");
      socket.send(JSON.stringify({ token: tokens[seat], html }));
      const [first] = await once(socket, "message");
      return { socket, bytes: first.length };
    }

    for (const seat of seatNumbers) {
      (await connect(seat)).socket.on("message", () => arrivals.count());
    }
    let view = await server.request("GET", path, undefined, bearer(1));
    return {
      connect,
      async play(seat) {
        const heard = arrivals.expect();
        const action = { type: "play", cards: [view.checks.table.find(Boolean)] };
        const headers = { ...bearer(seat), "idempotency-key": randomUUID() };
        ({ view } = await server.request("POST", `${path}/actions`, action, headers));
        return heard;
      },
    };
  }

  return { start: () => Server.start(command, "/healthz"), openTable };
}

export function boardgameIo({ files }) {
  const script = join(import.meta.dirname, "boardgame-server.mjs");
  const command = (port, folder) => [process.execPath, script, port, ...(files ? [folder] : [])];

  async function openTable(server) {
    const { matchID } = await server.request("POST", "/games/cards/create", { numPlayers: SEATS });
    const credentials = [];
    for (const seat of seatNumbers) {
      const player = { playerID: String(seat), playerName: `Player ${seat}` };
      const joined = await server.request("POST", `/games/cards/${matchID}/join`, player);
      credentials.push(joined.playerCredentials);
    }
    const arrivals = new Arrivals();
    let state;

    // Socket.IO by hand, to keep the client as light as it is for the other contestant.
    const EVENT = "42/cards,";
    const emit = (socket, ...event) => socket.send(EVENT + JSON.stringify(event));
    const content = (message) => JSON.parse(message.subarray(EVENT.length))[2];

    function connect(seat, updated) {
      const socket = server.socket("/socket.io/?EIO=4&transport=websocket");
      return new Promise((resolve) => {
        socket.on("message", (message) => {
          const start = message.toString("latin1", 0, 20);
          if (start.startsWith(`${EVENT}["update"`)) updated?.(message);
          else if (start === "2") socket.send("3");
          else if (start.startsWith("0")) socket.send("40/cards,");
          else if (start.startsWith("40")) {
            emit(socket, "sync", matchID, String(seat), credentials[seat], SEATS);
          } else if (start.startsWith(`${EVENT}["sync"`)) {
            state ??= content(message).state;
            resolve({ socket, bytes: message.length });
          }
        });
      });
    }

    const sockets = [];
    for (const seat of seatNumbers) {
      const { socket } = await connect(seat, (message) => {
        if (seat === 1) state = content(message);
        arrivals.count();
      });
      sockets.push(socket);
    }
    return {
      connect,
      play(seat) {
        const heard = arrivals.expect();
        const playerID = String(seat);
        const args = [state.G.table[0]];
        const payload = { type: "play", args, playerID, credentials: credentials[seat] };
        const action = { type: "MAKE_MOVE", payload };
        emit(sockets[seat], "update", action, state._stateID, matchID, playerID);
        return heard;
      },
    };
  }

  return { start: () => Server.start(command, "/games"), openTable };
}
