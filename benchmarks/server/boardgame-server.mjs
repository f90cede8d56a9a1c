// boardgame.io on loopback, with a game of the shape of Cards on the Table: a hidden deck, twelve
// open cards, a GM's hand, and a move that plays an open card and replaces it.
// Usage: node boardgame-server.mjs PORT [FOLDER]. With no folder, matches are kept in memory.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const PACK = [..."SCDH"].flatMap((suit) =>
  "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").map((rank) => rank + suit),
);

function play({ G, random }, card) {
  const place = G.table.indexOf(card);
  if (place < 0) return INVALID_MOVE;
  G.discard.push(card);
  if (G.deck.length === 0) [G.deck, G.discard] = [random.Shuffle(G.discard), []];
  G.table[place] = G.deck.pop();
}

const game = {
  name: "cards",
  disableUndo: true, // or every earlier state would travel with each update
  setup({ random }) {
    const deck = random.Shuffle(PACK);
    return { table: deck.splice(0, 12), hand: deck.splice(0, 12), deck, discard: [] };
  },
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { play: { move: play, client: false } },
  playerView: ({ G: { table, hand, deck, discard }, playerID }) =>
    playerID === "0" ? { table, hand, discard, deckCount: deck.length } : { table },
};

const [port, dir] = process.argv.slice(2);
const db = dir && new FlatFile({ dir });
// node-persist's write queue would hold each write back for up to a second.
if (db) db.connect = () => db.games.init({ dir, writeQueue: false });
Server({ games: [game], db, origins: false }).run({
  port: { port: Number(port), host: "127.0.0.1" },
});
