// The console: joins its parts to the room.

import { stayAwake } from "../shared/awake.js";
import { find, pageData, setText, showWhen } from "../shared/dom.js";
import { LiveRoom } from "../shared/live-room.js";
import { counted } from "../shared/words.js";
import { offerAddresses } from "./address.js";
import { Commands } from "./commands.js";
import { listenForKeys } from "./keys.js";
import { Outline } from "./outline.js";
import { drawPrompter } from "./prompter.js";
import { Questions } from "./questions.js";
import { roomBell } from "./sound.js";

const MESSAGE_MS = 6000;

/** @type {{id: string, minimum: number, rehearsal: boolean, afterward: string, steps: Step[]}} */
const { id, minimum, rehearsal, afterward, steps } = pageData("#room");
let message = { text: "", until: 0 };
let leaving = false;

const room = new LiveRoom("/console", () => ({ room: id }), draw);
const commands = new Commands(room, { minimum, rehearsal }, (text) => {
  message = { text, until: Date.now() + MESSAGE_MS };
});
const outline = new Outline((step) => commands.send({ do: "goto", step }));
const questions = new Questions(id, commands);
const bell = roomBell();

const actions = {
  forward: () => commands.forward(),
  back: () => commands.send({ do: "back" }),
  hold: () => commands.hold(),
  extend: () => commands.send({ do: "extend", seconds: 30 }),
  end: () => commands.end(),
};
for (const [name, action] of Object.entries(actions)) find(`#${name}`).addEventListener("click", action);
listenForKeys(actions);
if (!rehearsal) offerAddresses();
stayAwake();

function draw() {
  const { snapshot } = room;
  setText(find("#message"), currentMessage());
  if (!snapshot || leaving) return;
  if (snapshot.state === "ended") {
    leaving = true;
    location.replace(afterward);
    return;
  }
  const place = room.place();
  showWhen(find("#views"), snapshot.state);
  setText(find("#phones"), counted(commands.counts.phones, "phone"));
  drawPrompter(steps, snapshot, place);
  drawControls(snapshot, place);
  questions.draw(steps, snapshot, place?.slot.step);
  outline.draw(snapshot.state !== "lobby", place?.slot.step);
  bell.follow(snapshot, room.clock.now());
  find("#sound-blocked").hidden = !bell.blocked || !place;
}

function currentMessage() {
  if (room.refusal) return room.refusal.message;
  if (room.snapshot && !room.socket.connected) return "Reconnecting. The phones keep their place.";
  return Date.now() < message.until ? message.text : "";
}

/**
 * @param {Snapshot} snapshot
 * @param {Place | null} place
 */
function drawControls({ state }, place) {
  setText(find("#forward"), place ? "Next" : state === "lobby" ? "Start" : rehearsal ? "End" : "End and review");
  setText(find("#hold"), state === "held" ? "Resume" : "Hold");
  find("#back").toggleAttribute("disabled", state === "lobby" || place?.slot.step === 0);
  find("#hold").toggleAttribute("disabled", !place);
  find("#extend").toggleAttribute("disabled", !place || place.left === null);
}
