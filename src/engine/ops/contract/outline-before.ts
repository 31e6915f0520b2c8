import type { FeatureState } from "../../edit/transaction/feature-state.js";
import { type Outline, outlineOf } from "../../index/outline/outline.js";

/** The outline as a write found it. It must first be read before the write flushes anything. */
export const outlineBefore: FeatureState<Outline> = { initial: ({ document }) => outlineOf(document) };
