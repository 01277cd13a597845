// All that MJCF can say of a robot, up to MuJoCo 4.1: what is read, what is harmless, and what is refused.
import { InputError } from '../../../math/errors.js';
import { type Element, words } from '../xml.js';

/** Attributes by name and children as <tag>. What is inside a harmless child is not looked at. */
interface Entry {
  read?: string;
  /** It bears on no geometry, mass or motor: looks, sensors, contacts, the solver and the controller's timing. */
  harmless?: string;
  /** What to do instead, by the words that are refused. An attribute that is all zeros asks for nothing. */
  refused?: Record<string, string>;
}

export const SAVE_AGAIN = 'Save the model again from MuJoCo, which writes it out in full.';
const ELASTIC = 'Only a spring that keeps its rest can be planned for: remove it.';

const POSE = 'pos quat axisangle euler xyaxes zaxis';
const SOLVER = 'margin solreflimit solimplimit solreffriction solimpfriction';
const PASSIVE = 'limited range actuatorfrclimited actuatorfrcrange armature damping frictionloss stiffness';

const IN_BODY = {
  read: '<body> <frame> <inertial> <joint> <freejoint> <geom> <site>',
  harmless: '<camera> <light>',
  refused: {
    '<attach> <replicate> <composite>': SAVE_AGAIN,
    '<flexcomp> <plugin>': 'Only rigid bodies can be planned for: remove it.',
  },
};

const ACTUATOR_TAGS = `<general> <motor> <position> <velocity> <intvelocity> <pid> <dcmotor> <damper> <cylinder>
  <adhesion> <muscle> <orientation>`;
const actuator = (read: string, harmless = ''): Entry => ({
  read: `name class group gear armature damping ctrllimited ctrlrange forcelimited forcerange
    joint jointinparent tendon site cranksite body ${read}`,
  harmless: `user delay interp nsample lengthrange refsite slidersite cranklength ${harmless}`,
});

const tendon = (read: string): Entry => ({
  read: `name class springlength ${PASSIVE} ${read}`,
  harmless: `group user material rgba width ${SOLVER}`,
  refused: { springyield: ELASTIC },
});

const equality = (read: string, harmless = ''): Entry => ({
  read: `class active ${read}`,
  harmless: `name solref solimp ${harmless}`,
});

/** By tag, or by section and tag where a tag has several meanings. */
const VOCABULARY: Record<string, Entry> = {
  mujoco: {
    read: `model <compiler> <option> <default> <asset> <worldbody> <contact> <deformable> <tendon> <equality> <actuator>`,
    harmless: '<size> <statistic> <visual> <sensor> <keyframe> <custom> <extension>',
  },
  compiler: {
    read: `angle eulerseq coordinate autolimits assetdir meshdir strippath inertiafromgeom inertiagrouprange
      exactmeshinertia boundmass boundinertia balanceinertia settotalmass fusestatic`,
    harmless: `discardvisual alignfree fitaabb convexhull texturedir usethread conflict saveinertial savecompiled
      savecanonical passthrough <lengthrange>`,
  },
  option: {
    read: 'actuatorgroupdisable <flag>',
    // The world that a robot skips in is the scenario's.
    harmless: `gravity wind magnetic density viscosity timestep apirate integrator solver cone jacobian collision impratio
      iterations tolerance ls_iterations ls_tolerance noslip_iterations noslip_tolerance ccd_iterations ccd_tolerance
      mpr_iterations mpr_tolerance sdf_iterations sdf_initpoints sleep_tolerance o_margin o_solref o_solimp o_friction
      fricmix solmix`,
  },
  flag: {
    read: 'actuation clampctrl constraint equality frictionloss passive spring damper',
    // A joint keeps its range, though a simulation may not enforce it.
    harmless: `limit contact gravity warmstart filterparent refsafe sensor sensornoise midphase eulerdamp autoreset
      nativeccd multiccd island override energy fwdinv invdiscrete sleep diagexact ipc speculative`,
  },
  default: {
    read: `class <default> <joint> <geom> <site> <mesh> <tendon> <equality> ${ACTUATOR_TAGS}`,
    harmless: '<camera> <light> <material> <texture> <pair>',
  },
  asset: { read: '<mesh>', harmless: '<texture> <material> <skin> <hfield> <model>' },
  mesh: {
    read: 'name class file vertex face scale refpos refquat inertia maxhullvert builtin <plugin>',
    harmless: 'content_type material normal smoothnormal texcoord facetexcoord params',
  },
  contact: { read: '<pair> <exclude>' },
  deformable: { read: '<flex>', harmless: '<skin>' },

  body: {
    ...IN_BODY,
    read: `name childclass gravcomp ${POSE} ${IN_BODY.read}`,
    harmless: `mocap sleep simple fuse user ${IN_BODY.harmless}`,
  },
  frame: {
    read: `class childclass ${POSE} ${IN_BODY.read}`,
    harmless: `name ${IN_BODY.harmless}`,
    refused: { ...IN_BODY.refused, 'scale scaling massscale': SAVE_AGAIN },
  },
  inertial: { read: `mass diaginertia fullinertia ${POSE}` },
  freejoint: { read: 'name', harmless: 'group align' },
  joint: {
    read: `name class type pos axis ref springref ${PASSIVE}`,
    harmless: `group user actuatorgravcomp ${SOLVER}`,
    refused: { springdamper: SAVE_AGAIN, springyield: ELASTIC },
  },
  geom: {
    read: `name class type size fromto mesh mass density shellinertia group contype conaffinity ${POSE}`,
    harmless: `material rgba user hfield fitscale condim priority friction solmix solref solimp margin gap adhesion
      surfacevel castshadow fluidshape fluidcoef <plugin>`,
  },

  tendon: { read: '<fixed> <spatial>' },
  fixed: tendon('<joint>'),
  'fixed joint': { read: 'joint coef' },
  spatial: tendon('<site> <geom> <pulley>'),

  equality: { read: '<joint> <connect> <weld> <tendon> <distance>', harmless: '<flex> <flexvert> <flexstrain>' },
  'equality joint': equality('joint1 joint2 polycoef'),
  'equality connect': equality('body1 body2 site1 site2', 'anchor'),
  'equality weld': equality('body1 body2 site1 site2', 'anchor relpose torquescale'),
  'equality tendon': equality('tendon1 tendon2', 'polycoef'),
  'equality distance': equality('geom1 geom2', 'distance'),

  actuator: { read: `${ACTUATOR_TAGS} <plugin>` },
  general: actuator(
    'gaintype gainprm biastype biasprm dyntype dynprm actlimited actrange input velrange ffrange inheritrange',
    'actdim actearly',
  ),
  motor: actuator(''),
  position: actuator('kp timeconst inheritrange', 'kv dampratio'),
  velocity: actuator('kv'),
  intvelocity: actuator('kp actlimited actrange inheritrange', 'kv dampratio'),
  pid: actuator('kp kv dampratio ki imax input posrange velrange ffrange inheritrange', 'slewmax'),
  dcmotor: actuator('motorconst resistance nominal saturation controller input cogging lugre thermal', 'inductance'),
  damper: actuator('kv'),
  cylinder: actuator('area diameter bias', 'timeconst'),
  adhesion: actuator('', 'gain'),
  // These three are refused where they act on the robot, and are harmless in its scenery.
  muscle: actuator('', 'timeconst tausmooth range force scale lmin lmax vmax fpmax fvmax'),
  orientation: actuator('', 'kp kv dampratio input'),
  plugin: actuator('', 'plugin instance actlimited actrange actdim actearly dyntype dynprm <config>'),
};

