import { useEffect, useState } from "react";
import { CopyButton } from "../ui/CopyButton.tsx";
import { messageOf } from "../ui/notices.ts";

type Made<T> = { readonly saved: T } & ({ readonly link: string } | { readonly refusal: string });

/** The latest link that is ready, and what it holds. */
export function useLink<T>(saved: T, linkTo: (saved: T) => Promise<string>): Made<T> | undefined {
  const [made, setMade] = useState<Made<T>>();
  useEffect(() => {
    let isWanted = true;
    const refuse = (error: unknown) => ({ refusal: `This is too large for a link: ${messageOf(error)}.` });
    void linkTo(saved)
      .then((link) => ({ link }), refuse)
      .then((outcome) => isWanted && setMade({ saved, ...outcome }));
    return () => {
      isWanted = false;
    };
  }, [saved, linkTo]);
  return made;
}

export function LinkField({ link }: { readonly link: string }) {
  return (
    <div className="share-link">
      <CopyButton label="Copy link" isPrimary text={link} />
      <input readOnly aria-label="Link" value={link} onFocus={({ target }) => target.select()} />
    </div>
  );
}
