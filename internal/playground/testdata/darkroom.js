// Gives the page a clock that moves only when told to, so that pictures show
// the same moment however slow the graphics are.

const nextPaint = requestAnimationFrame.bind(globalThis);
let [now, tick, passed] = [1000, () => {}, 0];

performance.now = () => now;
globalThis.requestAnimationFrame = (callback) => {
  tick = callback;
};

globalThis.darkroom = {
  /** Waits for a frame, if one is coming, and lets it pass. */
  async pass() {
    for (let tries = 0; spy.frames === passed && tries < 500; tries++) await new Promise((done) => setTimeout(done, 2));
    passed = spy.frames;
    now += 1000 / 60;
    tick();
  },
  async expose() {
    await new Promise(nextPaint);
    spy.lit = true;
    now += 1;
    tick();
  },
};
