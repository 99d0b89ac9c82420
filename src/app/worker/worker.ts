import { expose } from "comlink";
import { analysisApi } from "./analysis-api.ts";
import { filesApi } from "./files-api.ts";
import { lessonsApi } from "./lessons-api.ts";
import { queryApi } from "./query-api.ts";

const api = { ...queryApi, ...analysisApi, ...filesApi, ...lessonsApi };

export type WorkerApi = typeof api;

expose(api);
