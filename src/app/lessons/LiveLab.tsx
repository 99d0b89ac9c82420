import { LabInputs } from "../lab/LabInputs.tsx";
import { LabStage } from "../lab/LabStage.tsx";
import { TableSection } from "../sheet/TableSection.tsx";
import { useStore } from "../store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { useTaught } from "../ui/taught.ts";

export default function LiveLab() {
  const hasTable = useStore(({ scenario }) => scenario.sheets[0].columns.length > 0);
  const { shows } = useTaught();
  return (
    <>
      <div className="input-pane">
        {hasTable && <TableSection />}
        {shows("script") && <LabInputs />}
      </div>
      <div className="stage-pane">
        <Boundary name="this step">
          <LabStage />
        </Boundary>
      </div>
    </>
  );
}
