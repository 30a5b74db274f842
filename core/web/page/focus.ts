// Keeps the keyboard's focus from being lost when the document changes.

let wanted: string | undefined;

export function focusSoon(id: string): void {
  wanted = id;
}

function focus(element: HTMLElement): void {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus();
}

/** Lets `change` change the document. If the control that had the focus goes, the part around it gets the focus. */
export function keepingFocus(change: () => void): void {
  const around: HTMLElement[] = [];
  for (let part = document.activeElement; part && part !== document.body; part = part.parentElement) {
    around.push(part as HTMLElement);
  }
  change();
  const asked = wanted === undefined ? null : document.getElementById(wanted);
  const heir = around.find((part) => part.isConnected && !part.matches(":disabled"));
  const isLost = document.activeElement === document.body || document.activeElement?.matches(":disabled");
  wanted = undefined;
  if (asked !== null) focus(asked);
  else if (isLost && heir !== undefined) focus(heir);
}
