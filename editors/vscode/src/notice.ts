/** A notification turns `[text](command:…)` into a link, and a file's name or text may look like that. */
export function plainNotice(message: string): string {
  return message.replaceAll("](", "] (");
}

/** The status bar turns `$(name)` into an icon. */
export function plainLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}
