/** What the projector and a phone both need of a live round. */

/** @import {Showing} from "../../shared/live/polls.js" */
/** @import {Session} from "../../shared/live/session.js" */
import { unpacker } from "../../shared/unpack.js";

/** As the texts' keys name it. @param {boolean} isSame */
export const sampleKind = (isSame) => (isSame ? "same" : "own");

/** @type {(session: Session<any>, showing: Showing, name: string) => string} */
export const roundRoute = ({ code }, { poll }, name) => `classes/${code}/rounds/${poll.number}/${name}`;

/** @type {(session: Session<any>, showing: Showing, name: string) => Promise<any>} */
export const fetched = (session, showing, name) =>
  session.app.server.json({ route: roundRoute(session, showing, name) }, showing.signal).then(unpacker());
