/** Whether this tab is presenting, and what. A reload comes back to it. */
import { create } from "zustand";
import { tabStorage } from "../web-storage.ts";
import { uncoverWork } from "./work.ts";

const STORAGE_KEY = "vectorscope-presenting";

export interface TalkInPlay {
  readonly text: string;
  /** It tells one playing of the same text from the next. */
  readonly startedAt: number;
  /** Its id, if it is one of the user's own. */
  readonly id?: string;
  readonly scene: number;
  /** The scene as it was when the page went, as a scenario file. */
  readonly left?: string;
}

interface Presenting {
  readonly isPresenting?: boolean;
  readonly talk?: TalkInPlay;
  /** The bar that adds steps to a talk is open. */
  readonly isCollecting?: boolean;
}

export const usePresenting = create<Presenting>(() => JSON.parse(tabStorage.getItem(STORAGE_KEY) ?? "{}"));

usePresenting.subscribe((state) => tabStorage.setItem(STORAGE_KEY, JSON.stringify(state)));

export function startPresenting(): void {
  usePresenting.setState({ isPresenting: true });
}

export function presentTalk(text: string, id?: string, scene = 0): void {
  usePresenting.setState({ isPresenting: true, talk: { text, id, scene, startedAt: Date.now() } });
}

export async function presentFiveMinutes(): Promise<void> {
  presentTalk((await import("../../lessons/talk/five-minutes.md?raw")).default);
}

export function stopPresenting(): void {
  usePresenting.setState({ isPresenting: false, talk: undefined });
  uncoverWork();
}
