import {
  Box3,
  DirectionalLight,
  DoubleSide,
  GridHelper,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  RingGeometry,
  Scene,
  ShadowMaterial,
  Spherical,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { clamp } from '../../math/numbers.js';
import { ZERO } from '../../math/spatial.js';
import { Puppet } from './puppet.js';
import type { PlayerScene } from './scene.js';
import type { Moment } from './track.js';

export type GhostPlace = 'beside' | 'overlaid' | 'hidden';

/** What one picture holds. */
export interface Shot {
  moment: Moment;
  planned?: Moment;
  ghostPlace: GhostPlace;
  isMarked: boolean;
}

// The canvas is clear, and each of these reads on a light page, a dark one and paper.
const COLOURS = { robot: 0xa9b3c1, ghost: 0x3d9be0, rope: 0xf0701a, grid: 0x8793a3, mark: 0xe0245e };
// The field of view in degrees; then radians from straight ahead, and from straight above.
const VIEW = { field: 28, azimuth: 0.62, polar: 1.38 };
// Of the height of the rope's sweep.
const SIZES = { margin: 1.16, ghostGap: 0.12, mark: 0.03 };
const GRID_STEP = 0.25;
const MOST_PIXEL_RATIO = 2;

/** Turns the world's z-up axes, with the robot facing +x, into three's y-up ones, facing +z. */
const worldGroup = (): Group => new Group().rotateY(-Math.PI / 2).rotateX(-Math.PI / 2);

/** The 3D view on a canvas. It draws only when asked, and calls `onChange` when the user moves the camera. */
export class Stage {
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(VIEW.field);
  readonly #controls: OrbitControls;
  #scene = new Scene();
  #cast?: { robot: Puppet; ghost?: Puppet; mark: Mesh; sweep: Box3; grid: GridHelper; scene: PlayerScene };
  #ghostShift = 0;
  /** Until the user moves the camera, it keeps everything in view. */
  #isFramed = true;

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext, onChange: () => void) {
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.shadowMap.enabled = true;
    // The wheel and an upward swipe are the page's. With Ctrl, as in a trackpad's pinch, the wheel zooms.
    canvas.addEventListener('wheel', (event) => event.ctrlKey || event.metaKey || event.stopImmediatePropagation());
    this.#controls = new OrbitControls(this.#camera, canvas);
    canvas.style.touchAction = 'pan-y';
    this.#controls.maxPolarAngle = Math.PI / 2;
    this.#controls.addEventListener('change', onChange);
    this.#controls.addEventListener('start', () => {
      this.#isFramed = false;
    });
  }

  load(scene: PlayerScene): void {
    this.#clear();
    const solid = { color: COLOURS.robot, shininess: 40, specular: 0x333333 };
    const robot = new Puppet(scene, {
      // A mirrored mesh is wound inside out.
      mesh: new MeshPhongMaterial({ ...solid, flatShading: true, side: DoubleSide }),
      shape: new MeshPhongMaterial(solid),
      rope: new MeshBasicMaterial({ color: COLOURS.rope }),
    });
    for (const part of robot.children) part.castShadow = true;
    const faint = { color: COLOURS.ghost, transparent: true, opacity: 0.4, polygonOffset: true, polygonOffsetUnits: 4 };
    const ghost =
      scene.ghost &&
      new Puppet(
        { ...scene, track: scene.ghost.track },
        {
          mesh: new MeshLambertMaterial({ ...faint, flatShading: true }),
          shape: new MeshLambertMaterial(faint),
          rope: new MeshBasicMaterial({ ...faint, opacity: 0.6 }),
        },
      );

    const { ropes, configurations, times } = (scene.ghost ?? scene).track;
    const rootX = (i: number): number =>
      configurations[(Math.floor((i * times.length) / ropes.length) * configurations.length) / times.length];
    const inView = scene.travels ? ropes.map((value, i) => (i % 3 === 0 ? value - rootX(i) : value)) : ropes;
    const sweep = new Box3().setFromArray(inView).expandByPoint(new Vector3());
    sweep.expandByPoint(new Vector3(0, 0, scene.height));
    const { room = 0 } = scene;
    sweep.union(new Box3(new Vector3(-room, -room, 0), new Vector3(room, room, 2 * room)));
    const size = sweep.max.z;
    const mark = new Mesh(
      new RingGeometry(0.75 * SIZES.mark * size, SIZES.mark * size, 40),
      new MeshBasicMaterial({ color: COLOURS.mark, depthTest: false, transparent: true }),
    );
    mark.renderOrder = 1;
    const world = worldGroup().add(robot, ...(ghost ? [ghost] : []));
    const grid = gridOf(size);
    this.#scene = new Scene().add(world, mark, grid, ...surroundings(size));
    this.#cast = { robot, ghost, mark, sweep, grid, scene };
    this.#isFramed = true;
  }

  draw({ moment, planned, ghostPlace, isMarked }: Shot): void {
    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement;
    if (!this.#cast || width === 0) return;
    const { robot, ghost, mark, sweep, grid, scene } = this.#cast;
    // A robot that travels stays in the middle, and the floor goes by.
    const travelOf = ({ configuration }: Moment): number => (scene.travels ? configuration[0] : 0);
    const [x, y, z] = scene.nearest?.point ?? ZERO;
    robot.pose(moment);
    robot.position.x = -travelOf(moment);
    grid.position.z = robot.position.x % GRID_STEP;
    mark.position.set(y, z, x + robot.position.x);
    const isBeside = ghost && ghostPlace === 'beside';
    this.#ghostShift = isBeside ? sweep.max.y - sweep.min.y + SIZES.ghostGap * sweep.max.z : 0;
    if (ghost && planned) {
      ghost.visible = ghostPlace !== 'hidden';
      ghost.position.set(-travelOf(planned), -this.#ghostShift, 0);
      ghost.pose(planned);
    }
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const canvas = this.#renderer.domElement;
    if (canvas.width !== Math.floor(width * ratio) || canvas.height !== Math.floor(height * ratio))
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    Object.assign(this.#camera, { aspect: width / height, near: sweep.max.z / 50, far: 50 * sweep.max.z });
    this.#camera.updateProjectionMatrix();
    if (this.#isFramed) this.#frame(sweep);
    mark.visible = isMarked;
    mark.quaternion.copy(this.#camera.quaternion);
    this.#renderer.render(this.#scene, this.#camera);
  }

  resetView(): void {
    this.#isFramed = true;
  }

  /** Turns the camera about its target by these radians, and multiplies its distance. */
  orbit(across: number, down: number, zoom: number): void {
    const { target, maxPolarAngle } = this.#controls;
    const { radius, phi, theta } = new Spherical().setFromVector3(this.#camera.position.clone().sub(target));
    this.#isFramed = false;
    this.#aim(target, new Spherical(zoom * radius, clamp(phi + down, 0.01, maxPolarAngle), theta + across));
  }

  dispose(): void {
    this.#clear();
    this.#controls.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #aim(target: Vector3, from: Spherical): void {
    this.#controls.target.copy(target);
    this.#camera.position.setFromSpherical(from).add(target);
    this.#camera.lookAt(target);
  }

  #frame(sweep: Box3): void {
    const { x: depth, y: width, z: height } = sweep.getSize(new Vector3());
    const across = Math.hypot(width * Math.cos(VIEW.azimuth), depth * Math.sin(VIEW.azimuth));
    const seen = Math.max(height, (across + this.#ghostShift * Math.cos(VIEW.azimuth)) / this.#camera.aspect);
    const range = (SIZES.margin * seen) / 2 / Math.tan((VIEW.field * Math.PI) / 360);
    this.#aim(new Vector3(-this.#ghostShift / 2, 0.44 * height, 0), new Spherical(range, VIEW.polar, VIEW.azimuth));
  }

  #clear(): void {
    this.#scene.traverse((object) => {
      if (object instanceof DirectionalLight) object.dispose();
      if (!(object instanceof Mesh || object instanceof GridHelper)) return;
      object.geometry.dispose();
      object.material.dispose();
    });
  }
}

function gridOf(size: number): GridHelper {
  const cells = 2 * Math.ceil(size / GRID_STEP);
  const grid = new GridHelper(cells * GRID_STEP, cells, COLOURS.grid, COLOURS.grid);
  Object.assign(grid.material, { transparent: true, opacity: 0.3, depthWrite: false });
  return grid;
}

/** The lights, and a floor that shows only the shadow. */
function surroundings(size: number): (Mesh | HemisphereLight | DirectionalLight)[] {
  const sun = new DirectionalLight(0xffffff, 2.1);
  sun.position.set(0.15 * size, 2.4 * size, 1.5 * size);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.radius = 2;
  Object.assign(sun.shadow.camera, { left: -size, right: size, top: size, bottom: -size, near: 0, far: 6 * size });
  const floor = new Mesh(
    new PlaneGeometry(4 * size, 4 * size).rotateX(-Math.PI / 2),
    new ShadowMaterial({ opacity: 0.25, depthWrite: false }),
  );
  floor.receiveShadow = true;
  return [new HemisphereLight(0xffffff, 0x6a7280, 1.5), sun, floor];
}
