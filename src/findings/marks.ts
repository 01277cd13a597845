import type { Finding } from './finding.js';

/** A finding that a figure can point to, with a few words to write there. */
export type Mark = Finding & { t: number; label: string };

const LABELS: Partial<Record<Finding['check'], string>> = {
  'below floor': 'hits the floor',
  'hand reach': 'out of reach',
  'arm reach': 'out of reach',
  stall: 'stalls',
  divergence: 'breaks off',
  'out of step': 'half a turn out',
  touch: 'touch',
  'self-contact': 'hit itself',
  abort: 'gave up',
  'blow-up': 'blew up',
  fall: 'fall',
  'cut short': 'cut short',
  push: 'push',
  snag: 'caught',
  saturation: 'saturation',
};

function labelOf(finding: Finding): string | undefined {
  switch (finding.check) {
    case 'hit':
    case 'trip':
      return `hits the ${finding.part}`;
    case 'near miss':
      return `too near the ${finding.part}`;
    case 'leg travel':
      return `legs ${finding.move} too far`;
    case 'host abort':
      return finding.reason;
    case 'missed skips':
      return finding.skip === undefined ? undefined : 'miss';
    default:
      return LABELS[finding.check];
  }
}

/** Those that happen at an instant. One that is known only when a run ends, or is of a way out that was not taken, has a time, but no mark. */
export const marksOf = (findings: readonly Finding[]): Mark[] =>
  findings.flatMap((finding) => {
    const [{ t }, label] = [finding, labelOf(finding)];
    return label && t !== undefined && finding.stoppedIn === undefined ? [{ ...finding, t, label }] : [];
  });

/** Whether the rope touches its part, or nearly does. */
export const isTouch = ({ check }: Finding): boolean =>
  check === 'hit' || check === 'below floor' || check === 'trip' || check === 'near miss';
