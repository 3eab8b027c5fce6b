// Wraps textual-serve's terminal: a socket that reconnects, and what a touch screen lacks.
"use strict";

const LEFT = '["left"]'; // from the server, when a screen has ended and is not to reopen by itself
const KEYS = { escape: "\x1b", up: "\x1b[A", down: "\x1b[B", tab: "\t", enter: "\r" };
const PHONE_COLUMNS = 48, SWIPE_PIXELS = 30, ANSWER_MS = 4000, SLOWEST_RETRY_MS = 5000;
const terminal = document.getElementById("terminal"), notice = document.getElementById("notice");
const BrowserSocket = window.WebSocket;
let seat = null;

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

// The stock script opens one socket and never another, so it is given this in place of the browser's.
window.WebSocket = class extends EventTarget {
  constructor(url) {
    super();
    this.size = Object.fromEntries(new URL(url, location).searchParams);
    this.pause = 250;
    seat = this;
    this.connect();
  }

  connect() {
    this.drop();
    this.left = false;
    const url = new URL(`socket?${new URLSearchParams(this.size)}`, location);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new BrowserSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.dispatchEvent(new Event("open"));
    this.socket.onclose = () => this.closed();
    this.socket.onmessage = ({ data }) => {
      clearTimeout(this.timer);
      if (data === LEFT) this.left = true;
      if (typeof data === "string") return;
      this.pause = 250;
      say("");
      this.dispatchEvent(new MessageEvent("message", { data }));
    };
  }

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  async closed() {
    clearTimeout(this.timer);
    const socket = this.socket;
    say(this.left ? "This screen has closed. Tap to take your seat again." : "The connection is lost. Trying again…");
    const page = await fetch(".", { method: "HEAD", signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => null);
    if (socket !== this.socket) return;
    if (page?.status === 404) {
      this.left = true;
      say("This link no longer works. Ask the game master for another.");
    } else if (!this.left) {
      this.pause = Math.min(2 * this.pause, SLOWEST_RETRY_MS);
      this.timer = setTimeout(() => this.connect(), this.pause);
    }
  }

  // After a sleep, a socket can seem open when it is dead.
  wake() {
    if (this.left || document.hidden) return;
    if (this.socket.readyState !== BrowserSocket.OPEN) return this.connect();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), ANSWER_MS);
    this.send(JSON.stringify(["ping", ""]));
  }

  send(text) {
    const [kind, value] = JSON.parse(text);
    if (kind === "resize") this.size = value;
    if (this.socket.readyState === BrowserSocket.OPEN) this.socket.send(text);
  }
};

function type(keys) {
  seat?.send(JSON.stringify(["stdin", keys]));
}

function addButtons(field) {
  // Every tap focuses the terminal, and a phone's keyboard is to come up only when it is asked for.
  if (matchMedia("(pointer: coarse)").matches) field.inputMode = "none";
  document.querySelector("nav").onmousedown = (event) => event.preventDefault();
  for (const button of document.querySelectorAll("[data-key]")) button.onclick = () => type(KEYS[button.dataset.key]);
  document.getElementById("keyboard").onclick = () => {
    field.inputMode = field.inputMode === "none" ? "text" : "none";
    field.blur();
    field.focus();
  };
}

// A swipe becomes turns of the wheel, over the pane where it began.
function addSwipes() {
  let start = null, last = null;
  terminal.addEventListener("touchstart", (event) => { start = last = event.touches[0]; });
  terminal.addEventListener("touchmove", (event) => {
    const now = event.touches[0], across = now.clientX - last.clientX, down = now.clientY - last.clientY;
    if (event.touches.length > 1 || visualViewport.scale > 1) return;
    event.preventDefault(); // or the browser takes the next tap as the end of a fling
    if (Math.max(Math.abs(across), Math.abs(down)) < SWIPE_PIXELS) return;
    last = now;
    const wheel = Math.abs(down) >= Math.abs(across) ? (down > 0 ? 64 : 65) : across > 0 ? 66 : 67;
    const box = terminal.querySelector(".xterm-screen").getBoundingClientRect();
    const column = Math.ceil(((start.clientX - box.left) / box.width) * seat.size.width);
    const row = Math.ceil(((start.clientY - box.top) / box.height) * seat.size.height);
    type(`\x1b[<${wheel};${column};${row}M`);
  }, { passive: false });
}

const openTerminal = window.onload;
window.onload = async () => {
  await document.fonts.load('16px "Roboto Mono"').catch(() => null); // the terminal measures it only once
  const characterWidth = 0.6; // of the font's size
  terminal.dataset.fontSize = Math.max(10, Math.min(16, Math.floor(innerWidth / PHONE_COLUMNS / characterWidth)));
  terminal.dataset.sessionWebsocketUrl = "socket";
  history.replaceState(null, "", location.pathname); // the stock script obeys a query
  openTerminal();
  const field = terminal.querySelector("textarea");
  addButtons(field);
  addSwipes();
  field.focus();
  notice.onclick = () => { seat.connect(); field.focus(); };
  window.onfocus = () => field.focus();
  window.ononline = document.onvisibilitychange = () => seat.wake();
  visualViewport.onresize = () => { // some phones lay their keyboard over the page
    document.body.style.height = `${visualViewport.height * visualViewport.scale}px`;
    window.onresize();
  };
};
