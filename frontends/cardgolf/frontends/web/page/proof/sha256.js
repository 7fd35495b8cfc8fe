/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Over plain HTTP, browsers withhold their own. */

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
}

/** @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (b) => b.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (b) => parseInt(b, 16));

/**
 * @param {Uint8Array} message
 * @returns {Uint8Array}
 */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  const input = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  input.setBigUint64(padded.length - 8, BigInt(message.length * 8));

  const schedule = new DataView(new ArrayBuffer(4 * ROUNDS.length));
  const word = (/** @type {number} */ index) => schedule.getInt32(4 * index);
  let state = INITIAL;
  for (let start = 0; start < padded.length; start += BLOCK) {
    let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
    ROUNDS.forEach((constant, i) => {
      schedule.setInt32(4 * i, i < 16 ? input.getInt32(start + 4 * i) : expanded(word, i));
      const choice = (e & f) ^ (~e & g);
      const majority = (a & b) ^ (a & c) ^ (b & c);
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + choice + constant + word(i);
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + majority;
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    });
    state = [a, b, c, d, e, f, g, h].map((value, i) => (value + (state[i] ?? 0)) | 0);
  }
  return Uint8Array.from(state.flatMap((value) => [value >> 24, value >> 16, value >> 8, value]));
}

/**
 * @param {(index: number) => number} word
 * @param {number} i
 */
function expanded(word, i) {
  const [far, near] = [word(i - 15), word(i - 2)];
  const low = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
  const high = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
  return word(i - 16) + low + word(i - 7) + high;
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  /** @type {(pad: number, rest: Uint8Array) => Uint8Array} */
  const keyed = (pad, rest) => sha256(Uint8Array.from([...block.map((b) => b ^ pad), ...rest]));
  return keyed(0x5c, keyed(0x36, message));
}
