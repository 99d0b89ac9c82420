import { expose } from "comlink";
import { analysisApi } from "./analysis-api.ts";
import { filesApi } from "./files-api.ts";
import { queryApi } from "./query-api.ts";

const api = { ...queryApi, ...analysisApi, ...filesApi };

export type WorkerApi = typeof api;

expose(api);
