// Written by `make generate` from the Python source. Do not edit.

export const MEGABYTE = 1000000;
export const SCRIPT_BYTES = 1000000;
export const SCRIPT_LINES = 50000;
export const UPLOAD_BYTES = 10000000;
export const UNPACKED_BYTES = 50000000;
export const STEPS = 2000;
export const SILENCE_HOURS = 4;
export const SILENCE_SECONDS = 14400;
export const STRIKES = 108;
export const FIT_MINUTES = 1440;
export const TITLE_CHARACTERS = 200;
export const SLOWEST_WORDS_A_MINUTE = 30;
export const FASTEST_WORDS_A_MINUTE = 300;
export const HIGHEST_MINIMUM = 20;
export const DAYS_KEPT = 3650;
export const ADDED_QUESTIONS = 100;
export const LIVE_POLL_OPTIONS = 20;
export const EXTEND_SECONDS = 3600;
export const PHRASE_CHARACTERS = 500;
export const REFLECTION_CHARACTERS = 5000;
export const HIDDEN_WORDS = 200;
export const NOTES_CHARACTERS = 100000;
export const PHONES_IN_A_ROOM = 10000;
export const ANSWERS_TO_A_QUESTION = 20000;
export const CHECK_INS_WAITING = 200;
export const WRONG_CODES_A_MINUTE = 300;
