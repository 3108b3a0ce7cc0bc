// Sending a teacher's files: documents, pictures and slides.

import { PICTURE_BYTES, UPLOAD_BYTES } from "../../shared/generated/bounds.js";
import { call, Refused } from "../api.js";
import { _ } from "../wording.js";

/** @param {File} file Windows gives a HEIC no type */
export function isPicture(file) {
  return file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name);
}

// Each sends at most one byte past its limit, which is enough for the server to refuse the file as too large.

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function textOf(file) {
  const form = new FormData();
  form.set("file", file.slice(0, UPLOAD_BYTES + 1), file.name);
  return (await call("POST", "/api/drafts/file", form)).text;
}

/**
 * One that is refused does not keep the others out.
 * @param {File[]} files
 * @returns {Promise<{pictures: AddedPicture[], problems: string[]}>}
 */
export async function addPictures(files) {
  const [pictures, problems] = [/** @type {AddedPicture[]} */ ([]), /** @type {string[]} */ ([])];
  for (const file of inOrder(files)) {
    try {
      pictures.push({ ...(await call("POST", "/api/pictures", file.slice(0, PICTURE_BYTES + 1))), name: file.name });
    } catch (problem) {
      problems.push(about(file, problem));
    }
  }
  return { pictures, problems };
}

/**
 * @param {File} file
 * @returns {Promise<AddedPicture[]>}
 */
export async function addSlides(file) {
  return (await call("POST", "/api/drafts/slides", file.slice(0, UPLOAD_BYTES + 1))).pictures;
}

/** @param {File[]} files "Week 2" comes before "Week 10" */
export function inOrder(files) {
  return [...files].sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
}

/**
 * @param {File} file
 * @param {unknown} problem
 */
export function about(file, problem) {
  if (!(problem instanceof Refused)) throw problem;
  return _("%(file)s: %(problem)s", { file: file.name, problem: problem.message });
}
