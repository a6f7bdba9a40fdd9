// Shader code that both dimensions use.

import { FINISH, FORM } from "./wire.js";

const CONSTANTS = Object.entries({ ...FORM, ...FINISH })
  .map(([name, value]) => `const int ${name.toUpperCase()} = ${value};`)
  .join("\n");

/** @param {"in" | "out"} way */
const varyings = (way) => `
${way} vec3 vWorld;
${way} vec3 vLocal; // in m; in 2D, z is the depth below the nearest edge
${way} vec3 vNormal; // on the shape's axes
flat ${way} vec4 vTurn;
flat ${way} vec4 vScale; // w says whether it is selected
flat ${way} vec3 vColor;
flat ${way} ivec2 vTraits; // form and finish

uniform bool uFlat;
uniform vec3 uFocus;
uniform float uReach; // half the view's height, in m
uniform float uPixel; // m in a CSS pixel, at the focus

vec3 turn(vec4 q, vec3 v) { return v + 2. * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec3 unturn(vec4 q, vec3 v) { return turn(vec4(-q.xyz, q.w), v); }
`;

export const SHAPE_VERTEX = `${CONSTANTS}${varyings("out")}
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aPlace; // w says whether it sleeps
layout(location = 3) in vec4 aTurn;
layout(location = 4) in vec4 aScale;
layout(location = 5) in vec4 aColor;
layout(location = 6) in vec4 aTraits;
uniform mat4 uMatrix;
uniform float uSleep;
uniform vec4 uSurface; // of water with waves: its normal and level
uniform float uCrest; // m above that

void main() {
  vTurn = normalize(aTurn);
  vTraits = ivec2(aTraits.xy * 255. + .5);
  vScale = aScale;
  vNormal = aNormal;
  vColor = mix(aColor.rgb, vec3(.3, .36, .52), aPlace.w * uSleep);
  vLocal = aPosition * aScale.xyz;
  if (vTraits.x == PLANE) { // keep it under the camera, and wider than the view
    vec3 normal = normalize(aNormal), focus = unturn(vTurn, uFocus - aPlace.xyz);
    float height = dot(focus, normal);
    vLocal *= 40. * uReach + abs(height);
    vLocal += focus - height * normal;
  }
  vec3 local = vLocal;
  if (uFlat) local = vec3(local.xy + (local.z < 0. ? aNormal.xy * 1.6 * uPixel : vec2(0)), 0);
  vWorld = aPlace.xyz + turn(vTurn, local);
  if (uCrest > 0. && dot(vWorld, uSurface.xyz) > uSurface.w - .05 * uCrest - 1e-6 * length(vWorld)) {
    vWorld += uSurface.xyz * uCrest;
    vLocal += unturn(vTurn, uSurface.xyz * uCrest);
  }
  gl_Position = uMatrix * vec4(vWorld, 1);
}`;

export const DEPTH_FRAGMENT = "void main() {}";

export const SCENERY = `
uniform vec2 uViewport; // in the canvas's pixels
uniform sampler2DShadow uShadows;
uniform mat4 uShadowMatrix;
out vec4 oColor;

float hash(vec2 p) { return fract(52.9829189 * fract(dot(p, vec2(.06711056, .00583715)))); }

// Hides the bands in dark gradients.
vec3 dither(vec3 color) { return color + (hash(gl_FragCoord.xy) - .5) / 255.; }

vec3 backdrop() {
  vec2 p = gl_FragCoord.xy / uViewport - vec2(.44, .5);
  return mix(vec3(.125, .15, .26), vec3(.04, .05, .1), smoothstep(0., .85, length(p)));
}

// The share of the light that reaches a point, through a penumbra whose radius is a share of the map.
float sunlight(vec3 point, float blur) {
  vec3 p = (uShadowMatrix * vec4(point, 1)).xyz;
  float outside = smoothstep(.85, 1., max(abs(p.x), abs(p.y)));
  if (outside == 1.) return 1.;
  p = p * .5 + .5;
  p.z = min(p.z, .9999);
  float sum = 0., angle = 6.2832 * hash(gl_FragCoord.xy);
  vec2 arm = blur * vec2(cos(angle), sin(angle));
  for (int i = 0; i < 12; i++) { // a sunflower's spiral
    sum += textureLod(uShadows, vec3(p.xy + arm * sqrt((float(i) + .5) / 12.), p.z), 0.);
    arm = mat2(-.7374, .6755, -.6755, -.7374) * arm;
  }
  return mix(sum / 12., 1., outside);
}

float rule(vec2 cells) {
  vec2 width = fwidth(cells), line = 1. - min(abs(fract(cells - .5) - .5) / width, 1.);
  return max(line.x, line.y) * (1. - smoothstep(.05, .3, max(width.x, width.y)));
}

// Lines at powers of ten, which fade in and out with the zoom.
float grid(vec2 p, float reach) {
  float level = log(reach * .5) / log(10.), pitch = pow(10., floor(level));
  return max(rule(p / pitch) * (1. - fract(level)), rule(p / (10. * pitch)));
}
`;

export const SHAPE_FRAGMENT = `${CONSTANTS}${varyings("in")}${SCENERY}
const vec3 CREAM = vec3(1, .96, .88), AMBER = vec3(1, .85, .45);

// 1 where x is within a distance of zero, with a smooth edge.
float band(float x, float within) { return clamp((within - abs(x)) / max(fwidth(x), 1e-9) + .5, 0., 1.); }
`;
