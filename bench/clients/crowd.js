// Fills a room with phones, and times joining, reconnecting, and Next to the last of them.

import { execFileSync } from "node:child_process";
import { connect, connectConsole, finish, median, pause, settings } from "./sockets.js";

const AT_ONCE = 40;
const ROUNDS = 15;
const phones = [];

const residentBytes = () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(settings.pid)])) * 1024;

/** @param {number} seat */
async function join(seat) {
  phones[seat]?.disconnect();
  const phone = await connect("/", { code: settings.code, seat: String(seat) });
  // Timed at the wire, so that a server is not charged for this process's unzipping.
  phone.io.engine.transport.ws._socket.prependListener("data", () => {
    phone.heardAt = performance.now();
  });
  phones[seat] = phone;
}

/**
 * Milliseconds for each phone: the median over groups that join together.
 * @param {number} from
 * @param {number} to
 */
async function joinSeats(from, to) {
  const costs = [];
  for (let first = from; first < to; first += AT_ONCE) {
    const started = performance.now();
    await Promise.all(Array.from({ length: AT_ONCE }, (_, offset) => join(first + offset)));
    costs.push((performance.now() - started) / AT_ONCE);
  }
  return median(costs);
}

async function nextToLastPhone() {
  const heard = phones.map((phone) => new Promise((resolve) => phone.once("room", () => resolve(phone.heardAt))));
  const pressed = performance.now();
  desk.emit("command", { do: "next", snapshot: settings.snapshot }, () => {});
  return Math.max(...(await Promise.all(heard))) - pressed;
}

const desk = await connectConsole();
const empty = residentBytes();
await joinSeats(0, 200);
const joining = [await joinSeats(200, 400)];
const reconnecting = [await joinSeats(0, 400)];
await joinSeats(400, settings.phones - 200);
joining.push(await joinSeats(settings.phones - 200, settings.phones));
const times = [];
for (let round = 0; round < ROUNDS; round++) {
  await pause(200);
  times.push(await nextToLastPhone());
}
const kbEach = (residentBytes() - empty) / settings.phones / 1000;
reconnecting.push(await joinSeats(0, 400));
finish({ next: median(times), kbEach, joining, reconnecting });
