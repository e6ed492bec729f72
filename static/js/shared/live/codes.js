/** A class's code, as it is typed and as it is shown. */

/** Nothing but a dash is a code that the server does not know, where nothing at all would be no address. @param {string} typed */
export const plainCode = (typed) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "")
    .slice(0, 30) || "-";

/** In two halves, which are easier to carry from the projector to a phone. @param {string} code */
export const spacedCode = (code) => `${code.slice(0, 3)} ${code.slice(3)}`;

/** `randomUUID` exists only at secure addresses, which a classroom laptop is not. */
export const randomToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
