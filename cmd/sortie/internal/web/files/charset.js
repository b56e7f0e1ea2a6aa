// Turns the bytes of a file, or of a part of a mail, into text.

/** @param {Bytes} bytes */
function isUTF8(bytes) {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the charset of bytes that have no label to be trusted.
 * @param {Bytes} bytes
 */
function charsetOf(bytes) {
  const start = toByteString(bytes.subarray(0, 3));
  if (/^(\xff\xfe|[^\0]\0)/.test(start)) return 'utf-16le';
  if (/^(\xfe\xff|\0[^\0])/.test(start)) return 'utf-16be';
  return start === '\xef\xbb\xbf' || isUTF8(bytes) ? 'utf-8' : 'windows-1252';
}

/** @param {Bytes} bytes */
function decodeFile(bytes) {
  const text = new TextDecoder(charsetOf(bytes)).decode(bytes);
  return text.endsWith('\x1a') ? text.slice(0, -1) : text; // DOS editors end a file with Ctrl-Z
}

/**
 * Decodes a legacy charset as it is labelled. Clients often mislabel Unicode.
 * @param {Bytes} bytes
 * @param {string} label
 */
function decodeCharset(bytes, label) {
  let decoder;
  try {
    decoder = new TextDecoder(label);
  } catch {
    return decodeFile(bytes);
  }
  const looksLikeUTF8 = isUTF8(bytes) && decoder.encoding !== 'iso-2022-jp'; // which is all ASCII
  const isUnicode = decoder.encoding.startsWith('utf-') || looksLikeUTF8 || charsetOf(bytes).startsWith('utf-16');
  return isUnicode ? decodeFile(bytes) : decoder.decode(bytes);
}

/**
 * Drops the colours of text that was copied from a terminal, and marks other control characters.
 * @param {string} text
 */
const withoutControls = text => text.replace(/\x1b\[[0-9;]*[mK]/g, '').replace(/(?![\t-\r\x85])\p{Cc}/gu, '\ufffd');
