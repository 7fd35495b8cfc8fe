/** The service worker adds this to a page of the first release, which cannot download a build. */

import { download, newestBuild } from "./builds.js";

// After a failure, the next start goes on from where this one stopped.
newestBuild()
  .then((build) => download(build, () => {}))
  .catch(() => {});
