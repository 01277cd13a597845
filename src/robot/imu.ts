import { InputError } from '../math/errors.js';
import { rounded } from '../math/format.js';
import { eulerOf } from '../math/rotation.js';
import {
  add,
  IDENTITY,
  type Matrix,
  multiply,
  rotationOf,
  transform,
  transpose,
  type Vec3,
  ZERO,
} from '../math/spatial.js';
import type { ImuOverrides } from '../model/scenario.js';
import { type Anchor, framesAt } from './kinematics.js';
import { multibodyOf } from './multibody.js';
import { type Limb, pathTo, type Tree } from './tree.js';

/** The frame of the inertial sensor, on the root or on a link that has a joint. */
export interface Imu extends Anchor {
  rotation: Matrix;
}

/** A named frame on a link, as MJCF has them. */
export interface Site {
  name: string;
  link: string;
  offset: Vec3;
  rotation: Matrix;
}

export const namesImu = (name: string): boolean => /imu/i.test(name);

/** Every site and link, on the link that it moves with. */
function mountsOf(tree: Tree, sites: readonly Site[]): (Imu & { name: string })[] {
  const frames = framesAt(multibodyOf(tree));
  const links = tree.links.map(({ name }): Site => ({ name, link: name, offset: ZERO, rotation: IDENTITY }));
  return [...sites, ...links].flatMap(({ name, link: linkName, offset, rotation }) => {
    const link = tree.links.findIndex((each) => each.name === linkName);
    if (link < 0) return [];
    const anchor = frames.anchor(link, frames.point({ link, offset }));
    const turn = multiply(transpose(frames.rotation(anchor.link)), frames.rotation(link));
    return { name, ...anchor, rotation: multiply(turn, rotation) };
  });
}

const listed = (values: readonly number[]): string =>
  values.map((value) => rounded(Number(value.toFixed(5)), 4)).join(', ');

/**
 * The IMU that robot.imu names, or else the file's. One on the root comes before one on the trunk, since a robot that has
 * both reports the root's as its own.
 */
export function findImu(
  tree: Tree,
  limbs: readonly Limb[],
  sites: readonly Site[] = [],
  given: ImuOverrides = {},
): { imu: Imu; assumption: string } {
  const mounts = mountsOf(tree, sites);
  const trunk = limbs.flatMap(({ path }) => pathTo(tree, path[0]).slice(0, -1));
  const inFile = mounts.filter(({ name, link }) => namesImu(name) && trunk.includes(link));
  const found = inFile.find(({ link }) => link === 0) ?? inFile[0];
  const named = mounts.find(({ name }) => name === given.link);
  if (given.link !== undefined && !named) {
    const names = new Set(
      [...mounts.filter(({ name }) => namesImu(name)), ...trunk.map((link) => tree.links[link])].map(
        ({ name }) => name,
      ),
    );
    throw new InputError(
      `robot.imu.link is "${given.link}", but the robot has no such link. Try: ${[...names].join(', ')}.`,
    );
  }
  const { name, ...mount } = named ?? found ?? { name: '', link: 0, offset: ZERO, rotation: IDENTITY };
  const imu = withOverrides(mount, named, given);
  const isTurned = imu.rotation.some((value, i) => Math.abs(value - IDENTITY[i]) > 1e-9);
  const place = `at (${listed(imu.offset)}) m in ${tree.links[imu.link].name}${isTurned ? `, turned by (${listed(eulerOf(imu.rotation))}) rad` : ''}`;
  const assumption = Object.values(given).some((value) => value !== undefined)
    ? `The IMU is ${place}, as robot.imu says.`
    : found
      ? `The IMU is ${name}, ${place}. robot.imu moves it.`
      : `The file names no IMU on the root or trunk, so it is taken to be ${place}. robot.imu moves it.`;
  return { imu, assumption };
}

/** `offset` and `rpy` are in the frame that is named, or else of the link that carries the IMU. */
function withOverrides(mount: Imu, frame: Imu | undefined, { offset, rpy }: ImuOverrides): Imu {
  const { offset: origin = ZERO, rotation: axes = IDENTITY } = frame ?? {};
  return {
    link: mount.link,
    offset: offset ? add(origin, transform(axes, offset)) : mount.offset,
    rotation: rpy ? multiply(axes, rotationOf(rpy)) : mount.rotation,
  };
}
