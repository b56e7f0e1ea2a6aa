// Treats text as the program sortie does, where JavaScript's own ways differ.

/**
 * Returns the runs of text between white space.
 * @param {string} text
 */
const fieldsOf = text => text.split(spaces).filter(Boolean);

/**
 * Returns the text less the characters at its ends that pass a test.
 * @param {string} text
 * @param {(character: string) => boolean} isTrimmed
 */
function trimEnds(text, isTrimmed) {
  let start = 0;
  let end = text.length;
  while (start < end && isTrimmed(text[start])) start++;
  while (start < end && isTrimmed(text[end - 1])) end--;
  return text.slice(start, end);
}

/** @param {string} text */
const trimSpace = text => trimEnds(text, character => character.search(spaces) === 0);

/** @param {string} text */
const trimBlanks = text => trimEnds(text, character => ' \t\r\n'.includes(character));

/**
 * Returns a line's first word, and the rest.
 * @param {string} line
 */
function cutKeyword(line) {
  const at = line.indexOf(' ');
  return at < 0 ? [line, ''] : [line.slice(0, at), line.slice(at + 1)];
}

/**
 * Returns the text in quotes, with an escape for each character that would not show.
 * @param {string} text
 */
function inQuotes(text) {
  const escaped = JSON.stringify(text);
  return escaped.replace(/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, character => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`;
  });
}

/**
 * Returns one character for each byte, so that a pattern can search them.
 * @param {Bytes} bytes
 */
function toByteString(bytes) {
  const mostArguments = 8192;
  let text = '';
  for (let at = 0; at < bytes.length; at += mostArguments) {
    text += String.fromCharCode(...bytes.subarray(at, at + mostArguments));
  }
  return text;
}

/** @param {string} text */
function fromByteString(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * Returns the bytes that a text gives, if it is base64 exactly as an encoder writes it.
 * @param {string} text
 */
function fromExactBase64(text) {
  try {
    return btoa(atob(text)) === text ? fromBase64(text) : undefined;
  } catch {
    return undefined;
  }
}
