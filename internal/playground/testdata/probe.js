// Runs after the spy, and notes what passes between the page and its program.

globalThis.probe = { camera: undefined, header: undefined, lines: [] };

globalThis.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => {
      const words = new Uint32Array(data);
      probe.header = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 8, words[1])));
      for (let at = 0; at < words.length; at += 2 + Math.ceil(words[at + 1] / 4)) {
        if (words[at] !== 6) continue;
        const [start, count] = [4 * (at + 2), words[at + 1] / 32];
        probe.lines = Array.from({ length: count }, (_, i) => [...new Float32Array(data, start + 32 * i, 6)]);
      }
    });
  }

  send(text) {
    probe.camera = JSON.parse(text).camera ?? probe.camera;
    super.send(text);
  }
};

/** Whether the camera is about on a point, and shows from so much to so much above it. */
probe.sees = (x, y, least, most) => {
  const { focus, reach } = probe.camera ?? { focus: [], reach: 0 };
  return reach > least && reach < most && Math.hypot(focus[0] - x, focus[1] - y) < reach / 2;
};

/** Returns how far down a picture the middle of its pure red is, as a share of its height. */
probe.redAt = async (blob) => {
  const image = await createImageBitmap(blob);
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  let [sum, count] = [0, 0];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] > 200 && data[i + 1] < 60) [sum, count] = [sum + i / data.length, count + 1];
  }
  return count > 0 ? sum / count : -1;
};
