/** @typedef {import("./scene.js").Scene} Act */
export { mainZone } from "./scene.js";
