import { CodeEditor, type EditorProps } from "../editor/CodeEditor.tsx";
import { SCRIPT_LANGUAGE } from "./script-language.ts";

export default function ScriptEditor(props: EditorProps & { readonly label: string }) {
  return <CodeEditor language={SCRIPT_LANGUAGE} {...props} />;
}
