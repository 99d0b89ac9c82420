import { X } from "lucide-react";
import { HelpLink } from "./HelpLink.tsx";
import { IconButton } from "./IconButton.tsx";
import { notify, type Topic, useNotices } from "./notices.ts";
import { Message } from "./Phrases.tsx";

const TOPICS: readonly Topic[] = ["storage", "eviction", "worker", "file", "job"];

export function Banners() {
  const notices = useNotices();
  return TOPICS.map((topic) => {
    const notice = notices[topic];
    if (!notice) return null;
    const { tone, text, help, action } = notice;
    return (
      <div key={topic} className="banner" data-tone={tone} role={tone === "error" ? "alert" : "status"}>
        <Message text={text} />
        {help && <HelpLink {...help} />}
        {action && (
          <button type="button" className="link" onClick={action.run}>
            {action.label}
          </button>
        )}
        <IconButton label="Dismiss" icon={X} onClick={() => notify(topic, undefined)} />
      </div>
    );
  });
}
