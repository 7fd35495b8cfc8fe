/** The oldest browsers that the page supports, all from the spring of 2023. */
export default ["safari >= 16.4", "ios_saf >= 16.4", "chrome >= 111", "firefox >= 112"];
