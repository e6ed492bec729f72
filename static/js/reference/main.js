import { App } from "../shared/app.js";
import { Course } from "../shared/course.js";
import { buildFrame } from "../shared/frame.js";
import { never, standalone } from "../shared/standalone.js";

const app = new App(document.body, standalone(never));
const course = new Course(app);
buildFrame(app, { lessons: () => course.open() });
