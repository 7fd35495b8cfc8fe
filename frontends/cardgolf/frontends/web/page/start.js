/** Starts the page, or says that the browser is too old. Any browser can read this: it is ES5. */

(function () {
  // Each is among the last things that the page needs to have reached one of the three engines.
  var recent =
    window.CSS &&
    CSS.supports("height", "1dvh") &&
    matchMedia("(width >= 0px)").matches &&
    "inert" in document.documentElement;
  if (recent) {
    var app = document.createElement("script");
    app.type = "module";
    app.src = document.documentElement.getAttribute("data-main") || "app.js";
    document.head.appendChild(app);
  } else {
    /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
  }
})();
