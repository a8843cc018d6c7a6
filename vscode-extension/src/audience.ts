/** The picker that changes the audience. */

import * as vscode from "vscode";

const AUDIENCES = {
  plain: "Anyone, even in a hurry: forms, notices, health advice",
  general: "Adults who read with ease",
  expert: "Specialists in the subject",
};
const LEVELS = {
  A1: "Beginner",
  A2: "Elementary",
  B1: "Intermediate",
  B2: "Upper intermediate",
  C1: "Advanced",
  C2: "Proficient",
};

type Choice = vscode.QuickPickItem & { value?: string };

export async function chooseAudience(uri: vscode.Uri | undefined): Promise<void> {
  const settings = vscode.workspace.getConfiguration("stumble", uri);
  const current = settings.get("audience");
  const choice = (value: string, label: string, description: string): Choice => ({
    value,
    label,
    description: value === current ? `${description} (current)` : description,
  });
  const group = (label: string, names: Record<string, string>): Choice[] => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...Object.entries(names).map(([name, description]) => choice(name, name, description)),
  ];
  const chosen = await vscode.window.showQuickPick(
    [
      choice("", "Project default", "What the config file says, or general"),
      ...group("Readers", AUDIENCES),
      ...group("Learners of English", LEVELS),
    ],
    { title: "Stumble", placeHolder: "Who will read this?" },
  );
  if (chosen?.value === undefined) return;

  // The choice beats config files, so it is kept to this workspace where there is one.
  const held = settings.inspect("audience");
  let target = vscode.ConfigurationTarget.Global;
  let inherited: unknown;
  if (vscode.workspace.workspaceFile && held?.workspaceFolderValue !== undefined) {
    target = vscode.ConfigurationTarget.WorkspaceFolder;
    inherited = held.workspaceValue ?? held.globalValue;
  } else if (vscode.workspace.workspaceFolders) {
    target = vscode.ConfigurationTarget.Workspace;
    inherited = held?.globalValue;
  }
  await settings.update("audience", chosen.value || inherited ? chosen.value : undefined, target);
}
