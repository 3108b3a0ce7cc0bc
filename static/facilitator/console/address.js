// Which of this computer's addresses the QR code uses.

import { find, findAll } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";

export function offerAddresses() {
  const picker = find("#address", HTMLSelectElement);
  const show = () => {
    for (const way of findAll("[data-address]")) way.hidden = way.dataset.address !== picker.value;
    find("#open-wall", HTMLAnchorElement).search = `address=${encodeURIComponent(picker.value)}`;
  };
  if ([...picker.options].some(({ value }) => value === recall("address"))) picker.value = recall("address");
  picker.addEventListener("change", () => {
    remember("address", picker.value);
    show();
  });
  show();
}
