/** A round of trees, as a kind of poll. */

import { attendRound } from "./phone.js";
import { leadRound } from "./projector.js";

export const attend = attendRound;
export const lead = leadRound;
