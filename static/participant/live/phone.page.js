// The phone's page: connects to the room, and draws the step, the cards and the controls.

import { allowSleep, stayAwake } from "../../shared/awake.js";
import { find, findAll, setText, showWhen } from "../../shared/dom.js";
import { ignoreSecondPresses } from "../../shared/double-press.js";
import { LiveRoom } from "../../shared/live-room.js";
import { Stage } from "../../shared/stage.js";
import { addedSteps, kindOf } from "../../shared/steps.js";
import { recall, remember } from "../../shared/storage.js";
import { fillInPromises } from "../answering/card.js";
import { Cards } from "../answering/cards.js";
import { CheckIn } from "../answering/check-in.js";
import { Notebook } from "../answering/notebook.js";
import { TakeHome } from "../between_classes/take-home.js";
import { Comfort } from "./comfort.js";
import { Darkness } from "./darkness.js";
import { View } from "./view.js";

const QUIET_OUTAGE_MS = 5000;

const phone = find("#phone");
const { code = "", joinCode, course } = phone.dataset;
// A course's code moves on to the next class, and a reload must come back to what was written in this one.
if (course) history.replaceState(null, "", `/r/${code}`);
const notebook = new Notebook(code);
const stage = new Stage();
const cards = new Cards(notebook);
const comfort = new Comfort(code, stage);
const checkIn = new CheckIn(notebook);
const view = new View();
const darkness = new Darkness();
const takeHome = new TakeHome(code, notebook);
/** @type {Step[]} */
let script = [];
let language = "";
let lastConnected = Date.now();

const room = new LiveRoom("/", () => ({ code, pass: notebook.welcome?.pass, seat: notebook.seat }), draw);
room.socket.on("welcome", (/** @type {Welcome} */ welcome) => {
  // Past the limit on wrong codes, this page was served without knowing that its code is a course's.
  if (welcome.code !== code) return location.replace(`/r/${welcome.code}`);
  notebook.welcome = welcome;
  takeUp(welcome);
});
room.socket.on("connect_error", (/** @type {{data?: Refusal}} */ { data }) => {
  if (course && data?.error === "room_ended") location.replace(`/r/${course}`);
  if (data?.error === "between_classes") location.reload();
});
room.socket.on("room", (/** @type {Snapshot} */ { added }) => {
  notebook.added = added;
});
// Drafts show at once after a reload, even if the room cannot be reached.
if (notebook.welcome) takeUp(notebook.welcome);

for (const opener of findAll("[data-opens]")) {
  opener.addEventListener("click", () => find(`#${opener.dataset.opens}`, HTMLDialogElement).showModal());
}
setText(find("#way-in bdi"), `${location.host} · ${joinCode}`);
find("#understood").addEventListener("click", () => remember(`${code}:greeted`, true));
for (const event of ["input", "submit"]) addEventListener(event, draw);
ignoreSecondPresses({ repeats: false });
// Deferred, because a radio button's click comes before the input event that saves it.
addEventListener("click", () => setTimeout(draw));
stayAwake().then((sure) => {
  find("#awake-hint").hidden = sure;
});

/** @param {Welcome} welcome */
function takeUp(welcome) {
  script = welcome.steps;
  language = welcome.language;
  setText(find("#title"), welcome.title);
  find("#expiry").hidden = !welcome.delete_after_days;
  fillInPromises(find("#greeting"), welcome);
}

function draw() {
  const snapshot = room.refusal ? null : room.snapshot;
  const place = snapshot && room.place();
  const step = place?.slot.step;
  const steps = [...script, ...(room.snapshot ? addedSteps(room.snapshot) : notebook.added)];
  const deleted = room.refusal?.error === "wrong_code" && script.length > 0;
  const state = deleted ? "deleted" : room.state;
  const showing = snapshot?.showing;
  const grounding = Boolean(snapshot?.detour?.grounding);
  const inBreak = place?.slot.phase === "break" && !showing;
  const moment = showing ? JSON.stringify(showing) : String(step ?? state);

  view.around(moment, cards.typingIn, () => {
    stage.language = comfort.voice.language = grounding ? document.documentElement.lang : language;
    stage.draw(steps, place, showing);
    find("#interlude").hidden = !stage.root.hidden;
    showWhen(find("#interlude-words"), state);
    find("#to-course").hidden = !course || !["lobby", "finished", "ended", "room_locked"].includes(state);
    drawGreeting(state);
    cards.draw(steps, { ...snapshot, step: showing ? undefined : step, state });
    takeHome.draw(state);
    drawCare(snapshot);
    find("#way-in").hidden = !inBreak || Boolean(snapshot?.locked);
    checkIn.draw();
    phone.classList.toggle("writing", cards.anyInView || !find("#greeting").hidden);
    stage.fit();
  });
  const wakes = step === undefined ? state !== "lobby" : kindOf(steps[step]).needsEyes;
  darkness.draw({
    dimmed: Boolean(snapshot?.dimmed) && !comfort.staysLit,
    needsEyes: grounding ? "grounding" : (wakes || Boolean(showing)) && moment,
    busy: cards.inUse || !find("#greeting").hidden,
  });
  comfort.follow(steps, room, step);
  allowSleep(inBreak && Boolean(place.left));

  if (room.socket.connected || room.refusal || state === "ended") lastConnected = Date.now();
  find("#offline").hidden = Date.now() - lastConnected < QUIET_OUTAGE_MS;
}

/**
 * Shows the privacy greeting: in the lobby until the start, and to a latecomer until they dismiss it.
 * @param {string} state
 */
function drawGreeting(state) {
  const greeted = recall(`${code}:greeted`);
  if (state === "lobby" && !greeted && !document.hidden) remember(`${code}:greeted`, true);
  find("#greeting").hidden = state !== "lobby" && (greeted || !["running", "held", "finished"].includes(state));
  find("#understood").hidden = state === "lobby";
}

/** @param {Snapshot | null} snapshot */
function drawCare(snapshot) {
  if (!snapshot) return;
  for (const offer of findAll("[data-opens=check-in]"))
    offer.hidden = !snapshot.check_ins || snapshot.state === "ended";
  for (const line of findAll(".help-contact")) {
    line.hidden = !snapshot.help_contact;
    setText(find("bdi", HTMLElement, line), snapshot.help_contact);
  }
}
