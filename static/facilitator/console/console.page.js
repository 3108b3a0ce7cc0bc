// The console's page: connects to the room, and draws the prompter, the outline and the controls.

import { stayAwake } from "../../shared/awake.js";
import { find, findAll, pageData, setText, showWhen } from "../../shared/dom.js";
import { ignoreSecondPresses } from "../../shared/double-press.js";
import { atWrongAddress, LiveRoom } from "../../shared/live-room.js";
import { addedSteps, isQuestion } from "../../shared/steps.js";
import { _, ngettext } from "../wording.js";
import { showCheckIns } from "./check-ins.js";
import { Commands } from "./commands.js";
import { isSkipped, timeLeftInParts } from "./forecast.js";
import { listenForKeys } from "./keys.js";
import { Lobby } from "./lobby.js";
import { Outline } from "./outline.js";
import { drawPrompter, drawTurn, scrollNotes } from "./prompter.js";
import { Questions } from "./questions.js";
import { Reading } from "./reading.js";
import { RemoteRoom } from "./remote-room.js";
import { offerInboxSwitch, offerRemotes, RoomTools } from "./room-tools.js";
import { RoomBell } from "./sound.js";
import { drawTime } from "./timekeeping.js";

const MESSAGE_MS = 6000;

/** @type {{id: string, code: string, minimum: number, rehearsal: boolean, remote: boolean, afterward: string, steps: DescribedStep[], parts: import("./forecast.js").Part[], grounding: DescribedStep[], questionNames: Record<string, string>, askings: Record<string, string>}} */
const {
  id,
  code,
  minimum,
  rehearsal,
  remote,
  afterward,
  steps: script,
  parts,
  grounding,
  questionNames,
  askings,
} = pageData("#room");
const api = `/api/rooms/${id}`;
let message = { text: "", until: 0 };
let leaving = false;
let isTimingAPart = false;

const room = remote ? new RemoteRoom(id, draw) : new LiveRoom("/console", () => ({ room: id }), draw);
const commands = new Commands(room, { minimum, rehearsal, titleOf }, say);
const outline = new Outline(parts, (command) => commands.send(command));
const questions = new Questions(new Reading(api, commands, minimum), commands, titleOf);
const bell = new RoomBell(id, remote);
const tools = new RoomTools(commands);
const lobby = rehearsal ? null : new Lobby(api, commands, say);

const actions = {
  forward: () => commands.forward(),
  back: () => commands.back(),
  hold: () => commands.hold(),
  extend: () => commands.extend(),
  end: () => commands.end(),
  ground: () => commands.ground(),
  ring: () => commands.send({ do: "ring" }),
};
for (const [name, action] of Object.entries(actions)) find(`#${name}`).addEventListener("click", action);
listenForKeys({ ...actions, blank: () => tools.flip("blank") }, () => room.state === "lobby");
addEventListener("keydown", (event) => {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isFree = !(event.target instanceof Element && event.target.closest("input, select, textarea, dialog"));
  if (!direction || !isFree || !document.querySelector(".long-notes")) return;
  event.preventDefault();
  scrollNotes(direction);
});
find("#stop-showing").addEventListener("click", () => commands.send({ do: "show", on: false }));
find("#more").addEventListener("click", () => showSidePanel(!find("#console").classList.contains("more")));
room.socket.on("room", () => isTimingAPart || showSidePanel(false));
// Minutes are added one press after another, so the panel stays open for those.
addEventListener("click", ({ target }) => {
  isTimingAPart = target instanceof Element && Boolean(target.closest(".part-tools"));
});
showCheckIns(api, room, say);
if (!rehearsal && !remote) offerRemotes(api, say);
offerInboxSwitch(api, say);
ignoreSecondPresses({ repeats: true });
stayAwake();

/** @param {string} text */
function say(text) {
  message = { text, until: Date.now() + MESSAGE_MS };
}

/** @param {boolean} open only a narrow screen ever hides it */
function showSidePanel(open) {
  find("#console").classList.toggle("more", open);
  find("#more").setAttribute("aria-expanded", String(open));
  draw();
}

/**
 * Snapshots go to phones too, so the steps added live come without their notes and labels.
 * @returns {DescribedStep[]}
 */
function allSteps() {
  const { snapshot } = room;
  if (!snapshot) return script;
  const added = addedSteps(snapshot);
  const firstOfGrounding = added.find((step) => !isQuestion(step))?.step ?? 0;
  const described = added.map((step) => {
    if (!isQuestion(step)) return { ...grounding[step.step - firstOfGrounding], ...step, section: _("Grounding") };
    const name = questionNames[step.kind];
    return { ...step, name, label: name, planned: 0, section: _("Unplanned") };
  });
  const steps = [...script, ...described];
  for (const [step, label] of Object.entries(labelsOf(snapshot))) steps[+step] = { ...steps[+step], label };
  return steps;
}

