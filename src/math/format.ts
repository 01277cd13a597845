/** A number for people to read: a few significant digits and no trailing zeros. */
export function rounded(value: number, digits = 4): string {
  return String(Number(value.toPrecision(digits)));
}

export const metres = (value: number): string => `${rounded(value)} m`;
export const centimetres = (value: number): string => `${(value * 100).toFixed(1)} cm`;
export const millimetres = (value: number): string => `${rounded(value * 1000, 2)} mm`;
/** In centimetres, or in millimetres where those would round to little or nothing. */
export const smallLength = (value: number): string => (Math.abs(value) < 0.01 ? millimetres : centimetres)(value);
export const seconds = (value: number): string => `${Number(value.toFixed(3))} s`;
export const milliseconds = (value: number): string => `${Math.round(value * 1000)} ms`;
export const degrees = (radians: number): string => `${((radians * 180) / Math.PI).toFixed(1)}°`;
export const percent = (share: number): string => `${rounded(share * 100, 3)}%`;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
export const escapeMarkup = (text: string): string => text.replace(/[&<>"]/g, (character) => ENTITIES[character]);

/** A need, which must never be shown as small as a limit that it passes. */
export function roundedUp(value: number, digits = 3): string {
  const unit = value > 0 ? 10 ** (Math.floor(Math.log10(value)) + 1 - digits) : 1;
  return rounded(Math.ceil(value / unit - 1e-9) * unit, digits + 1);
}
