// The ChaCha20 cipher of RFC 8439. A browser's own ciphers are missing over plain HTTP, which a class on a LAN uses.

const COLUMNS = [
  [0, 4, 8, 12],
  [1, 5, 9, 13],
  [2, 6, 10, 14],
  [3, 7, 11, 15],
];
const DIAGONALS = [
  [0, 5, 10, 15],
  [1, 6, 11, 12],
  [2, 7, 8, 13],
  [3, 4, 9, 14],
];
const ROUNDS = 20;
const BLOCK_BYTES = 64;
const COUNTER_WORD = 12;

/** Reads bytes as little-endian 32-bit words. */
function words(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return Array.from({ length: bytes.length / 4 }, (_, at) => view.getUint32(4 * at, true));
}

/** Returns one block of the key stream, as 16 words. */
function block(start) {
  const state = Uint32Array.from(start);
  function mix(sum, addend, target, bits) {
    state[sum] += state[addend];
    const word = state[target] ^ state[sum];
    state[target] = (word << bits) | (word >>> (32 - bits));
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const [a, b, c, d] of round % 2 ? DIAGONALS : COLUMNS) {
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return state.map((word, at) => word + start[at]);
}

/** Encrypts the bytes, or decrypts them. The key has 32 bytes, and the nonce 12. */
export function chacha20(key, nonce, bytes) {
  const start = [...words(new TextEncoder().encode("expand 32-byte k")), ...words(key), 0, ...words(nonce)];
  let stream;
  return bytes.map((byte, at) => {
    if (at % BLOCK_BYTES === 0) {
      start[COUNTER_WORD] = at / BLOCK_BYTES;
      stream = block(start);
    }
    const word = stream[Math.floor((at % BLOCK_BYTES) / 4)];
    return byte ^ (word >>> (8 * (at % 4)));
  });
}
