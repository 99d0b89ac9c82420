/** The rows of a panel. Every size comes from the scene. */
import { Link2 } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import type { Band, Chip, Extent, Grid, Row, SceneSlot } from "../../scene/scene.ts";
import { MARK_NAMES } from "../../scene/slot.ts";
import type { Strip } from "../../trace/step.ts";

export function Line({
  row,
  kind,
  children,
}: {
  readonly row: Band & Partial<Grid> & { readonly id?: string; readonly isLabelAbove?: boolean };
  readonly kind: string;
  readonly children: ReactNode;
}) {
  const style = {
    marginTop: row.gap,
    "--height": `${row.height}px`,
    "--label": `${row.left ?? 0}px`,
    "--cell": `${row.pitch ?? 0}px`,
  };
  return (
    <div
      className="line"
      data-kind={kind}
      data-id={row.id}
      data-label-above={row.isLabelAbove || undefined}
      style={style as CSSProperties}
    >
      {children}
    </div>
  );
}

function at({ x, width }: Extent): CSSProperties {
  return { marginLeft: x, width };
}

export function RowView({ row }: { readonly row: Row }) {
  return (
    <Line row={row} kind={row.kind === "slots" ? row.strip.kind : row.kind}>
      {contentOf(row)}
    </Line>
  );
}

function contentOf(row: Row): ReactNode {
  switch (row.kind) {
    case "head":
      return (
        <>
          {row.hasElbow && <i className="elbow" style={{ marginLeft: row.x - 15 }} />}
          <span className="panel-title" style={{ marginLeft: row.x }}>
            {row.title}
          </span>
          <span className="panel-subtitle" style={at(row.subtitle)} title={row.subtitle.text}>
            {row.subtitle.text}
          </span>
          <Chips className="badge" chips={row.badges} />
        </>
      );
    case "badges":
      return <Chips className="badge" chips={row.badges} />;
    case "entries":
      return (
        <>
          <Label text={row.label} />
          <Chips className="entry" chips={row.entries} />
        </>
      );
    case "slots":
      return (
        <>
          <Label text={row.label} sharedWith={row.strip.sharedWith} />
          {row.slots.map((slot, place) => (
            <Slot key={place} strip={row.strip} look={slot} />
          ))}
        </>
      );
    case "numbers":
      return (
        <>
          <span className="line-label">
            {row.label}
            {row.columns[0].slot !== undefined && <small> [slot]</small>}
          </span>
          {row.columns.map(({ number, slot, isAfterGap, isFollowed, ...column }, place) => (
            <span
              key={place}
              className="row-number"
              data-row={column.row}
              data-after-gap={isAfterGap || undefined}
              data-followed={isFollowed || undefined}
            >
              {number}
              {slot !== undefined && <small>[{slot}]</small>}
            </span>
          ))}
        </>
      );
    case "brackets":
      return row.brackets.map(({ text, isCursor, ...extent }) => (
        <span
          key={extent.x}
          className={isCursor ? "cursor" : "range"}
          style={at(extent)}
          title={isCursor ? "The next write goes here" : text}
        >
          {text}
        </span>
      ));
    case "code":
      return (
        <>
          <Label text={row.label} />
          <code className="line-code">
            {row.fragments.map(({ text, mark }, index) => (
              <span key={index} data-mark={mark && MARK_NAMES[mark]}>
                {text}
              </span>
            ))}
          </code>
        </>
      );
    case "note":
      return <span className="panel-footer">{row.text}</span>;
    case "spare":
      return null;
  }
}

function Label({ text, sharedWith }: { readonly text: string; readonly sharedWith?: string }) {
  return (
    <span
      className="line-label"
      title={text.trim() + (sharedWith ? `, the same array as in ${sharedWith}` : "")}
    >
      {text}
      {sharedWith && (
        <span className="shared">
          <Link2 size={12} aria-label="shared with" /> {sharedWith}
        </span>
      )}
    </span>
  );
}

function Chips({ chips, className }: { readonly chips: readonly Chip[]; readonly className: string }) {
  return chips.map(({ text, code, mark, isNull, ...extent }) => (
    <span
      key={extent.x}
      className={className}
      style={at(extent)}
      data-mark={mark && MARK_NAMES[mark]}
      data-tone={isNull ? "null" : undefined}
    >
      {code !== undefined && <b>{code} </b>}
      {text}
    </span>
  ));
}

function Slot({ strip, look }: { readonly strip: Strip; readonly look: SceneSlot }) {
  const { id, slot, row, text, struck, mark, tone, cursor, description, fontSize, isBlamed } = look;
  return (
    <span
      className="slot"
      data-id={id}
      data-row={row}
      data-mark={MARK_NAMES[mark]}
      data-tone={tone}
      style={fontSize ? { fontSize } : undefined}
      data-whole={!look.isCut || undefined}
      data-stacked={look.isStacked || undefined}
      data-index={strip.isDense ? undefined : slot}
      data-cursor={cursor}
      data-followed={look.isFollowed || undefined}
      data-blamed={isBlamed || undefined}
      title={isBlamed ? "the first wrong slot" : description}
    >
      {struck && (
        <small>
          <s>{struck}</s>{" "}
        </small>
      )}
      {strip.kind === "mask" ? text && <i className="dot" /> : text}
    </span>
  );
}
