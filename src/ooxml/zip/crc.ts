// A CRC-32 is a polynomial over GF(2), so crc(A + B) = crc(A) * x^(8 * B.length) + crc(B). Node has no call for this.
const POLYNOMIAL = 0xedb88320 | 0;
const ONE = 1 << 31;
const X_TO_THE_8 = 1 << 23;

function multiply(a: number, b: number): number {
  let product = 0;
  for (let bits = a, term = b; bits !== 0; bits <<= 1, term = (term >>> 1) ^ (POLYNOMIAL & -(term & 1))) {
    product ^= term & (bits >> 31);
  }
  return product;
}

/** The factor that `joinCrc` needs for appended data of this length. */
export function crcShift(length: number): number {
  let shift = ONE;
  for (let rest = length, power = X_TO_THE_8; rest > 0; rest >>>= 1, power = multiply(power, power)) {
    if (rest & 1) shift = multiply(shift, power);
  }
  return shift;
}

export function joinCrc(head: number, tail: number, tailShift: number): number {
  return (multiply(tailShift, head) ^ tail) >>> 0;
}
