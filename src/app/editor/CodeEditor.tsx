import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import type { Span } from "../../values/errors.ts";
import { spanLength } from "../../values/span.ts";
import { useStore } from "../store.ts";
import { type Annotation, useAnnotations } from "./annotations.ts";
import { monaco, rangeOf } from "./monaco.ts";

export interface EditorProps {
  readonly value: string;
  readonly onChange: (text: string) => void;
  /** The text that the current step is about. */
  readonly highlight?: Span;
  readonly problem?: { readonly message: string; readonly span?: Span };
  readonly warnings?: readonly { readonly message: string; readonly span: Span }[];
  /** Called with the offset of a click. */
  readonly onPick: (offset: number) => void;
  readonly annotations?: readonly Annotation[];
  /** They come later than the other annotations, and go sooner. */
  readonly counts?: readonly Annotation[];
  /** Each new one is scrolled to. */
  readonly reveal?: Reveal;
  /** Called when the user moves the cursor, and not when typing does. */
  readonly onCursor?: (offset: number) => void;
  /** Takes a paste that would replace all of the text. */
  readonly onPasteOver?: (text: string) => void;
}

export interface Reveal {
  readonly offset: number;
  readonly takesFocus?: boolean;
}

type Editor = monaco.editor.IStandaloneCodeEditor;

const MIN_HEIGHT = 62;
const PADDING = 8;
/** A shorter text needs no line numbers. */
const NUMBERED_LINES = 10;

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 13,
  lineHeight: 21,
  padding: { top: PADDING, bottom: PADDING },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 12,
  folding: false,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  renderLineHighlight: "none",
  guides: { indentation: false },
  bracketPairColorization: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 8, useShadows: false },
  wordWrap: "on",
  // Not after the dot in `o.total`.
  wordWrapBreakAfterCharacters: " \t,)",
  wrappingIndent: "indent",
  wordBasedSuggestions: "off",
  // After `FROM t`, Enter must start a line, and not accept `trim`.
  acceptSuggestionOnEnter: "off",
  tabFocusMode: true,
  lightbulb: { enabled: monaco.editor.ShowLightbulbIconMode.Off },
  fixedOverflowWidgets: true,
  editContext: false,
};

/** A model outlives its editor, so that its undo history survives a visit to another tab. */
const models = new Map<string, monaco.editor.ITextModel>();

/** The work that each model's undo history belongs to. */
const workSerials = new WeakMap<monaco.editor.ITextModel, number>();

function modelFor(label: string, language: string, text: string): monaco.editor.ITextModel {
  const known = models.get(label);
  if (known) return known;
  const model = monaco.editor.createModel(text, language);
  // Spans count one character for a line break.
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  models.set(label, model);
  return model;
}

