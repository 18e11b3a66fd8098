// A one-process server for the same guests, at the product's rates. As "floor" it sends each a byte.
// As "json" it runs Tanks and sends each their view as JSON, without the parts that have not changed.
import { WebSocketServer } from "ws";
import { viewStride } from "../../../extension/match/packets/view-packet";
import { PACKET_TAG } from "../../../extension/match/wire";
import { fixedOrigin } from "../../../extension/protocol/record";
import { checkGame } from "../../../extension/simulation/loaded-game";
import { Simulation } from "../../../extension/simulation/simulation";
import tanks from "../../../games/tanks/game";

const isFloor = process.argv[2] === "floor";
const game = checkGame(tanks, fixedOrigin(1));
const simulation = Simulation.start(game, { saved: [], players: [] });
const stride = viewStride(game.fps);
const TAG = Buffer.of(PACKET_TAG);
const guests = [];
let record = { joins: [], inputs: [] };

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
  process.send(server.address().port),
);
server.on("connection", (socket) => {
  const id = guests.push({ socket, id: guests.length + 1, sent: new WeakSet() });
  record.joins.push({ id, name: `Player ${id}`, isBot: false, connected: true });
  socket.on("error", () => {});
  if (isFloor) return;
  socket.on("message", (bytes) => {
    const { change } = JSON.parse(bytes.toString());
    if (change) record.inputs.push([id, change]);
  });
});

function toJson({ terrain, board, radar, ...moving }, sent) {
  const isNew = (part) => !sent.has(part) && sent.add(part);
  const bytes = (values) => Buffer.from(values).toString("base64");
  const chunks = terrain.chunks.filter(isNew).map(({ id, tiles }) => ({ id, tiles: bytes(tiles) }));
  return JSON.stringify({
    ...moving,
    chunks,
    board: isNew(board) ? board : undefined,
    radar: isNew(radar) ? bytes(radar) : undefined,
  });
}

// Like the product, it wakes once for each view.
let views = 0;
const startMs = performance.now();
(function run() {
  if (isFloor) for (const { socket } of guests) socket.send(TAG);
  else {
    for (let i = 0; i < stride; i++) simulation.step(i === 0 ? record : {});
    simulation.look((viewOf) => {
      for (const { socket, id, sent } of guests) socket.send(`\x01${toJson(viewOf(id), sent)}`);
    });
  }
  record = { joins: [], inputs: [] };
  setTimeout(run, startMs + (++views * stride * 1000) / game.fps - performance.now());
})();
process.on("disconnect", () => process.exit());
