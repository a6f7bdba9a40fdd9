// How water is drawn: over all that is solid, which shows through it. The mesh of water with waves is raised to their crests.

import { SHAPE_FRAGMENT } from "./shader-common.js";

/** @import { Uniforms } from "./gl.js" */
/** @import { Swell } from "./wire.js" */

const MAX_WAVES = 4;

/** @type {(swell?: Swell) => Uniforms} */
export function swellUniforms(swell) {
  const waves = Array.from({ length: MAX_WAVES }, (_, i) => swell?.waves?.[i] ?? { number: [0, 0, 0], phase: 0, amplitude: 0 });
  return {
    uSurface: swell ? [...swell.normal, swell.level] : [0, 0, 0, 0],
    uCrest: waves.reduce((sum, wave) => sum + wave.amplitude, 0),
    uWaves: waves.flatMap((wave) => [...wave.number, wave.phase]),
    uAmplitudes: waves.map((wave) => wave.amplitude),
  };
}

const WAVES = `${SHAPE_FRAGMENT}
uniform vec4 uSurface; // its normal and level
uniform float uCrest; // m above that
uniform vec4 uWaves[${MAX_WAVES}]; // rad/m, and phase
uniform vec4 uAmplitudes;

// The slope of the waves, and in w how far a point is above them. Those too short for a blur in m fade out.
vec4 swell(vec3 p, float blur) {
  vec4 sum = vec4(0, 0, 0, dot(p, uSurface.xyz) - uSurface.w);
  for (int i = 0; i < ${MAX_WAVES}; i++) {
    float angle = dot(p, uWaves[i].xyz) + uWaves[i].w;
    sum += uAmplitudes[i] * (1. - smoothstep(.5, 2., blur * length(uWaves[i].xyz))) * vec4(uWaves[i].xyz * cos(angle), -sin(angle));
  }
  return sum;
}
`;

export const FLAT_WATER = `${WAVES}
uniform vec3 uUp;

void main() {
  vec4 waves = swell(vWorld, uPixel);
  vec2 outward = vTraits.x == BALL ? vLocal.xy / vScale.x : vNormal.xy;
  float depth = vLocal.z;
  if (vTraits.x == BOX) {
    vec2 inside = vScale.xy - abs(vLocal.xy);
    depth = min(inside.x, inside.y);
    outward = sign(vLocal.xy) * (inside.x < inside.y ? vec2(1, 0) : vec2(0, 1));
  }
  bool surface = turn(vTurn, vec3(outward, 0)).y * uUp.y > .1 || uCrest > 0.;
  if (uCrest > 0.) depth = -waves.w / length(uSurface.xyz - waves.xyz);
  float wet = uCrest > 0. ? clamp(depth / uPixel + .5, 0., 1.) : 1., rim = band(depth, 2. * uPixel) * float(surface);
  oColor = wet * mix(vec4(vColor * .8, 1) * .42, vec4(mix(vColor, vec3(1), .55), 1) * .9, rim);
}`;

export const SOLID_WATER = `${WAVES}
uniform mat4 uMatrix;
uniform vec3 uEye, uSun;
uniform float uHaze;

// Goes along a ray from above the waves to where it meets them, in strides that cannot pass a crest. In w is the height that is left.
vec4 sink(vec3 p, vec3 ray, float blur) {
  float fall = -dot(ray, uSurface.xyz), height = 0.;
  for (int i = 0; i < ${MAX_WAVES}; i++) fall += uAmplitudes[i] * abs(dot(ray, uWaves[i].xyz));
  for (int i = 0; i < 40; i++) {
    height = swell(p, blur).w;
    if (height < .003 * uCrest) break;
    p += ray * height / max(fall, 1e-3);
  }
  return vec4(p, height);
}

// Whether a point is over the water's shape. Other forms than these are taken to reach far enough.
bool over(vec3 p) {
  vec3 local = vLocal + unturn(vTurn, p - vWorld - uSurface.xyz * (dot(p, uSurface.xyz) - uSurface.w + 1e-3 * uCrest));
  vec3 q = abs(local) / vScale.xyz;
  return vTraits.x == BOX ? max(q.x, max(q.y, q.z)) <= 1.001 : vTraits.x != CYLINDER || length(q.xz) <= 1.001;
}

void main() {
  vec3 p = vWorld, ray = normalize(vWorld - uEye), n = turn(vTurn, normalize(vNormal));
  float blur = length(fwidth(vWorld));
  gl_FragDepth = gl_FragCoord.z;
  if (uCrest > 0.) {
    bool top = dot(n, uSurface.xyz) > .999, dry = swell(p, blur).w > 0.;
    if (dry && gl_FrontFacing) {
      vec4 met = sink(p, ray, blur);
      if (!over(met.xyz) || met.w > uCrest * 2.) discard;
      p = met.xyz;
      vec4 clip = uMatrix * vec4(p, 1);
      gl_FragDepth = clip.z / clip.w * .5 + .5;
    } else if (dry && !top) discard;
    if (dry) n = normalize(uSurface.xyz - swell(p, blur).xyz);
  }
  float up = smoothstep(-.2, .7, n.y), grazing = 1. - abs(dot(n, ray)), sun = sunlight(p, 5. / 2048.);
  vec3 mirror = reflect(ray, n), color = vColor * (.3 + .45 * up * (.45 + .55 * sun) * max(dot(n, uSun), 0.) / uSun.y);
  float gleam = up * (.04 + .8 * pow(grazing, 4.));
  vec4 shown = mix(vec4(color, 1) * (gl_FrontFacing ? .4 + .2 * up : .16), vec4(.62, .76, .95, 1), gleam);
  shown.rgb += vec3(1, .93, .8) * sun * .5 * pow(max(dot(mirror, uSun), 0.), 90.);
  if (vTraits.x == PLANE) shown *= 1. - smoothstep(.6, 5.5, distance(p, uFocus) / uHaze);
  oColor = vec4(dither(shown.rgb), shown.a);
}`;