/** Monaco, as tall as its text, showing one highlight and one problem. */
export function CodeEditor({
  language,
  label,
  value,
  onChange,
  highlight,
  problem,
  warnings,
  onPick,
  annotations,
  counts,
  reveal,
  onCursor,
  onPasteOver,
}: EditorProps & { readonly language: string; readonly label: string }) {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const workSerial = useStore((state) => state.workSerial);
  const changed = useEffectEvent((text: string) => text !== value && onChange(text));
  const picked = useEffectEvent(onPick);
  const moved = useEffectEvent((offset: number) => onCursor?.(offset));
  const pasted = useEffectEvent((event: ClipboardEvent, selected: string) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!onPasteOver || !text || selected.trim() !== value.trim()) return;
    event.preventDefault();
    event.stopPropagation();
    onPasteOver(text);
  });
  const initialText = useEffectEvent(() => value);

  useEffect(() => {
    const element = host.current as HTMLElement;
    const created = monaco.editor.create(element, {
      ...OPTIONS,
      ariaLabel: label,
      model: modelFor(label, language, initialText()),
    });
    const fitHeight = () => {
      element.style.height = `${Math.max(MIN_HEIGHT, created.getContentHeight())}px`;
      const isLong = (created.getModel()?.getLineCount() ?? 0) > NUMBERED_LINES;
      created.updateOptions({ lineNumbers: isLong ? "on" : "off" });
    };
    fitHeight();
    created.onDidContentSizeChange(fitHeight);
    // Text that a phone's keyboard inserts arrives a character at a time, and must run once.
    let isPending = false;
    created.onDidChangeModelContent(() => {
      if (isPending) return;
      isPending = true;
      queueMicrotask(() => {
        isPending = false;
        if (created.getModel()) changed(created.getValue());
      });
    });
    created.onMouseUp(({ target }) => {
      const isClick =
        target.type === monaco.editor.MouseTargetType.CONTENT_TEXT && created.getSelection()?.isEmpty();
      if (isClick) picked(created.getModel()?.getOffsetAt(target.position) ?? 0);
    });
    created.onDidChangeCursorSelection(({ selection, reason }) => {
      const isMove = reason === monaco.editor.CursorChangeReason.Explicit && selection.isEmpty();
      if (isMove) moved(created.getModel()?.getOffsetAt(selection.getPosition()) ?? 0);
    });
    const paste = (event: ClipboardEvent) => {
      const selection = created.getSelection();
      if (selection) pasted(event, created.getModel()?.getValueInRange(selection) ?? "");
    };
    element.addEventListener("paste", paste, { capture: true });
    setEditor(created);
    return () => {
      element.removeEventListener("paste", paste, { capture: true });
      created.dispose();
    };
  }, [language, label]);

  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model) return;
    if (workSerials.get(model) !== workSerial) {
      workSerials.set(model, workSerial);
      // This forgets the history, so that Undo cannot bring in the text of other work.
      model.setValue(value);
      model.setEOL(monaco.editor.EndOfLineSequence.LF);
      editor.setScrollTop(0);
      return;
    }
    if (model.getValue() === value) return;
    // As an edit, so that the text it replaces is one undo away.
    editor.pushUndoStop();
    editor.executeEdits(
      "app",
      [{ range: model.getFullModelRange(), text: value }],
      [new monaco.Selection(1, 1, 1, 1)],
    );
    editor.pushUndoStop();
  }, [editor, value, workSerial]);

  useAnnotations(editor, annotations);
  useAnnotations(editor, counts);

  useEffect(() => {
    const position = reveal && editor?.getModel()?.getPositionAt(reveal.offset);
    if (!editor || !position) return;
    editor.setScrollTop(editor.getTopForLineNumber(Math.max(1, position.lineNumber - 1)) - PADDING);
    if (!reveal.takesFocus) return;
    editor.setPosition(position);
    editor.focus();
  }, [editor, reveal]);

  const decorations = useMemo(() => editor?.createDecorationsCollection(), [editor]);
  useEffect(() => {
    if (!editor || !decorations) return undefined;
    // The step's picture is painted first. Monaco would have the page laid out again before it.
    return afterPaint(() => showHighlight(editor, decorations, highlight));
  }, [editor, decorations, highlight]);

  useEffect(() => {
    const model = editor?.getModel();
    if (!model) return;
    const { Error: error, Warning: warning } = monaco.MarkerSeverity;
    const markers = [...(problem ? [problem] : []), ...(warnings ?? [])].flatMap((note) => {
      const severity = note === problem ? error : warning;
      return note.span ? [{ ...rangeOf(model, note.span), message: note.message, severity }] : [];
    });
    monaco.editor.setModelMarkers(model, "vectorscope", markers);
    // While the user types, the text stays where the cursor is.
    if (problem?.span && !editor?.hasTextFocus())
      editor?.revealRangeInCenterIfOutsideViewport(rangeOf(model, problem.span).collapseToStart());
  }, [editor, problem, warnings]);

  return <div ref={host} />;
}

/** Gives the function that calls it off. */
function afterPaint(action: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const frame = requestAnimationFrame(() => {
    timer = setTimeout(action);
  });
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}

function showHighlight(
  editor: Editor,
  decorations: monaco.editor.IEditorDecorationsCollection,
  span?: Span,
): void {
  const model = editor.getModel();
  if (!model || !span) {
    decorations.clear();
    return;
  }
  const range = rangeOf(model, span);
  const isBlock =
    range.endLineNumber - range.startLineNumber >= MAX_UNDERLINED.lines ||
    spanLength(span) > MAX_UNDERLINED.characters;
  decorations.set(
    isBlock
      ? [{ range, options: { isWholeLine: true, className: "step-block" } }]
      : lineRanges(model, range).map((part) => ({ range: part, options: { className: "step-span" } })),
  );
  const scrolls = editor.getContentHeight() > editor.getLayoutInfo().height;
  if (scrolls && !editor.hasTextFocus()) editor.revealRangeInCenterIfOutsideViewport(range.collapseToStart());
}

/** More is shaded as one block, which is calmer. */
const MAX_UNDERLINED = { lines: 2, characters: 160 };

/** The range line by line, without the indentation. */
function lineRanges(model: monaco.editor.ITextModel, range: monaco.Range): monaco.Range[] {
  const count = range.endLineNumber - range.startLineNumber + 1;
  return Array.from({ length: count }, (_, offset) => {
    const line = range.startLineNumber + offset;
    const text = new monaco.Range(
      line,
      model.getLineFirstNonWhitespaceColumn(line),
      line,
      model.getLineLastNonWhitespaceColumn(line),
    );
    return range.intersectRanges(text) ?? text.collapseToStart();
  }).filter((part) => !part.isEmpty());
}
