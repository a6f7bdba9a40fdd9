// How a 2D world is lit: as cut-outs with bright rims, which cast shadows on a ruled wall.

import { SCENERY, SHAPE_FRAGMENT } from "./shader-common.js";

export const FLAT_BACKDROP = `${SCENERY}
in vec2 vScreen;
uniform mat4 uMatrix;
uniform float uReach;

void main() {
  vec2 p = (vScreen - uMatrix[3].xy) / vec2(uMatrix[0].x, uMatrix[1].y);
  vec3 color = backdrop() * (1. + .22 * grid(p, uReach));
  oColor = vec4(dither(color * (.6 + .4 * sunlight(vec3(p, -.022 * uReach), 5. / 2048.))), 1);
}`;

export const FLAT_FRAGMENT = `${SHAPE_FRAGMENT}
uniform vec3 uUp;

void main() {
  int form = vTraits.x, finish = vTraits.y;
  vec2 p = vLocal.xy, outward = vNormal.xy;
  vec2 light = vec2(-.55, .83 * uUp.y);
  float depth = vLocal.z, size = min(vScale.x, vScale.y);
  if (form == BOX) {
    vec2 inside = vScale.xy - abs(p);
    depth = min(inside.x, inside.y);
    outward = sign(p) * (inside.x < inside.y ? vec2(1, 0) : vec2(0, 1));
  }
  if (form == BALL) outward = p / size;
  bool sized = form == BALL || form == BOX || form == CAPSULE;
  float rimWidth = min(2.2 * uPixel, sized ? .3 * size : 1e30);
  float rim = depth < 0. ? 1. : band(depth, rimWidth), lit = dot(turn(vTurn, vec3(outward, 0)).xy, light);

  vec3 color = vColor;
  if (form == BALL && finish != GLOW && finish != MATTE) { // a spoke shows the spin
    vec2 q = p / size;
    color = mix(color, CREAM, .85 * band(length(vec2(q.x - clamp(q.x, 0., .62), q.y)), .11));
  }
  if (sized) color *= .95 + .09 * dot(turn(vTurn, vec3(p, 0)).xy, light) / length(vScale.xy);
  if (form == PLANE) color = mix(color, backdrop() * .8, .85 * smoothstep(0., .7, depth / uReach));
  vec3 bright = mix(vColor, vec3(1), form == PLANE ? .22 : .4);
  color = mix(color, depth < 0. ? bright : mix(vColor * .62, bright, smoothstep(-.7, .7, lit)), rim);
  if (finish == GLOW) color = mix(vColor, vec3(1), .45 * (1. - rim));
  color = mix(color, AMBER, form == PLANE ? 0. : vScale.w * (.2 + .8 * rim));
  oColor = finish == GLASS ? vec4(vColor, .6) * (.12 + .6 * rim) : vec4(dither(color), 1);
}`;
