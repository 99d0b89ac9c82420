import { type ReactNode, useId } from "react";

interface Props {
  readonly title: ReactNode;
  readonly actions?: ReactNode;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Section({ title, actions, className = "", children }: Props) {
  const id = useId();
  return (
    <section className={`section ${className}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <div className="section-actions">{actions}</div>
      </header>
      {children}
    </section>
  );
}
