/** The status bar, and what it and the side view say while there is no server. */

import * as vscode from "vscode";

import type { Analyses } from "./analyses";
import type { Server, ServerState } from "./server/server";

interface Notice {
  label: string;
  text: string;
  action: string;
  command: string;
}

const LOG = { action: "Show Log", command: "stumble.showLog" };

export const NOTICES: Partial<Record<ServerState, Notice>> = {
  starting: { label: "$(loading~spin) Stumble", text: "Stumble is starting.", ...LOG },
  installing: { label: "$(loading~spin) Installing Stumble", text: "Stumble is installing its server.", ...LOG },
  missing: {
    label: "$(cloud-download) Install Stumble",
    text: "Stumble needs its server to check your writing.",
    action: "Install",
    command: "stumble.installServer",
  },
  stopped: {
    label: "$(error) Stumble stopped",
    text: "Stumble's server is not running.",
    action: "Restart",
    command: "stumble.restartServer",
  },
};

export function showStatus(server: Server, analyses: Analyses): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "Stumble";

  function show(text: string, tooltip: string, command: string): void {
    Object.assign(item, { text, tooltip, command, accessibilityInformation: { label: tooltip, role: "button" } });
    item.show();
  }

  const listener = analyses.onDidChange(() => {
    const notice = NOTICES[server.state];
    const analysis = analyses.of(analyses.editor?.document);
    void vscode.commands.executeCommand("setContext", "stumble.analysed", analysis !== undefined);
    if (notice) {
      show(notice.label, `${notice.text} ${notice.action}`, notice.command);
    } else if (analysis) {
      const { hard, audience } = analysis;
      const count = `${hard} hard sentence${hard === 1 ? "" : "s"}`;
      const tooltip = `Stumble: ${count}. Audience: ${audience}. Click to change the audience.`;
      show(`$(${hard ? "book" : "check"}) ${count} · ${audience}`, tooltip, "stumble.chooseAudience");
    } else {
      item.hide();
    }
  });
  return vscode.Disposable.from(item, listener);
}
