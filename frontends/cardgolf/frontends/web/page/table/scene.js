/** What the table shows at one time: a step of a view. */

/** @import { Step, View, Zone } from "../types.js" */
/** @typedef {Step & {view: View}} Scene */

/** @type {(view: View) => Scene[]} */
export const scenesOf = (view) => view.steps.map((step) => ({ ...step, view }));
/** @type {(view: View) => Scene} */
export const lastScene = (view) => scenesOf(view)[view.steps.length - 1];

/**
 * Where a seat's scored cards lie: in its first grid or hand.
 * @param {Zone[]} zones
 * @param {number | null} seat
 */
export const mainZone = (zones, seat) =>
  zones.find((zone) => seat !== null && zone.seat === seat && ["grid", "hand"].includes(zone.kind));
