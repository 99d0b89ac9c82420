import { expose } from "comlink";
import { filesApi } from "./files-api.ts";
import { queryApi } from "./query-api.ts";

const api = { ...queryApi, ...filesApi };

export type WorkerApi = typeof api;

expose(api);
