// The phone: follows the room, and keeps a card for everything that it asks.

import { stayAwake } from "../shared/awake.js";
import { find, setText, showWhen } from "../shared/dom.js";
import { LiveRoom } from "../shared/live-room.js";
import { Stage } from "../shared/stage.js";
import { Card } from "./card.js";
import { Notebook } from "./notebook.js";
import { Outbox } from "./outbox.js";
import { fillInPromises } from "./promises.js";

const QUIET_OUTAGE_MS = 5000;

const phone = find("#phone");
const code = phone.dataset.code ?? "";
const notebook = new Notebook(code);
const outbox = new Outbox(notebook);
const stage = new Stage();
const showAllButton = find("#show-all");
/** @type {Map<number, Card>} */
const cards = new Map();
/** @type {Step[]} */
let steps = [];
let furthestStep = -1;
let lastConnected = Date.now();
let showAll = false;
let screenStaysOn = true;

const room = new LiveRoom("/", () => ({ code, pass: notebook.welcome?.pass, seat: notebook.seat }), draw);
room.socket.on("welcome", (/** @type {Welcome} */ welcome) => {
  notebook.welcome = welcome;
  takeUp(welcome);
});
// Drafts show at once after a reload, even if the room cannot be reached.
if (notebook.welcome) takeUp(notebook.welcome);

showAllButton.addEventListener("click", () => {
  showAll = !showAll;
  showAllButton.setAttribute("aria-expanded", String(showAll));
});
for (const event of ["input", "click", "submit"]) addEventListener(event, draw);
stayAwake().then((sure) => {
  screenStaysOn = sure;
});

/** @param {Welcome} welcome */
function takeUp(welcome) {
  steps = welcome.steps;
  setText(find("#title"), welcome.title);
  find("#expiry").hidden = !welcome.delete_after_days;
  fillInPromises(find("#interlude"), welcome);
  steps.forEach((step, index) => {
    if (cards.has(index) || !["reflect", "poll", "journal"].includes(step.kind)) return;
    const card = new Card(index, step, notebook, outbox);
    card.form.hidden = true;
    cards.set(index, card);
    // Newest first, so that the current question's box sits under its words.
    find("#cards").prepend(card.form);
  });
}

function draw() {
  const place = room.refusal ? null : room.place();
  const deleted = room.refusal?.error === "wrong_code" && steps.length > 0;
  const state = deleted ? "deleted" : (room.refusal?.error ?? room.snapshot?.state ?? "joining");
  stage.draw(steps, place);
  find("#interlude").hidden = Boolean(place);
  showWhen(find("#interlude-words"), state);
  find("#awake-hint").hidden = screenStaysOn || state !== "lobby";
  drawCards(place?.slot.step, state);

  if (room.socket.connected || room.refusal || state === "ended") lastConnected = Date.now();
  find("#offline").hidden = Date.now() - lastConnected < QUIET_OUTAGE_MS;
}

/**
 * @param {number | undefined} currentStep
 * @param {string} state
 */
function drawCards(currentStep, state) {
  const over = ["finished", "ended", "deleted"].includes(state);
  const { open = [], closed = [] } = /** @type {Partial<Snapshot>} */ (room.snapshot ?? {});
  furthestStep = Math.max(furthestStep, currentStep ?? -1);
  for (const [index, card] of cards) {
    const isJournal = steps[index].kind === "journal";
    card.draw({
      step: currentStep,
      reached: isJournal ? state === "finished" || index <= furthestStep : open.includes(index),
      closed: closed.includes(index) || (state === "deleted" && !isJournal),
      showAll: showAll || over,
    });
  }
  const all = [...cards.values()];
  const writing = all.some((card) => !card.form.hidden);
  phone.classList.toggle("writing", writing);
  showAllButton.hidden = over || !(showAll || all.some((card) => card.worthShowing && card.form.hidden));
}
