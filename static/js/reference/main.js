import { App } from "../shared/app.js";
import { Course } from "../shared/course.js";
import { buildFrame } from "../shared/frame.js";
import { NEVER, standalone } from "../shared/standalone.js";

const app = new App(document.body, standalone(NEVER));
const course = new Course(app);
buildFrame(app, { lessons: () => course.open() });
