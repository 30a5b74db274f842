// Makes the document match the tree that `src/form.rs` writes, and reports what is done to its controls.

import { type ComponentChild, h, render, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CodeEditor, type Fault } from "./code.ts";
import { keepingFocus } from "./focus.ts";

export type TreeNode = string | { tag: string; attributes: Attributes; children: TreeNode[] };
type Attributes = Record<string, unknown>;

/** Reports a control's new value, and whether the control has been let go. */
type Report = (value: string, isFinal: boolean) => void;
type Act = (control: string, ...event: Parameters<Report>) => void;

type Props = { tag: string; attributes: Attributes; report: Report; children?: ComponentChild };

export function show(nodes: TreeNode[], root: Element, act: Act): void {
  const build = (node: TreeNode): ComponentChild => {
    if (typeof node === "string") return node;
    const { tag, attributes } = node;
    const control = attributes["data-control"] as string | undefined;
    const key = (attributes.id as string | undefined) ?? control;
    const children = node.children.map(build);
    if (control === undefined) return h(tag, { key, ...attributes }, children);

    const report: Report = (value, isFinal) => act(control, value, isFinal);
    if (tag === "code-editor") {
      const [text, label, fault] = [attributes.value, attributes["aria-label"], attributes.fault];
      const isPython = attributes.language === "python";
      return h(CodeEditor, { key, report, isPython, ...({ text, label, fault } as CodeProps) });
    }
    return h(controlFor(tag, attributes), { key, tag, attributes, report }, children);
  };
  keepingFocus(() => render(nodes.map(build), root));
}

type CodeProps = { text: string; label: string; fault: Fault | null };

function controlFor(tag: string, attributes: Attributes): (props: Props) => VNode<object> {
  if (tag === "input") return "checked" in attributes ? Checkbox : Input;
  if (tag === "textarea") return Input;
  if (tag === "button") return attributes.class === "held" ? HeldButton : Button;
  return tag === "select" ? Select : tag === "dialog" ? Dialog : Plot;
}

function element(tag: string, attributes: Attributes, children?: ComponentChild): VNode<object> {
  return h(tag, attributes as object, children) as VNode<object>;
}

function Button({ attributes, report, children }: Props) {
  return element("button", { ...attributes, onClick: () => report("", true) }, children);
}

/** Reports when it goes down, and again when it comes up. */
function HeldButton({ attributes, report, children }: Props) {
  const handlers = {
    onPointerDown: (event: PointerEvent) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      report("", false);
    },
    onLostPointerCapture: () => report("", true),
    onContextMenu: (event: Event) => event.preventDefault(),
    // A key or a screen reader makes a click that has no pointer.
    onClick: (event: MouseEvent) => event.detail === 0 && [false, true].map((isFinal) => report("", isFinal)),
  };
  return element("button", { ...attributes, ...handlers }, children);
}

/** A checkbox or a radio button. */
function Checkbox({ attributes, report }: Props) {
  return element("input", { ...attributes, onChange: () => report("", true) });
}

function Select({ attributes, report, children }: Props) {
  const onChange = (event: Event) => report((event.target as HTMLSelectElement).value, true);
  // A menu acts on the first item that is chosen, so a key opens it and does not step through it.
  const onKeyDown = (event: KeyboardEvent) => {
    if (attributes.class !== "menu" || !/^Arrow/.test(event.key) || event.altKey) return;
    event.preventDefault();
    (event.target as HTMLSelectElement).showPicker?.();
  };
  return element("select", { ...attributes, onChange, onKeyDown }, children);
}

/** A field or a slider. Its value is left alone while the user is changing it. */
function Input({ tag, attributes: { value, ...attributes }, report }: Props) {
  const ref = useRef<HTMLInputElement>(null);
  const isChanging = useRef(false);
  useLayoutEffect(() => {
    if (ref.current && !isChanging.current && ref.current.value !== value) ref.current.value = String(value);
  });
  const change = (isFinal: boolean) => {
    if (isFinal && !isChanging.current) return;
    isChanging.current = !isFinal;
    report(ref.current?.value ?? "", isFinal);
  };
  // A slider that is dragged back to where it was makes no `change` event.
  const [onInput, finish] = [() => change(false), () => change(true)];
  const onPointerUp = attributes.type === "range" ? finish : undefined;
  return element(tag, { ...attributes, ref, onInput, onChange: finish, onBlur: finish, onPointerUp });
}

function Dialog({ attributes, report, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing it gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return element("dialog", { ...attributes, ref, onCancel: () => report("", true) }, children);
}

/** Reports the places at which a drag across it began and now is. */
function Plot({ attributes, report }: Props) {
  const origin = useRef(0);
  const drag = (isFinal: boolean) => (event: PointerEvent) => {
    if ((event.target as Element).hasPointerCapture(event.pointerId)) {
      report(`${origin.current} ${event.offsetX}`, isFinal);
    }
  };
  const onPointerDown = (event: PointerEvent) => {
    (event.target as Element).setPointerCapture(event.pointerId);
    origin.current = event.offsetX;
  };
  return element("canvas", {
    ...attributes,
    onPointerDown,
    onPointerMove: drag(false),
    onPointerUp: drag(true),
  });
}
