// Opens what the host has signed in a mail's attachments.

/** Older browsers lack Ed25519, and none gives it to a page outside a secure context. */
async function canCheckSignatures() {
  try {
    await crypto.subtle.importKey('raw', new Uint8Array(32), 'Ed25519', false, ['verify']);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the name and the hash that stand before a key's signatures, if the key is well formed.
 * @param {string} key
 */
function signerOf(key) {
  const [, name, hash, encoded] = key.match(/^([^\s+]+)\+([0-9a-f]{8})\+(.+)$/) ?? [];
  const bytes = fromExactBase64(encoded ?? '');
  const isEd25519 = bytes?.length === 33 && bytes[0] === 1;
  return isEd25519 && hash === idOfKey(key) ? { name, hash: parseInt(hash, 16) } : undefined;
}

/**
 * Returns a note with the signer's signature alone, in base64, if it is well formed and has one.
 * @param {Bytes} bytes
 * @param {{name: string, hash: number}} signer
 */
function keepSignatureOf(bytes, signer) {
  const mostSignatures = 100;
  const note = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const [, text, block] = note.match(/^([^]*\n)\n((?:— [^\s+]+ [A-Za-z0-9+/]{7,}={0,2}\n)+)$/) ?? [];
  if (!text || !isUTF8(bytes) || /[^\n -\uffff]/.test(note)) return undefined;

  const lines = block.trimEnd().split('\n');
  const own = lines.find(line => {
    const [, name, signature] = line.split(' ');
    return name === signer.name && new DataView(fromBase64(signature).buffer).getUint32(0) === signer.hash;
  });
  if (!own || lines.length > mostSignatures) return undefined;
  return btoa(toByteString(utf8.encode(`${text}\n${own}\n`)));
}

/**
 * Returns a signed note's text. The signature is taken on trust unless {@link canCheckSignatures}.
 * @param {string} what is signed, for the start of an error
 * @param {string} armoured
 * @param {string} key
 */
async function openSigned(what, armoured, key) {
  const signer = signerOf(key);
  if (!signer) throw new Error(`${what} has a key that is not well formed`);
  const bytes = fromExactBase64(fieldsOf(armoured).join(''));
  if (!bytes) throw new Error(`${what} is not base64`);
  try {
    const note = await openNote(keepSignatureOf(bytes, signer) ?? '', key);
    return note.text;
  } catch (cause) {
    throw new Error(`${what} is not signed by the host's key`, { cause });
  }
}

/**
 * @param {string} armoured
 * @param {string} key
 * @returns {Promise<SignedHead>}
 */
async function openHead(armoured, key) {
  const text = await openSigned('the head', armoured, key);
  const [, game, seq, hash] = text.match(/^sortie\/1 head\n(\S+)\n([0-9]+)\n(\S+)\n/) ?? [];
  if (!game) throw new Error('the signed note is not a head');
  return { game, seq: Number(seq), hash };
}
