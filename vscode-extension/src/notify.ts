import * as vscode from "vscode";

/** Shows a message. Each button runs a function, or the command that it names. */
export async function notify(
  severity: "info" | "error",
  message: string,
  buttons: Record<string, string | (() => unknown)> = {},
): Promise<void> {
  // VS Code would turn [text](target) in a path or a sentence into a link.
  const text = message.replaceAll("](", "] (");
  const labels = Object.keys(buttons);
  const chosen = await (severity === "info"
    ? vscode.window.showInformationMessage(text, ...labels)
    : vscode.window.showErrorMessage(text, ...labels));
  const action = chosen === undefined ? undefined : buttons[chosen];
  await (typeof action === "string" ? vscode.commands.executeCommand(action) : action?.());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
