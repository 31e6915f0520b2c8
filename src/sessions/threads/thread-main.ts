// The entry point of an engine thread.
import { openDocument } from "../../engine/api/open-document.js";
import { serveJobs } from "./serve-jobs.js";

serveJobs({ openDocument });
