import { analysisApi } from "./analysis-api.ts";
import { filesApi } from "./files-api.ts";
import { lessonsApi } from "./lessons-api.ts";
import { pastedApi } from "./pasted-api.ts";
import { queryApi } from "./query-api.ts";
import { serve } from "./serve.ts";
import { tourApi } from "./tour-api.ts";

const api = { ...queryApi, ...analysisApi, ...filesApi, ...lessonsApi, ...pastedApi, ...tourApi };

export type WorkerApi = typeof api;

serve(api);
