// boardgame.io as a contestant, with tables like those of nodice.mjs.
import { join } from "node:path";
import { Arrivals, numbers, SEATS, Server } from "./harness.mjs";

export function boardgameIo({ files }) {
  const script = join(import.meta.dirname, "boardgame-server.mjs");
  const command = (port, folder) => [process.execPath, script, port, ...(files ? [folder] : [])];

  async function openTable(server) {
    const { matchID } = await server.request("POST", "/games/cards/create", { numPlayers: SEATS });
    const credentials = [];
    for (const seat of numbers(SEATS)) {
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
    for (const seat of numbers(SEATS)) {
      const { socket } = await connect(seat, (message) => {
        if (seat === 1) state = content(message);
        arrivals.count(message);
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
