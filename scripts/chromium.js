import { findProgram } from "./programs.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser named in CHROMIUM_PATH, or else one on PATH. Undefined leaves it to Playwright's own. */
export const findChromium = () => findProgram("CHROMIUM_PATH", NAMES);

/** A full Chromium loads its address bar's popups as pages, for every context. That is a third of a short journey. */
const NEEDLESS_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"];

/** Only the last `--disable-features` counts, so Playwright's own choices are made again. */
const PLAYWRIGHT_FEATURES = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
];

export const launchOptions = () => ({
  executablePath: findChromium(),
  args: ["--disable-quic", `--disable-features=${[...NEEDLESS_FEATURES, ...PLAYWRIGHT_FEATURES].join()}`],
});
