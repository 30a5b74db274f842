// The editor of a lab's text, and of a student's Python.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Where the text is wrong, and why. Lines are counted from 1, and columns from 0. */
export type Fault = { line: number; column: number; length: number; message: string };

type Props = {
  text: string;
  label: string;
  fault: Fault | null;
  isPython: boolean;
  report: (text: string, isFinal: boolean) => void;
};

const PYTHON = [
  pythonLanguage,
  syntaxHighlighting(classHighlighter),
  indentUnit.of("    "),
  indentOnInput(),
  // Tab indents, unless Escape comes before it. Ctrl+Enter is the page's key for Run, and adds no line.
  keymap.of([indentWithTab, { key: "Mod-Enter", run: () => true }]),
];

export function CodeEditor({ text, label, fault, isPython, report }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      const isUsers = transactions.some((change) => !change.annotation(Transaction.remote));
      if (docChanged && isUsers) report(state.doc.toString(), true);
    });
    const view = new EditorView({
      parent: ref.current as Element,
      doc: text,
      extensions: [
        isPython ? PYTHON : [],
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        listener,
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  // The text also changes when a slider is moved, or an edit is undone.
  useLayoutEffect(() => {
    const view = editor.current;
    if (view === null || view.state.doc.eq(view.state.toText(text))) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (view === null) return;
    const { doc } = view.state;
    const marks = (fault === null ? [] : [fault]).map(({ line, column, length, message }) => {
      const from = Math.min(doc.line(Math.min(line, doc.lines)).from + column, doc.length);
      return { from, to: Math.min(from + length, doc.length), severity: "error" as const, message };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [JSON.stringify(fault)]);

  return h("div", { ref, class: "code" });
}