/** The values that these attributes may have, wherever they are. */
const KEYWORDS: Record<string, string> = {
  'limited ctrllimited forcelimited actlimited actuatorfrclimited inertiafromgeom': 'true false auto',
  'autolimits strippath exactmeshinertia balanceinertia fusestatic shellinertia active': 'true false',
  'actuation clampctrl constraint equality frictionloss passive spring damper': 'enable disable',
  angle: 'degree radian',
  coordinate: 'local',
  inertia: 'legacy exact convex shell',
};

const byWord = (table: Record<string, string> = {}): Map<string, string> =>
  new Map(Object.entries(table).flatMap(([keys, value]) => words(keys).map((key) => [key, value])));

const keywords = byWord(KEYWORDS);
const entries = new Map(
  Object.entries(VOCABULARY).map(([key, { read, harmless, refused }]) => [
    key,
    { read: new Set(words(read)), harmless: new Set(words(harmless)), refused: byWord(refused) },
  ]),
);

export const isActuator = (tag: string): boolean => words(ACTUATOR_TAGS).includes(`<${tag}>`);

/** The element, with only the children that are read. Any word of it that is not known is refused. */
export function understood(element: Element, where: string, key = element.tag): Element {
  const { tag, attributes, children } = element;
  const entry = entries.get(key);
  if (!entry) throw new InputError(`The <${tag}> of ${where} is not known. Remove it.`);
  const check = (word: string, shown: string): void => {
    if (entry.read.has(word) || entry.harmless.has(word)) return;
    const advice = entry.refused.get(word);
    throw new InputError(
      advice
        ? `The ${shown} in ${where} is not read. ${advice}`
        : `The ${shown} in ${where} is not known, and may change the robot. Check its spelling, or remove it.`,
    );
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || /^(xmlns|xsi:)/.test(name)) continue;
    if (entry.refused.has(name) && words(value).every((word) => Number(word) === 0)) continue;
    check(name, `<${tag} ${name}>`);
    // Everywhere but in <flag>, frictionloss is a number.
    const allowed = name === 'frictionloss' && tag !== 'flag' ? undefined : keywords.get(name);
    if (allowed && !words(allowed).includes(value))
      throw new InputError(`<${tag} ${name}="${value}"> in ${where} must be one of: ${words(allowed).join(', ')}.`);
  }
  for (const child of children) check(`<${child.tag}>`, `<${child.tag}>`);
  return { ...element, children: children.filter((child) => entry.read.has(`<${child.tag}>`)) };
}
