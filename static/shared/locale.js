// How this page writes dates and times.

/** The page's language, with the device's own region if it has one for that. */
export function locale() {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => tag.split("-")[0] === lang) ?? lang;
}