/** @param {Snapshot} snapshot */
function labelsOf({ labels, labels_in }) {
  return labels_in?.[document.documentElement.lang] ?? labels;
}

/** @param {number} question */
function titleOf(question) {
  return (allSteps()[question].text ?? "") + (askings[question] ? ` (${askings[question]})` : "");
}

function draw() {
  const { snapshot } = room;
  setText(find("#message"), currentMessage());
  if (!snapshot || leaving) return;
  const state = snapshot.state === "ended" ? "ended" : room.state;
  if (!remote && ["ended", "not_signed_in"].includes(state)) {
    leaving = true;
    location.replace(state === "ended" ? afterward : location.href);
    return;
  }
  const isOver = ["ended", "not_signed_in", "not_found"].includes(state);
  find("#console").classList.toggle("over", isOver);
  const [steps, place] = [allSteps(), isOver ? null : room.place()];
  showWhen(find("#views"), commands.isInTurn && !isOver ? "in-turn" : state);
  if (isOver) {
    for (const dialog of findAll("dialog[open]")) /** @type {HTMLDialogElement} */ (dialog).close();
    return;
  }
  bell.follow(snapshot, room.clock.now());
  showWhen(
    find("#notices"),
    (Boolean(snapshot.showing) || commands.isInTurn) && "showing",
    bell.blocked && Boolean(place) && "muted",
  );
  setText(find("#on-show"), onShow(snapshot.showing));
  find("#on-show").classList.toggle("quotes", Boolean(snapshot.showing?.text) && !commands.isInTurn);
  tools.draw(snapshot, state);
  if (state === "lobby") lobby?.draw(snapshot);
  setText(find("#phones"), ngettext("%(num)s phone", "%(num)s phones", commands.counts.phones));
  find("#inbox-count").hidden = !commands.counts.inbox;
  setText(
    find("#inbox-count"),
    ngettext("%(num)s question for later", "%(num)s questions for later", commands.counts.inbox ?? 0),
  );
  drawControls(state, place, commands.isInTurn);
  questions.draw(steps, snapshot, place?.slot.step);
  const now = room.clock.now();
  const isOnScript = !snapshot.detour && (place || state === "lobby");
  const time = { now, left: isOnScript ? timeLeftInParts(script, parts, snapshot, place, now) : null };
  drawTime(script, snapshot, place, time);
  outline.draw(state !== "lobby", place?.slot.step, { ...snapshot, labels: labelsOf(snapshot) });
  outline.drawParts(snapshot, place?.slot.step ?? -1, time);
  if (commands.isInTurn) drawTurn(steps, snapshot);
  else drawPrompter(steps, snapshot, place, { code, now, isSkipped: (step) => isSkipped(parts, snapshot, step) });
}

/** @param {Showing | null} showing */
function onShow(showing) {
  if (!showing) return _("Next shows the group the next reflection");
  if (commands.isInTurn) return _("The group is seeing the reflections in turn");
  const what = showing.text ?? (showing.words ? _("the cloud of words") : _("the poll’s totals"));
  return _("The group is seeing: %(what)s", { what });
}

function currentMessage() {
  if (room.snapshot?.state === "ended") return "";
  if (room.refusal) return room.refusal.message;
  const recent = Date.now() < message.until ? message.text : "";
  if (room.snapshot && !room.socket.connected)
    return `${_("Reconnecting.")} ${recent || _("The phones keep their place.")}`;
  if (recent) return recent;
  const misdirects = atWrongAddress() && (room.snapshot?.state ?? "lobby") === "lobby";
  if (!misdirects) return "";
  return _("This is not the address in Stillroom’s %(option)s setting, so phones may not get in.", {
    option: "--public-url",
  });
}

/**
 * @param {string} state
 * @param {Place | null} place
 * @param {boolean} inTurn whether Next and Back go through reflections
 */
function drawControls(state, place, inTurn) {
  const last = rehearsal ? _("End") : _("End and review");
  setText(find("#forward"), place || inTurn ? _("Next") : state === "lobby" ? _("Start") : last);
  setText(find("#ground"), commands.isGrounding ? _("Return to the script") : _("Ground the room"));
  find("#ground").setAttribute("aria-disabled", String(commands.justGrounded));
  setText(find("#hold"), state === "held" ? _("Resume") : _("Hold"));
  find("#back").toggleAttribute("disabled", state === "lobby" || (place?.slot.step === 0 && !inTurn));
  find("#hold").toggleAttribute("disabled", !place);
  find("#extend").toggleAttribute("disabled", !place || place.left === null);
}
