import { showCapacity } from "./capacity-page.js";
import { ReviewPage } from "./review-page.js";
import { showWelcome } from "./welcome-page.js";

const address = new URLSearchParams(location.hash.slice(1));
const sessionId = address.get("session");

addEventListener("hashchange", () => location.reload());
if (sessionId) new ReviewPage(sessionId).run();
else if (address.has("capacity")) showCapacity();
else showWelcome();
