// Arithmetic on vectors, lane by lane. A comparison gives a mask: all ones in each lane where it holds.
// The build puts this in place of the library's empty class, and sets SINGLE.

@final @unmanaged
export abstract class V128 {
  @inline @operator('+') static add(a: v128, b: v128): v128 { return SINGLE ? f32x4.add(a, b) : f64x2.add(a, b); }
  @inline @operator('-') static sub(a: v128, b: v128): v128 { return SINGLE ? f32x4.sub(a, b) : f64x2.sub(a, b); }
  @inline @operator('*') static mul(a: v128, b: v128): v128 { return SINGLE ? f32x4.mul(a, b) : f64x2.mul(a, b); }
  @inline @operator('/') static div(a: v128, b: v128): v128 { return SINGLE ? f32x4.div(a, b) : f64x2.div(a, b); }
  @inline @operator('<') static lt(a: v128, b: v128): v128 { return SINGLE ? f32x4.lt(a, b) : f64x2.lt(a, b); }
  @inline @operator('<=') static le(a: v128, b: v128): v128 { return SINGLE ? f32x4.le(a, b) : f64x2.le(a, b); }
  @inline @operator('>') static gt(a: v128, b: v128): v128 { return SINGLE ? f32x4.gt(a, b) : f64x2.gt(a, b); }
  @inline @operator('>=') static ge(a: v128, b: v128): v128 { return SINGLE ? f32x4.ge(a, b) : f64x2.ge(a, b); }
  @inline @operator('&') static and(a: v128, b: v128): v128 { return v128.and(a, b); }
  @inline @operator('|') static or(a: v128, b: v128): v128 { return v128.or(a, b); }
}
