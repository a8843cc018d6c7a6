/** A scratch machine for the set-up tests: storage, a workspace and a PATH of their own. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { TestContext } from "node:test";

import type { Surroundings } from "../../src/server/programs";

export function machine(t: TestContext) {
  const root = mkdtempSync(join(tmpdir(), "stumble é & "));
  t.after(() => rmSync(root, { recursive: true, force: true }));
  const path = (name: string) => join(root, name);
  mkdirSync(path("storage"));
  const where: Surroundings = { storage: path("storage"), env: { PATH: path("bin") }, untrusted: [] };

  /** Writes a program that prints `answer`, and leaves NAME.ran behind. */
  function program(name: string, answer: string, status = 0): string {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), `#!/bin/sh\n: > "$0.ran"\necho "${answer}"\n${status ? `exit ${status}\n` : ""}`, {
      mode: 0o755,
    });
    return path(name);
  }
  return { path, where, program };
}

export const needsShell = { skip: process.platform === "win32" && "the stand-in programs are shell scripts" };
