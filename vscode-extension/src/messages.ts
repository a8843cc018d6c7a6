/** What the extension and its two webviews say to each other. */

import type { Preview, Sentence } from "./protocol";

export type PassageState = "current" | "applied" | "stale";

export type ToRewrite =
  | { type: "open"; place: string; original: string; draft: string }
  | { type: "state"; state: PassageState; source: string }
  | { type: "preview"; draft: string; preview: Preview | null; problem?: string };

export type FromRewrite =
  | { type: "ready" }
  | { type: "draft"; draft: string }
  | { type: "apply"; draft: string }
  | { type: "reload" }
  | { type: "leave" };

export type Row = Pick<Sentence, "text" | "score" | "level" | "hard" | "headline"> & { line: number };

export type ToSentences =
  | { type: "sentences"; uri: string; name: string; audience: string; threshold: number; rows: Row[] }
  | { type: "cursor"; index: number }
  | { type: "notice"; text: string; action?: string };

export type FromSentences =
  | { type: "ready" }
  | { type: "reveal"; index: number; focus: boolean }
  | { type: "rewrite"; index: number }
  | { type: "act" };
