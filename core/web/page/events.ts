// Passes the keyboard, the pointer over the scene, dropped files and the address on to the module.

import type { App } from "../generated/forcelab_web.js";

/** These keys would scroll the page, unless a lab takes them. */
const SCROLLING = /^(Space|Arrow|Page|Home)/;

/** Whether a key is meant for the browser or for the control that has the focus, and not for the lab. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  const isTyping = target.matches(
    "input:not([type=checkbox], [type=radio], [type=range]), select, textarea, .code *",
  );
  if (target.closest("dialog") || /^F\d/.test(event.code) || event.altKey) return true;
  if (event.ctrlKey || event.metaKey) {
    const copiesText = /^c$/i.test(event.key) && getSelection()?.isCollapsed === false;
    if (event.key === "Enter" && document.getElementById("code") !== null) return false;
    return copiesText || !(isTyping ? /^[so]$/i : /^[sozycv]$/i).test(event.key);
  }
  if (target.matches("[type=range], [type=radio], div[tabindex], aside") && SCROLLING.test(event.code))
    return true;
  return isTyping || (target.matches("button, a, input, summary") && /Space|Enter/.test(event.code));
}

export function listen(app: App, signal: AbortSignal): void {
  const on = <Kind extends keyof WindowEventMap>(kind: Kind, answer: (event: WindowEventMap[Kind]) => void) =>
    addEventListener(kind, answer, { signal, passive: false });

  for (const kind of ["keydown", "keyup"] as const) {
    on(kind, (event) => {
      const [down, command] = [kind === "keydown", event.ctrlKey || event.metaKey];
      const isOff = !command && !isOnScene(event) && !app.hasSingleKeys();
      if (down && (isOff || isTaken(event) || (command && event.repeat))) return;
      const hasLab = app.key(event.code, event.key, down, command, event.shiftKey);
      if (hasLab && down && (command || SCROLLING.test(event.code))) event.preventDefault();
    });
  }
  on("blur", () => app.blur());

  for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerout"] as const) {
    on(kind, (event) => {
      if (!isOnScene(event) || (kind === "pointerout" && event.pointerType !== "mouse")) return;
      if (kind === "pointerdown") (event.target as Element).setPointerCapture(event.pointerId);
      app.point(event);
    });
  }
  on("contextmenu", (event) => isOnScene(event) && event.preventDefault());
  on("wheel", (event) => {
    if (!isOnScene(event)) return;
    event.preventDefault();
    // A pinch on a touchpad comes as a small turn of the wheel with Ctrl held.
    app.scroll(-event.deltaY * (event.ctrlKey ? 3 : 0.5));
  });

  on("dragover", (event) => event.preventDefault());
  on("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    app.takeFiles(files);
  });
  on("hashchange", () => app.follow(location.hash.slice(1)));
  on("storage", () => app.reread());
  on("resize", () => app.wake());
  on("beforeunload", (event) => app.hasUnsavedWork() && event.preventDefault());
}

function isOnScene(event: Event): boolean {
  return (event.target as Element).id === "scene";
}
