// Gives the page a clock that moves only when told to, and spares it all drawing but that of the last frame.
// Pictures then show the same moment however slow the graphics are.

const nextPaint = requestAnimationFrame.bind(globalThis);
let [now, lit, tick, arrivals] = [1000, false, () => {}, 0];

performance.now = () => now;
globalThis.requestAnimationFrame = (callback) => {
  tick = callback;
};

for (const name of ["drawArrays", "drawArraysInstanced", "clear", "generateMipmap"]) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...parameters) {
    if (lit) draw.apply(this, parameters);
  };
}

globalThis.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", () => arrivals++);
  }
};

globalThis.darkroom = {
  /** Waits for a frame, if one is coming, and lets it pass. */
  async pass() {
    for (let tries = 0; arrivals === 0 && tries < 500; tries++) await new Promise((done) => setTimeout(done, 2));
    arrivals = 0;
    now += 1000 / 60;
    tick();
  },
  async expose() {
    await new Promise(nextPaint);
    lit = true;
    now += 1;
    tick();
  },
};
