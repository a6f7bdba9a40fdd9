// How a 3D world is lit: a warm sun, a cool sky, and two soft lamps for reflections.

import { SCENERY, SHAPE_FRAGMENT } from "./shader-common.js";

export const SOLID_BACKDROP = `${SCENERY}
void main() { oColor = vec4(dither(backdrop()), 1); }`;

export const SOLID_FRAGMENT = `${SHAPE_FRAGMENT}
uniform vec3 uEye, uSun;
uniform float uSize; // of the scene, in m
uniform float uHaze; // sets how far the ground shows, in m
uniform float uShadowTexel; // in m

float least(vec3 v) { return min(v.x, min(v.y, v.z)); }
float most(vec3 v) { return max(v.x, max(v.y, v.z)); }

// Returns the normal as if edges were rounded, and in w how near an edge is.
vec4 bevel(vec3 face) {
  vec3 size = vScale.xyz, p = clamp(vLocal, -size, size); // antialiasing shades points just off the shape
  if (vTraits.x == BALL) return vec4(normalize(p), 0);
  float width = min(min(.35 * least(size), .09 * most(size)), .012 * uSize);
  vec3 over;
  if (vTraits.x == BOX) {
    over = sign(p) * max(abs(p) - size + width, 0.);
  } else if (vTraits.x == CYLINDER) {
    float radius = abs(face.y) > .5 ? max(length(p.xz), 1e-9) : size.x;
    over = vec3(p.x / radius, sign(p.y), p.z / radius) * max(vec3(radius, abs(p.y), radius) - size + width, 0.);
  } else {
    return vec4(face, 0);
  }
  vec3 normal = normalize(over + face * width * 1e-3);
  return vec4(normal, clamp((1. - dot(normal, face)) * 3.4, 0., 1.));
}

vec3 marked(vec3 color) {
  vec3 p = vLocal / vScale.xyz;
  float seam = p.y - .8 * (p.x * p.x - p.z * p.z); // as on a tennis ball, so that no spin hides
  float ball = band(seam, .13), stripe = band(p.x, .14);
  vec3 ink = most(abs(color - CREAM)) < .3 ? vec3(.85, .33, .28) : CREAM;
  if (vTraits.x == BALL) return mix(color, vTraits.y == METAL ? color * .55 : ink, ball);
  if (vTraits.y == METAL) return color;
  return vTraits.x == CYLINDER || vTraits.x == CAPSULE ? mix(color, ink, .7 * stripe) : color;
}

float noise(vec2 p) {
  vec2 cell = floor(p), f = smoothstep(0., 1., fract(p));
  vec4 corners = fract(sin(dot(cell, vec2(1, 57)) + vec4(0, 1, 57, 58)) * 437.585);
  return mix(mix(corners.x, corners.y, f.x), mix(corners.z, corners.w, f.x), f.y);
}

float grain() {
  vec3 p = vLocal / uSize;
  if (vScale.z > vScale.x) p = p.zyx;
  if (vScale.y > max(vScale.x, vScale.z)) p = p.yxz;
  vec2 q = vec2(p.x * 1.5, (p.z + .7 * p.y) * 22.);
  return .78 + .2 * noise(vec2(q.x, q.y + 3. * noise(q * .6))) + .12 * noise(q * vec2(3, 7));
}

vec3 sky(vec3 n) { return mix(vec3(.13, .115, .14), vec3(.36, .43, .62), n.y * .5 + .5); }

vec3 mirrored(vec3 r, float sun) {
  vec3 room = mix(vec3(.07, .085, .16), mix(vec3(.5, .48, .52), vec3(.25, .32, .5), max(r.y, 0.)), smoothstep(-.15, .1, r.y));
  float around = sin(3. * atan(r.x, r.z + 1e-6) + 1.); // windows, which make upright metal gleam
  room += vec3(.75, .85, 1.1) * smoothstep(.55, .9, around) * smoothstep(.85, .4, abs(r.y));
  room += vec3(11, 10, 8.6) * smoothstep(.935, .975, dot(r, uSun)) * sun;
  return room + vec3(1.6, 2.1, 3.2) * smoothstep(.82, .95, dot(r, vec3(.75, .35, -.56)));
}

// From light to the screen, easing the brightest colours into white.
vec3 expose(vec3 light) {
  light += .25 * max(most(light) - 1., 0.);
  return pow(light / sqrt(1. + .55 * light * light), vec3(1. / 2.2));
}

void main() {
  int form = vTraits.x, finish = vTraits.y;
  vec3 face = normalize(vNormal) * (gl_FrontFacing ? 1. : -1.);
  vec4 edge = bevel(face);
  vec3 n = turn(vTurn, edge.xyz), view = normalize(uEye - vWorld), color = vColor, away = abs(face);
  float grazing = 1. - min(abs(dot(n, view)), 1.);

  if (finish == GLASS) {
    vec3 inside = vScale.xyz - abs(vLocal);
    float toEdge = inside.x + inside.y + inside.z - most(inside) - least(inside);
    float rim = form == BOX ? exp(-toEdge / (.006 * uReach)) : grazing * grazing;
    oColor = vec4(color, .6) * (form == BOX ? .012 + .16 * rim : .05 + .3 * rim);
    return;
  }
  if (finish == PLAIN || finish == METAL) color = marked(color);
  if (finish == WOOD) color *= grain();
  if (form == PLANE) color += .055 * grid(away.y >= most(away) ? vLocal.xz : away.x > away.z ? vLocal.yz : vLocal.xy, uReach);
  vec3 albedo = pow(color, vec3(2.2)) * (1. - .35 * edge.w * edge.w);

  float facing = dot(n, uSun);
  float sun = facing > 0. ? sunlight(vWorld + (turn(vTurn, face) * 3.5 + uSun) * uShadowTexel, 3.2 / 2048.) : 0.;
  vec3 light = albedo * (sky(n) + vec3(1.2, 1.06, .86) * max(facing, 0.) * sun);
  light += albedo * vec3(.1, .13, .2) * max(dot(n, vec3(.75, .35, -.56)), 0.);
  vec3 mirror = mirrored(reflect(-view, n), sun);
  float curved = form == BOX ? .15 + .85 * min(4. * edge.w, 1.) : form == OTHER || away.y == 1. && form == CYLINDER ? .15 : 1.;
  curved /= 1. + 25. * dot(fwidth(n), fwidth(n)); // or an edge of a pixel or two would sparkle
  if (finish == METAL) light = .2 * light + albedo * mirror * .8;
  else if (finish == GLOW) light = albedo * (2.4 - 1.5 * grazing);
  else if (finish != MATTE && form != PLANE) light += mirror * curved * (.045 + .5 * pow(grazing, 4.)) * (finish == WOOD ? .4 : 1.);

  vec3 shown = mix(expose(light), AMBER, vScale.w * (form == PLANE ? 0. : .16 + .7 * max(edge.w, pow(grazing, 3.))));
  if (form == PLANE) shown = mix(shown, backdrop(), smoothstep(.6, 5.5, distance(vWorld, uFocus) / uHaze));
  oColor = vec4(dither(shown), 1);
}`;
