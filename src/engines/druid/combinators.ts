/** Matchers made of matchers. They pass masks down and combine matches, and never look at a value. */
import type { Expr } from "../../sql/expression.ts";
import { BaseVectorValueMatcher, type Cursor, newMatch, type VectorValueMatcher } from "./matcher.ts";

type Matcher = VectorValueMatcher;

export function andMatcher(expr: Expr, children: readonly Matcher[], cursor: Cursor): Matcher {
  if (children.length === 1) return children[0];
  return new BaseVectorValueMatcher(cursor, (mask, includeUnknown) => {
    cursor.tell?.enter("AND", expr, mask, includeUnknown);
    let match = mask;
    let ran = 0;
    while (ran < children.length && !match.isAllFalse()) match = children[ran++].match(match, includeUnknown);
    cursor.tell?.intersected(match, children.length - ran);
    return match;
  });
}

export function orMatcher(expr: Expr, [first, ...others]: readonly Matcher[], cursor: Cursor): Matcher {
  if (others.length === 0) return first;
  const [open, accepted, scratch] = [newMatch(cursor), newMatch(cursor), newMatch(cursor)];
  return new BaseVectorValueMatcher(cursor, (mask, includeUnknown) => {
    cursor.tell?.enter("OR", expr, mask, includeUnknown);
    let latest = first.match(mask, includeUnknown);
    open.copyFrom(mask);
    accepted.copyFrom(latest);
    cursor.tell?.accepted(accepted);
    let ran = 0;
    // It compares with the whole vector, so under a partial mask a child can be called with no rows.
    while (ran < others.length && !accepted.isAllTrue(cursor.currentVectorSize)) {
      open.removeAll(latest);
      latest = others[ran++].match(open, includeUnknown);
      accepted.addAll(latest, scratch);
      cursor.tell?.added(latest, accepted);
      // A child that returns the mask itself took every open row.
      if (latest === open) break;
    }
    cursor.tell?.united(accepted, others.length - ran, latest === open);
    return accepted;
  });
}

/** The rows of the mask that the child does not match, when it is asked with `childFlag(includeUnknown)`. */
export function complement(
  role: "NOT" | "IS FALSE",
  expr: Expr,
  child: Matcher,
  cursor: Cursor,
  childFlag: (own: boolean) => boolean,
): Matcher {
  const scratch = newMatch(cursor);
  return new BaseVectorValueMatcher(cursor, (mask, includeUnknown) => {
    const asked = childFlag(includeUnknown);
    cursor.tell?.enter(role, expr, mask, includeUnknown, asked);
    const matched = child.match(mask, asked);
    scratch.copyFrom(mask).removeAll(matched);
    cursor.tell?.removed(matched, scratch);
    return scratch;
  });
}

/** NOT UNKNOWN is UNKNOWN. So to leave those rows out, NOT has its child match them. */
export function notMatcher(expr: Expr, child: Matcher, cursor: Cursor): Matcher {
  return complement("NOT", expr, child, cursor, (includeUnknown) => !includeUnknown);
}

export function isFalseMatcher(expr: Expr, child: Matcher, cursor: Cursor): Matcher {
  return complement("IS FALSE", expr, child, cursor, () => true);
}

export function isTrueMatcher(expr: Expr, child: Matcher, cursor: Cursor): Matcher {
  return new BaseVectorValueMatcher(cursor, (mask, includeUnknown) => {
    cursor.tell?.enter("IS TRUE", expr, mask, includeUnknown);
    const match = child.match(mask, false);
    cursor.tell?.passedOn(match);
    return match;
  });
}
