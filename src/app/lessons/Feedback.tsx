import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { Message } from "../ui/Phrases.tsx";

interface Props {
  readonly tone: "right" | "wrong";
  readonly title: string;
  readonly children?: ReactNode;
}

export function Feedback({ tone, title, children }: Props) {
  const Icon = tone === "right" ? Check : X;
  return (
    <div className="feedback" data-tone={tone}>
      <p className="feedback-title">
        <Icon size={16} aria-hidden /> <Message text={title} />
      </p>
      {children}
    </div>
  );
}
