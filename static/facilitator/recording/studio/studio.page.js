// The studio, where the teacher reads a script aloud: connects the microphone, the prompter and the takes.

import { find, findAll, pageData, setText, showWhen } from "../../../shared/dom.js";
import { call, Refused } from "../../api.js";
import { confirmed } from "../../confirm.js";
import { leaveFor, onClick } from "../../page.js";
import { _, ngettext } from "../../wording.js";
import { LineList } from "./line-list.js";
import { Microphone } from "./microphone.js";
import { Prompter } from "./prompter.js";
import { Takes } from "./takes.js";
import { asWav } from "./wav.js";

const ASK_EVERY_MS = 1000;

/** @type {Studio & {lines: Line[], rate: number, replaces: boolean}} */
const studio = pageData("#studio-data");
const panel = find("#studio");
const api = `/api/scripts/${panel.dataset.id}`;
const lines = studio.lines.map((line, index) => ({ ...line, number: index + 1 }));
let { live } = studio;
/** @type {"asking" | "missing" | "denied" | "broken" | undefined} */
let obstacle;
/** @type {Map<string, string>} what went wrong, by the key of its step */
const problems = new Map();

const takes = new Takes(api, studio.takes, (key, problem) => {
  problems.delete(key);
  if (problem) {
    const values = { number: numberOf(key), cause: problem.message };
    const isWaiting = takes.stateOf(key) === "saving";
    problems.set(
      key,
      isWaiting
        ? _("Step %(number)s is not saved yet. %(cause)s", values)
        : _("Step %(number)s was not kept. %(cause)s", values),
    );
    prompter.stop(); // Otherwise the teacher might read on into a dead microphone.
  }
  draw();
});
const list = new LineList(lines, takes, (key) => read(lines.filter((line) => line.key === key)));
const prompter = new Prompter(lines.length, {
  onTake: (key, heard) => takes.add(key, asWav(heard, studio.rate)),
  onStop(why) {
    if (why) problems.set("", why);
    draw();
  },
});

const unread = () => lines.filter(({ key }) => takes.stateOf(key) === "unread");

/** @param {string} key */
function numberOf(key) {
  return lines.findIndex((line) => line.key === key) + 1;
}

function sendKept() {
  const keys = lines.map(({ key }) => key);
  return takes.sendKept(keys, (key) =>
    confirmed({
      title: _("Step %(number)s has two takes", { number: numberOf(key) }),
      text: _("One was left unsent in this browser, and another has been saved since. Only one can stay."),
      yes: _("Use the unsent one"),
      no: _("Keep the saved one"),
    }),
  );
}

/** @param {typeof lines} toRead */
async function read(toRead) {
  if (obstacle === "asking") return;
  list.play("");
  problems.clear();
  obstacle = "asking";
  draw();
  const opened = await Microphone.open(() => {
    obstacle = "broken";
    prompter.stop();
  });
  obstacle = opened instanceof Microphone ? undefined : opened;
  if (opened instanceof Microphone) {
    if (live) opened.close();
    else prompter.read(opened, toRead);
  } else panel.scrollIntoView({ block: "nearest" });
  draw();
}

function draw() {
  const left = unread().length;
  const progress = left ? (left === lines.length ? "new" : "some") : takes.areSaving ? "saving" : "all";
  const action = left ? !live && "can-read" : progress === "all" && "can-make";
  showWhen(panel, (!live || !left) && progress, action, live ? "live" : obstacle, problems.size > 0 && "problem");
  setText(find("#left"), ngettext("%(num)s step is still to be read.", "%(num)s steps are still to be read.", left));
  const isNew = problems.size > 0 && !find("#problem").textContent;
  setText(find("#problem"), [...problems.values()].join(" "));
  if (isNew) panel.scrollIntoView({ block: "nearest" });
  find("#live-room", HTMLAnchorElement).href = `/console/rooms/${live}`;
  find("#delete-takes").hidden = !takes.anySaved;
  for (const button of findAll("#lines [name=read]")) button.hidden = !!live;
  list.draw();
}

async function keepAsking() {
  try {
    live = await takes.refresh();
    if (live) prompter.stop();
    else await sendKept();
    draw();
  } catch (problem) {
    if (!(problem instanceof Refused)) throw problem;
  }
  setTimeout(keepAsking, ASK_EVERY_MS);
}

onClick("#begin", () => read(unread()));
onClick("#make", async () => {
  const text = _("It has one that was not made from these takes. That stays only with rooms that have ended.");
  const question = { title: _("Replace the recording?"), text, yes: _("Replace it"), no: _("Keep it") };
  if (studio.replaces && !(await confirmed(question))) return;
  await call("POST", `${api}/making`, { voice: "own" });
  await leaveFor(`/console/scripts/${panel.dataset.id}/recording${location.search}`);
});
onClick("#delete-takes", async () => {
  const text = _("A recording that was made from them stays. To change it, you would read the whole script again.");
  if (!(await confirmed({ title: _("Delete all takes?"), text, yes: _("Delete for good"), no: _("Keep them") })))
    return;
  await takes.deleteAll();
  draw();
});
draw();
if (!live) sendKept().then(draw);
setTimeout(keepAsking, ASK_EVERY_MS);
