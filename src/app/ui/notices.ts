/** The banners under the top bar. Each topic shows at most one. */
import { create } from "zustand";
import { type ErrorKind, QueryError } from "../../values/errors.ts";

/** What an error is about, and its kind. Together they pick a section of the manual. */
export interface Help {
  readonly subject:
    | "sql"
    | "pasted"
    | "table"
    | "file"
    | "generator"
    | "sample"
    | "scenario"
    | "link"
    | "lab"
    | "lesson"
    | "talk";
  readonly kind?: ErrorKind | "internal";
}

export interface Notice {
  readonly tone: "info" | "error";
  /** It quotes code in backticks. */
  readonly text: string;
  readonly help?: Help;
  readonly action?: { readonly label: string; readonly run: () => void };
}

export type Topic = "storage" | "eviction" | "worker" | "file" | "job";

export const useNotices = create<Partial<Record<Topic, Notice>>>(() => ({}));

export function notify(topic: Topic, notice: Notice | undefined): void {
  useNotices.setState({ [topic]: notice });
}

export function helpWith(subject: Help["subject"], error: unknown): Help {
  return { subject, kind: error instanceof QueryError ? error.kind : undefined };
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}
