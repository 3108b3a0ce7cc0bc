// Sends a room's answers all at once, and as many requests to an empty route.

import { randomBytes } from "node:crypto";
import { request } from "node:http";
import { connectConsole, finish, median, pause, settings } from "./sockets.js";

/**
 * Each on a connection of its own, as each phone's would be.
 * @param {string} path
 * @param {object} [body]
 */
function call(path, body) {
  return new Promise((resolve, reject) => {
    const sending = request(settings.url + path, { method: body ? "POST" : "GET", agent: false }, (reply) => {
      reply.resume().on("end", () => (reply.statusCode === 200 ? resolve(0) : reject(new Error(reply.statusMessage))));
    });
    sending.on("error", reject).end(JSON.stringify(body));
  });
}

/** @param {(text: string) => Promise<unknown>} send */
async function burst(send) {
  await pause(300);
  const started = performance.now();
  await Promise.all(settings.texts.map(send));
  return performance.now() - started;
}

/**
 * @param {number} step
 * @param {string} text
 */
function answer(step, text) {
  return call("/api/answers", { pass: settings.pass, step, receipt: randomBytes(16).toString("hex"), text });
}

const desk = await connectConsole();
const [empty, answers, presses] = [[], [], []];
for (let step = 0; step < settings.rounds; step++) {
  empty.push(await burst(() => call("/healthz")));
  answers.push(await burst((text) => answer(step, text)));
  // Next is pressed in a burst of its own, after a different share of it each time.
  let confirmed = 0;
  await burst(async (text) => {
    await answer(step, text);
    if (++confirmed !== 1 + Math.floor((step * settings.texts.length) / settings.rounds)) return;
    const pressed = performance.timeOrigin + performance.now();
    const { schedule } = await desk.emitWithAck("command", { do: "next" });
    presses.push([pressed, schedule[0].starts]);
  });
}
finish({ empty: median(empty), answers: median(answers), presses });
