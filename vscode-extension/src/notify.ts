import * as vscode from "vscode";

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};
// VS Code cuts a message to one line, of about this length, unless it has a button.
const ONE_LINE = 50;

/** Shows a message. Each button runs a function, or the command that it names. */
export async function notify(
  severity: keyof typeof SHOW,
  message: string,
  buttons: Record<string, string | (() => unknown)> = {},
): Promise<void> {
  // VS Code would turn [text](target) in a path or a sentence into a link.
  const text = message.replaceAll("](", "] (");
  const labels = Object.keys(buttons);
  if (!labels.length && text.length > ONE_LINE) labels.push("Close");
  const chosen = await SHOW[severity](text, ...labels);
  const action = chosen === undefined ? undefined : buttons[chosen];
  await (typeof action === "string" ? vscode.commands.executeCommand(action) : action?.());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
