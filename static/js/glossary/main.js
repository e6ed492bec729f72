import { never, standalone } from "../shared/standalone.js";
import { mount } from "./mount.js";

mount(document.body, standalone(never));
