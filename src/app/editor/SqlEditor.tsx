import { CodeEditor, type EditorProps } from "./CodeEditor.tsx";
import { SQL_LANGUAGE } from "./sql-language.ts";

export default function SqlEditor(props: EditorProps) {
  return <CodeEditor language={SQL_LANGUAGE} label="SQL" {...props} />;
}
