/** The step that an example opens on, drawn small by the code that draws it on the stage. */
import { useEffect, useRef, useState } from "react";
import type { Example } from "../../lessons/example.ts";
import type { FoundPoint } from "../../lessons/point.ts";
import { layOut } from "../../scene/layout.ts";
import { layOutRouting } from "../../scene/routing.ts";
import { scrollShowing } from "../../scene/scroll.ts";
import { withoutUntouched } from "../../scene/untouched.ts";
import { Drawing } from "../stepper/Picture.tsx";
import { Shape } from "../stepper/RoutingPicture.tsx";
import { useWidth } from "../ui/use-size.ts";
import { runExample } from "./open-example.ts";

/** The size that it is laid out at, before it is shrunk to its card. */
const [WIDTH, HEIGHT] = [420, 280];

/** By title. Each is run once for a visit. */
const points = new Map<string, FoundPoint | undefined>();

export function Thumbnail({ example }: { readonly example: Example }) {
  const frame = useRef<HTMLDivElement>(null);
  const zoom = useWidth(frame) / WIDTH;
  const [point, setPoint] = useState(points.get(example.title));
  useEffect(() => {
    if (point) return;
    void runExample(example).then((ran) => {
      points.set(example.title, ran.point);
      setPoint(ran.point);
    });
  }, [example, point]);
  return (
    <div className="thumbnail" inert>
      <div ref={frame} style={{ aspectRatio: WIDTH / HEIGHT }}>
        {point && zoom > 0 && (
          <div style={{ width: WIDTH, height: HEIGHT, scale: zoom }}>
            <Still {...point} />
          </div>
        )}
      </div>
    </div>
  );
}

function Still({ step, slot }: FoundPoint) {
  const view = { width: WIDTH, isTight: true };
  if (step.routing) {
    const { shapes, height } = layOutRouting(step.routing, { ...view, named: [] });
    return (
      <div className="routing" style={{ height }}>
        {shapes.map((shape, place) => (
          <Shape key={place} shape={shape} />
        ))}
      </div>
    );
  }
  // A blamed slot is known by its place among all the panels.
  const scene = layOut(slot ? step : withoutUntouched(step), { ...view, blame: slot });
  return (
    <div className="picture" style={{ translate: `0 ${-scrollShowing(scene, HEIGHT)}px` }}>
      <Drawing scene={scene} />
    </div>
  );
}
