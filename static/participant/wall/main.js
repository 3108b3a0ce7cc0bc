// The wall: how to join, and then the same words and silences as every phone.

import { stayAwake } from "../../shared/awake.js";
import { find, setText, showWhen } from "../../shared/dom.js";
import { LiveRoom } from "../../shared/live-room.js";
import { Stage } from "../../shared/stage.js";
import { choicesOf, kindOf } from "../../shared/steps.js";
import { recall, remember } from "../../shared/storage.js";

const wall = find("#wall");
const code = wall.dataset.code ?? "";
const stage = new Stage();
/** @type {Step[]} */
let script = [];
let blank = false;
let blankedByConsole = false;

// The console's link brings the pass, so that a wall can be opened in a locked room.
if (location.hash) remember(`${code}:wall`, location.hash.slice(1));
history.replaceState(null, "", location.pathname + location.search);

const room = new LiveRoom("/", () => ({ code, wall: true, pass: recall(`${code}:wall`) }), draw);
room.socket.on("welcome", (/** @type {Welcome} */ welcome) => {
  remember(`${code}:wall`, welcome.pass);
  script = welcome.steps;
  stage.language = welcome.language;
  setText(find("#title"), welcome.title);
});
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (ctrlKey || metaKey) return;
  if (["b", "B", "."].includes(key)) blank = !blank;
  if (key === "f") document.documentElement.requestFullscreen();
  draw();
});
stayAwake();

function draw() {
  const { snapshot, state } = room;
  const [steps, place] = [room.withAdded(script), room.place()];
  if (snapshot && snapshot.blanked !== blankedByConsole) blank = blankedByConsole = snapshot.blanked;
  wall.classList.toggle("blank", blank);
  stage.draw(steps, place, snapshot?.showing);
  const step =
    place && !snapshot?.showing && !snapshot?.closed.includes(place.slot.step) ? steps[place.slot.step] : undefined;
  const inScript = !stage.root.hidden;
  showWhen(
    wall,
    inScript ? step && kindOf(step).answer !== null && "asks" : state,
    !inScript && "title",
    inScript && !snapshot?.locked && "corner",
  );
  setText(find("#options"), step ? choicesOf(step).join("  ·  ") : "");
}
