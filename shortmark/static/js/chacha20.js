// The ChaCha20 cipher of RFC 8439. Browsers offer their own ciphers only over HTTPS,
// and a classroom's server, whose computers are the ones that are shared, often has none.

const CONSTANT = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const DOUBLE_ROUND = [
  [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15],
  [0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14],
];

const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits));
const words = (bytes) => new Uint32Array(Uint8Array.from(bytes).buffer);

function quarterRound(x, [a, b, c, d]) {
  x[a] += x[b]; x[d] = rotate(x[d] ^ x[a], 16);
  x[c] += x[d]; x[b] = rotate(x[b] ^ x[c], 12);
  x[a] += x[b]; x[d] = rotate(x[d] ^ x[a], 8);
  x[c] += x[d]; x[b] = rotate(x[b] ^ x[c], 7);
}

function block(key, counter, nonce) {
  const start = Uint32Array.of(...CONSTANT, ...words(key), counter, ...words(nonce));
  const state = start.slice();
  for (let round = 0; round < 10; round++) DOUBLE_ROUND.forEach((cells) => quarterRound(state, cells));
  return new Uint8Array(state.map((word, cell) => word + start[cell]).buffer);
}

/** Encrypts or decrypts, with a key of 32 bytes and a nonce of 12. */
export function chacha20(key, nonce, bytes) {
  let stream;
  return bytes.map((byte, at) => {
    if (at % 64 === 0) stream = block(key, 1 + at / 64, nonce);
    return byte ^ stream[at % 64];
  });
}
