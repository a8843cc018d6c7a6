/** What the server adds to LSP. docs/protocol.md describes each message. */

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Analysed {
  uri: string;
  version: number;
  audience: string;
  threshold: number;
  hard: number;
}

export interface Sentence {
  range: Range;
  text: string;
  score: number;
  level: string;
  hard: boolean;
  headline: string;
  guilty: Range[];
  words?: { range: Range; surprisal: number }[];
}

export interface Passage {
  version: number;
  range: Range;
  source: string;
  originalSource: string;
}

export interface Word {
  text: string;
  surprisal: number;
  depth: number;
}

export interface Detail {
  text: string;
  score: number;
  level: string;
  hard: boolean;
  mainReasons: { id: string; title: string; contribution: number; message: string }[];
  profile: Word[];
}

export interface Preview {
  verdict: "easier" | "same" | "harder";
  delta: number;
  note: string;
  changes: { id: string; title: string; delta: number }[];
  cautions: { id: string; message: string }[];
  original: Detail[];
  rewrite: Detail[];
}

/** Each request's parameters and result. */
export interface Requests {
  "stumble/sentences": [{ uri: string; words: boolean }, { version: number; sentences: Sentence[] }];
  "stumble/passage": [{ uri: string; position: Position }, Passage];
  "stumble/preview": [{ uri: string; range: Range; original: string; rewrite: string }, Preview];
}
