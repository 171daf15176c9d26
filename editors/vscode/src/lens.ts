/** Makes a double click on a lens count once. Its second click may land on the lens that the first one brought. */

const DOUBLE_CLICK_MS = 500;

type Execute = (command: string, args: unknown[]) => unknown;

export function oncePerDoubleClick(): (command: string, args: unknown[], next: Execute) => unknown {
  let last = { target: "", time: -Infinity };
  return (command, args, next) => {
    const click = { target: JSON.stringify([command, args[0]]), time: Date.now() }; // The first argument is the file.
    if (click.target === last.target && Math.abs(click.time - last.time) < DOUBLE_CLICK_MS) {
      return undefined;
    }
    last = click;
    return next(command, args);
  };
}
