// The report: its clouds, and choosing which polls and clouds go in.

import { cloud } from "../../shared/cloud.js";
import { findAll } from "../../shared/dom.js";
import { call } from "../api.js";
import { onSwitch, redraw } from "../page.js";
import { keepSheetFresh } from "../review/sheet.js";

function drawClouds() {
  for (const words of findAll(".cloud-words")) words.replaceWith(cloud(JSON.parse(words.textContent ?? "")));
}

drawClouds();
keepSheetFresh(drawClouds);

let saving = 0;
onSwitch("#choose input", async ({ id, checked, dataset: { room, step } }) => {
  saving++;
  await call("PUT", `/api/rooms/${room}/report`, { step: Number(step), included: checked }).finally(() => saving--);
  if (!saving) redraw(id);
});
