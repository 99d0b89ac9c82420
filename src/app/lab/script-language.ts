/** Colours, completion and hover for the lab's scripts, from the same descriptions that the interpreter reads. */
import { type Signature, signatureText } from "../../lab/module.ts";
import { CLASSES, KINDS, kindOf, methodsOf } from "../../lab/registry.ts";
import { plural } from "../../values/wording.ts";
import { codeBlock, monaco, plainText, rangeOf } from "../editor/monaco.ts";
import { useStore } from "../store.ts";
import { runOf } from "./lab-state.ts";

export const SCRIPT_LANGUAGE = "vectorscope-lab";

const { languages } = monaco;
const { CompletionItemKind: Kind } = languages;
const CONSTANTS = ["true", "false", "null"];
/** Enough of a line to hold the longest path. */
const LOOK_BACK = 300;

languages.register({ id: SCRIPT_LANGUAGE });

languages.setLanguageConfiguration(SCRIPT_LANGUAGE, {
  comments: { lineComment: "//" },
  wordPattern: /[\p{L}\p{N}_]+/gu,
});

languages.setMonarchTokensProvider(SCRIPT_LANGUAGE, {
  constants: CONSTANTS,
  tokenizer: {
    root: [
      [/\/\/.*/, "comment"],
      [/"(?:[^"\\]|\\.)*"?/, "string"],
      [/\w+(?=\()/, "keyword"],
      [/\w+/, { cases: { "@constants": "constant", "@default": "identifier" } }],
    ],
  },
});

function objects(): ReadonlyMap<string, object> {
  return runOf(useStore.getState().scenario).objects;
}

interface Context {
  /** In a comment or between quotes. */
  readonly isProse: boolean;
  /** What stands before the dot, if the word follows one. */
  readonly receiver?: string;
}

function contextOf(model: monaco.editor.ITextModel, position: monaco.Position): Context {
  const { startColumn } = model.getWordUntilPosition(position);
  const before = model.getLineContent(position.lineNumber).slice(0, startColumn - 1);
  return {
    isProse: /"|\/\//.test(before.replace(/"(?:[^"\\]|\\.)*"/g, "")),
    receiver: /((?:[\p{L}\p{N}_.]|\[\d+\])*)\.$/u.exec(before.slice(-LOOK_BACK))?.[1],
  };
}

/** The receiver's methods. If it is a call, or not defined yet, every method there is. */
function methodsFor(receiver: string): readonly Signature[] {
  const self = objects().get(receiver);
  return self ? methodsOf(self) : KINDS.flatMap(({ methods }) => methods);
}

function callItem(signature: Signature, kind: monaco.languages.CompletionItemKind) {
  const required = signature.params.filter(({ fallback }) => !fallback);
  return {
    label: signature.name,
    kind,
    detail: signatureText(signature),
    documentation: signature.summary,
    insertText: `${signature.name}(${required.map(({ name }) => name).join(", ")})`,
  };
}

languages.registerCompletionItemProvider(SCRIPT_LANGUAGE, {
  triggerCharacters: ["."],
  provideCompletionItems(model, position) {
    const { isProse, receiver } = contextOf(model, position);
    const { word } = model.getWordUntilPosition(position);
    if (isProse || /^\d/.test(receiver ?? word)) return { suggestions: [] };

    const prefix = receiver === undefined ? "" : `${receiver}.`;
    const names = [...objects()].flatMap(([path, object]) => {
      const label = path.slice(prefix.length);
      if (!path.startsWith(prefix) || label.includes(".")) return [];
      return [{ label, kind: Kind.Variable, detail: kindOf(object).className(object), insertText: label }];
    });
    const others =
      receiver === undefined
        ? [
            ...CLASSES.map((labClass) => ({
              ...callItem(labClass, Kind.Class),
              insertText: `${labClass.name}(${labClass.starter})`,
            })),
            ...CONSTANTS.map((label) => ({ label, kind: Kind.Keyword, insertText: label })),
          ]
        : methodsFor(receiver).map((method) => callItem(method, Kind.Method));
    const end = model.getOffsetAt(position);
    const range = rangeOf(model, { start: end - word.length, end });
    return { suggestions: [...names, ...others].map((item) => ({ ...item, range })) };
  },
});

languages.registerHoverProvider(SCRIPT_LANGUAGE, {
  provideHover(model, position) {
    const word = model.getWordAtPosition(position)?.word;
    const { isProse, receiver } = contextOf(model, position);
    if (!word || isProse) return undefined;
    const signature = (receiver === undefined ? CLASSES : methodsFor(receiver)).find(
      ({ name }) => name === word,
    );
    if (signature) return { contents: [codeBlock(signatureText(signature)), plainText(signature.summary)] };

    const path = receiver === undefined ? word : `${receiver}.${word}`;
    const object = objects().get(path);
    if (!object) return undefined;
    const kind = kindOf(object);
    return {
      contents: [codeBlock(`${path}: ${kind.className(object)}, ${plural(kind.rowCount(object), "row")}`)],
    };
  },
});
