/** Plays a scene's motion with the Web Animations API. The page already shows where it ends, so nothing waits for it. */
import { type RefObject, useEffectEvent, useLayoutEffect } from "react";
import { create } from "zustand";
import { DURATION_MS, EASING } from "../../scene/motion/timing.ts";
import type { Ghost, Track } from "../../scene/motion/track.ts";
import { MARK_NAMES } from "../../scene/slot.ts";
import "./motion.css";

/** Someone who steps faster than this is looking for a step, and not at one. */
const HURRY_MS = 160;
export const WANTS_STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

/** While the timeline is dragged, how far the motion into the current step has come, from 0 to 1. */
const useScrub = create<{ readonly progress?: number }>(() => ({}));

export function scrubTo(progress: number | undefined): void {
  useScrub.setState({ progress });
}

let lastCue = { time: -Infinity, isHurried: false };

/** Whether this cue follows hard on the last. The timeline stands still within a frame, so one step's cues agree. */
function noteCue(): boolean {
  const time = Number(document.timeline.currentTime);
  if (time !== lastCue.time) lastCue = { time, isHurried: time - lastCue.time < HURRY_MS };
  return lastCue.isHurried;
}

/**
 * Plays `tracksOf` whenever `cue` changes, on the elements under `root` that have a `data-id`. It is told
 * whether the timeline is being dragged, which always shows the way from the step before.
 */
export function useMotion(
  root: RefObject<HTMLElement | null>,
  cue: string | undefined,
  tracksOf: (isScrubbed: boolean) => readonly Track[],
): void {
  const wanted = useEffectEvent((isScrubbed: boolean) =>
    WANTS_STILLNESS.matches ? [] : tracksOf(isScrubbed),
  );
  const play = useEffectEvent((tracks: readonly Track[]) =>
    root.current ? animate(root.current, tracks) : [],
  );
  useLayoutEffect(() => {
    if (cue === undefined) return undefined;
    const isHurried = noteCue();
    let animations: Animation[] = [];
    let frame = 0;
    const stop = () => {
      cancelAnimationFrame(frame);
      for (const animation of animations) animation.cancel();
    };
    const follow = (progress: number | undefined, wasScrubbed: boolean) => {
      if (progress !== undefined && !wasScrubbed) {
        stop();
        animations = play(wanted(true));
      }
      for (const animation of animations) {
        if (progress === undefined) animation.play();
        else holdAt(animation, progress);
      }
    };

    const { progress } = useScrub.getState();
    if (progress !== undefined) follow(progress, false);
    else if (!isHurried && !isTyping()) {
      const tracks = wanted(false);
      animations = play(tracks.filter((track) => !startsUnseen(track)));
      // Setting these up would delay the step's first frame, in which none of them shows.
      const later = () => {
        for (const animation of play(tracks.filter(startsUnseen))) {
          if (animations[0]?.startTime) animation.startTime = animations[0].startTime;
          animations.push(animation);
        }
      };
      frame = requestAnimationFrame(() => {
        frame = requestAnimationFrame(later);
      });
    }
    const unsubscribe = useScrub.subscribe((now, before) => {
      if (now.progress !== before.progress) follow(now.progress, before.progress !== undefined);
    });
    return () => {
      unsubscribe();
      stop();
    };
  }, [cue]);
}

function startsUnseen({ subject, poses }: Track): boolean {
  return typeof subject !== "string" && poses[0].opacity === 0;
}

/** The picture follows every key, and must not set off anew with each. */
function isTyping(): boolean {
  return Boolean(document.activeElement?.closest(".editor"));
}

export function holdAt(animation: Animation, progress: number): void {
  animation.pause();
  // One that has reached its end would start again when it is let go.
  animation.currentTime = Math.min(progress * DURATION_MS, DURATION_MS - 1);
}

export function animate(root: HTMLElement, tracks: readonly Track[]): Animation[] {
  const objects = tracks.length > 0 ? root.querySelectorAll<HTMLElement>("[data-id]") : [];
  const byId = new Map([...objects].map((element) => [element.dataset.id, element]));
  return tracks.flatMap(({ subject, poses }) => {
    const element = typeof subject === "string" ? byId.get(subject) : root.appendChild(ghostElement(subject));
    // Two tracks may share an element, if one moves it and the other fades it.
    const moves = poses.some(({ x, y }) => x !== 0 || y !== 0);
    const fades = poses.some(({ opacity }) => opacity !== 1);
    const frames = poses.map(({ at, x, y, opacity }) => ({
      offset: at,
      easing: `cubic-bezier(${EASING})`,
      ...(moves && { translate: `${x}px ${y}px` }),
      ...(fades && { opacity }),
    }));
    const animation = element?.animate(frames, DURATION_MS);
    const remove = () => element?.remove();
    if (typeof subject !== "string") animation?.finished.then(remove, remove);
    return animation ?? [];
  });
}

function ghostElement(ghost: Ghost): HTMLElement {
  const { kind, text, x, y, width, height } = ghost;
  const element = document.createElement("span");
  element.className = kind === "value" ? "ghost slot" : `ghost ghost-${kind}`;
  element.ariaHidden = "true";
  element.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; --height: ${height}px`;
  // Drawn by the style sheet, so that it is no part of the page's text.
  element.dataset.text = text;
  if (ghost.kind !== "value") return element;
  Object.assign(element.dataset, { mark: MARK_NAMES[ghost.mark], tone: ghost.tone ?? "" });
  element.toggleAttribute("data-followed", ghost.isFollowed);
  element.toggleAttribute("data-stacked", ghost.isStacked === true);
  if (ghost.fontSize) element.style.fontSize = `${ghost.fontSize}px`;
  return element;
}
