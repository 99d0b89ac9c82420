import { findProgram } from "./programs.js";

const NAMES = ["firefox", "firefox-esr"];

/** The browser named in FIREFOX_PATH, or else one on PATH. */
export const findFirefox = () => findProgram("FIREFOX_PATH", NAMES);
