// Runs before the page's own scripts, and notes what they do in globalThis.spy.

const spy = { sounds: 0, frames: 0, sockets: [], pictures: [], gamepads: [], lit: false };
globalThis.spy = spy;

// Without a graphics processor, drawing every frame would take minutes. So only a picture that is being saved is drawn.
addEventListener("click", (event) => Object.assign(spy, { lit: event.target.closest?.("#picture") }), { capture: true });
addEventListener("click", () => Object.assign(spy, { lit: false }));
for (const name of ["drawArrays", "drawArraysInstanced", "clear", "generateMipmap"]) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...parameters) {
    if (spy.lit) draw.apply(this, parameters);
  };
}

const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) {
  spy.sounds++;
  start.apply(this, when);
};

globalThis.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    spy.sockets.push(this);
    this.addEventListener("message", () => spy.frames++);
  }
};

const createObjectURL = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  spy.pictures.push(blob);
  return createObjectURL(blob);
};

navigator.getGamepads = () => spy.gamepads;

/** Returns the share of a picture that is brighter than any backdrop. */
spy.brightShare = async (blob) => {
  const image = await createImageBitmap(blob);
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  let bright = 0;
  for (let i = 0; i < data.length; i += 4) bright += Number(Math.max(data[i], data[i + 1], data[i + 2]) > 150);
  return bright / (data.length / 4);
};
