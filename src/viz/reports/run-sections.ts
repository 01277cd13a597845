// What the reports of a rehearsal and of a logged run have in common.
import type { MotorRecord } from '../../backends/mujoco/result.js';
import { milliseconds, shareOfLimit } from '../../math/format.js';
import type { Verdict } from '../../model/verdict.js';
import type { Figure } from '../figures/figure.js';
import { busiestFirst, SHOWN_MOTORS } from '../figures/run-figures.js';
import type { Gauge } from './gauges.js';
import type { Section } from './report.js';

export function busiestMotorGauge(joints: readonly MotorRecord[], verdict: Verdict): Gauge {
  const { name, peakShare, saturated } = joints[busiestFirst(joints)[0]];
  return {
    label: 'Busiest motor',
    share: peakShare,
    fails: verdict === 'fails' && saturated > 0,
    text: `${name}${saturated > 0 ? `, saturated for ${milliseconds(saturated)}` : ''}`,
  };
}

export function motorsSection(joints: readonly MotorRecord[], figure: Figure, counted: 'step' | 'tick'): Section {
  const rows = busiestFirst(joints).map((joint) => {
    const { name, peakTorque, peakSpeed, peakShare, saturated, rmsTorque } = joints[joint];
    return [
      name,
      peakSpeed.toFixed(1),
      peakTorque.toFixed(1),
      rmsTorque?.toFixed(1) ?? '',
      shareOfLimit(peakShare),
      milliseconds(saturated),
    ];
  });
  const columns = ['joint', 'speed (rad/s)', 'torque (N·m)', 'RMS torque (N·m)', 'share of motor', 'saturated'];
  return {
    heading: 'Motors against their limits',
    text: `The ${SHOWN_MOTORS} busiest motors: torque as a share of what each has at its present speed, and speed as a share of its limit. The curves show the frames; the table counts every ${counted}.`,
    figures: [figure],
    folds: [{ label: "Every joint's peaks", table: { columns, rows } }],
  };
}
