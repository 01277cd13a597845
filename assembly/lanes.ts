// A vector holds one number for each rope of a pack: four singles, or two doubles. Lanes never mix.

export const LANES: i32 = SINGLE ? 4 : 2;
/** Bytes in one lane, and in a vector. */
export const REAL: usize = SINGLE ? 4 : 8;
export const VECTOR: usize = 16;
/** Further than anything, yet finite. */
export const FAR: f64 = 1e9;

@inline export function all(value: f64): v128 { return SINGLE ? f32x4.splat(<f32>value) : f64x2.splat(value); }
@inline export function zero(): v128 { return i64x2(0, 0); }
@inline export function min(a: v128, b: v128): v128 { return SINGLE ? f32x4.pmin(a, b) : f64x2.pmin(a, b); }
@inline export function max(a: v128, b: v128): v128 { return SINGLE ? f32x4.pmax(a, b) : f64x2.pmax(a, b); }
@inline export function clamp(a: v128, least: v128, most: v128): v128 { return min(max(a, least), most); }
@inline export function abs(a: v128): v128 { return SINGLE ? f32x4.abs(a) : f64x2.abs(a); }
@inline export function sqrt(a: v128): v128 { return SINGLE ? f32x4.sqrt(a) : f64x2.sqrt(a); }
@inline export function squared(x: v128, y: v128, z: v128): v128 { return x * x + y * y + z * z; }

/** `a` where the mask holds, and `b` elsewhere. With `mask & a`, it is 0 elsewhere. */
@inline export function pick(mask: v128, a: v128, b: v128): v128 { return v128.bitselect(a, b, mask); }
@inline export function unless(mask: v128, a: v128): v128 { return v128.andnot(a, mask); }
@inline export function any(mask: v128): bool { return v128.any_true(mask); }
@inline export function bitsOf(mask: v128): i32 { return SINGLE ? i32x4.bitmask(mask) : i64x2.bitmask(mask); }
@inline export function has(bits: i32, lane: i32): bool { return (bits & (1 << lane)) != 0; }

@inline export function maskOf(bits: i32): v128 {
  const own = SINGLE ? i32x4(1, 2, 4, 8) : i32x4(1, 1, 2, 2);
  return i32x4.eq(i32x4.splat(bits) & own, own);
}

@inline export function loadReal(address: usize): f64 { return SINGLE ? <f64>load<f32>(address) : load<f64>(address); }

@inline export function storeReal(address: usize, value: f64): void {
  if (SINGLE) store<f32>(address, <f32>value);
  else store<f64>(address, value);
}

/** One number from each address. Doubles use the first two. */
@inline export function gather(a: usize, b: usize, c: usize, d: usize): v128 {
  if (!SINGLE) return v128.load64_lane(b, v128.load64_zero(a), 1);
  return v128.load32_lane(d, v128.load32_lane(c, v128.load32_lane(b, v128.load32_zero(a), 1), 2), 3);
}

/** A double that holds a whole number. This is several times as quick as a cast, which must saturate. */
@inline export function whole(value: f64): i32 { return <i32>reinterpret<i64>(value + 6755399441055744.0); }

@inline export function lesser(a: f64, b: f64): f64 { return a < b ? a : b; }
