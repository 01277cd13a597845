import { InputError } from '../../math/errors.js';
import { metres, seconds } from '../../math/format.js';
import { TURN } from '../../math/numbers.js';
import { Piecewise } from '../../math/piecewise.js';
import { scalarSample, Trajectory, UNSET } from '../../math/trajectory.js';
import { type Scenario, senseOf } from '../scenario.js';
import { shapedFlight } from './flight.js';
import { DEFAULT_POSES, type Phase, type Poses } from './poses.js';
import { flatStance, type Stance, springStance } from './stance.js';

export class JumpSample {
  t = UNSET;
  phase: Phase = 'recover';
  contact = true;
  /** The body's travel. */
  x = UNSET;
  vx = UNSET;
  ax = UNSET;
  /** The body's height above standing. */
  z = UNSET;
  vz = UNSET;
  az = UNSET;
  /** The soles. They differ from the body by what the legs do: soleZ − z is the tuck. */
  soleX = UNSET;
  soleZ = UNSET;
  soleVz = UNSET;
  soleAz = UNSET;
}

export interface PhaseSpan {
  phase: Phase;
  start: number;
  end: number;
}

/** The periodic jump. Take-off is at t = 0. */
export class Jump extends Trajectory<JumpSample> {
  readonly period: number;
  /** That of the scenario's height. A style starts from it, and changes the flight time. */
  readonly launchSpeed: number;
  readonly flightTime: number;
  /** When the soles are highest. */
  readonly apexTime: number;
  /** Of one turn of the rope. */
  readonly turnTime: number;
  /** The sign of the rope's turning. */
  readonly sense: number;
  /** When the rope should be straight down in the first jump: once a turn, centred on the apex. */
  readonly passTimes: readonly number[];
  readonly soleHeight: number;
  readonly bodyHeight: number;
  readonly distance: number;
  readonly stance: Stance;
  /** From take-off, in order. They fill the period. */
  readonly phases: readonly PhaseSpan[];
  private readonly height: Piecewise;
  private readonly travel: Piecewise;
  private readonly soles: Piecewise;
  private readonly local = scalarSample();

  constructor({ jump, rope, world: { gravity } }: Scenario, poses: Poses = DEFAULT_POSES) {
    super();
    this.period = jump.period;
    this.distance = jump.distance;
    if (gravity === 0)
      throw new InputError('world.gravity is 0, so a jump would never land. Only `simulate` can do without it.');
    this.launchSpeed = Math.sqrt(2 * gravity * jump.height);
    const flight = shapedFlight(this.launchSpeed, gravity, jump.style);
    this.flightTime = flight.duration;
    this.apexTime = flight.apexTime;
    this.turnTime = jump.period / jump.turns;
    this.sense = senseOf(rope);
    this.passTimes = Array.from(
      { length: jump.turns },
      (_, i) => this.apexTime + (i - (jump.turns - 1) / 2) * this.turnTime,
    );
    this.soleHeight = flight.height;
    if (this.flightTime >= this.period * (1 - 1e-9)) {
      throw new InputError(
        `A jump of ${metres(jump.height)} is in the air for ${seconds(this.flightTime)}, which does not fit in ` +
          `jump.period (${seconds(this.period)}). Jump lower or less often.`,
      );
    }
    // Whatever the soles do, the body is ballistic.
    const speed = (gravity * this.flightTime) / 2;
    this.bodyHeight = (speed * speed) / (2 * gravity);
    const landing = { speed, gravity, duration: this.period - this.flightTime };
    const isSpring = jump.stance === 'spring';
    this.stance = isSpring ? springStance(landing, jump.maxDip) : flatStance(landing);
    this.height = new Piecewise([
      { duration: this.flightTime, rate: speed, constant: -gravity },
      ...this.stance.pieces,
    ]);
    this.soles = new Piecewise([...flight.pieces, { duration: landing.duration, value: 0, rate: 0 }]);
    // On a spring the body sways on past its planted feet and back, so that its forward speed has no step either.
    const forwardSpeed = jump.distance / this.flightTime;
    const frequency = TURN / landing.duration;
    this.travel = new Piecewise([
      { duration: this.flightTime, rate: forwardSpeed },
      { duration: landing.duration, ...(isSpring ? { amplitude: -forwardSpeed * frequency, frequency } : { rate: 0 }) },
    ]);
    this.phases = this.stretch(poses);
  }

  /** The angle and rate at time `t` of a rope that turns evenly and keeps to `passTimes`. */
  ropeSpin(t: number): { angle: number; rate: number } {
    const rate = (this.sense * TURN) / this.turnTime;
    return { angle: rate * (t - this.passTimes[0]), rate };
  }

  createSample(): JumpSample {
    return new JumpSample();
  }

  fill(sample: JumpSample): void {
    const { local, period, phases } = this;
    const jumps = Math.floor(sample.t / period + 1e-12);
    local.t = Math.max(0, sample.t - jumps * period);
    this.travel.fill(local);
    // Keep this branch ahead of the other stores: Node 20 boxes each number stored before it.
    if (local.t < this.flightTime) sample.contact = false;
    else sample.contact = true;
    sample.x = jumps * this.distance + local.value;
    sample.vx = local.rate;
    sample.ax = local.acceleration;
    let span = phases.length - 1;
    while (local.t < phases[span].start) span--;
    sample.phase = phases[span].phase;
    this.height.fill(local);
    sample.z = local.value;
    sample.vz = local.rate;
    sample.az = local.acceleration;
    this.soles.fill(local);
    sample.soleX = sample.contact ? (jumps + 1) * this.distance : sample.x;
    sample.soleZ = local.value;
    sample.soleVz = local.rate;
    sample.soleAz = local.acceleration;
  }

  /** The nominal durations, stretched so that the middle of the apex phase is the real apex. */
  private stretch({ phases: { rise, apex, fall, land, recover, crouch } }: Poses): PhaseSpan[] {
    const { apexTime, flightTime, period } = this;
    const halfApex = apex.duration / 2;
    const groundScale = (period - flightTime) / (land.duration + recover.duration + crouch.duration);
    const starts: [Phase, number][] = [
      ['rise', 0],
      ['apex', (apexTime * rise.duration) / (rise.duration + halfApex)],
      ['fall', apexTime + ((flightTime - apexTime) * halfApex) / (halfApex + fall.duration)],
      ['land', flightTime],
      ['recover', flightTime + (this.stance.strokeTime ?? groundScale * land.duration)],
      ['crouch', period - (this.stance.strokeTime ?? groundScale * crouch.duration)],
    ];
    return starts.map(([phase, start], i) => ({ phase, start, end: starts[i + 1]?.[1] ?? period }));
  }
}
