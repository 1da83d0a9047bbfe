// Results by keyboard, one key a board.
//
// A key changes its board and moves on at once, and the saves follow one at a time. So typing
// never waits for the server, and results arrive in the order in which they were typed.

const RESULTS = {
  1: "1-0", 0: "0-1", 5: "1/2-1/2", "=": "1/2-1/2", d: "1/2-1/2", "½": "1/2-1/2",
  "+": "+-", "-": "-+", x: "--", Delete: "*", Backspace: "*",
};
const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -1e9, End: 1e9 };
const PATIENCE_MS = 20000;

export function enterResults(table) {
  const lines = [...table.querySelectorAll("[data-line]")];
  const keypad = document.getElementById("keypad");
  const saver = keypad && new Saver(table);
  const isBoard = (line) => !("match" in line.dataset);
  const isShown = (line) => !isBoard(line) || !line.closest(".closed");
  const firstOpen = lines.find((line) => isBoard(line) && !line.dataset.was);
  let chosen = firstOpen ?? lines[0];
  // After the last board, and in a finished round, a stray key must not overwrite a result.
  let isResting = false;
  if (!chosen) return;

  function choose(line, options) {
    chosen.tabIndex = -1;
    chosen.closest("tr").classList.remove("chosen");
    chosen = line;
    isResting = false;
    line.tabIndex = 0;
    line.closest("tr").classList.add("chosen");
    line.focus({ preventScroll: true });
    if (!options?.stay) line.scrollIntoView({ block: "nearest" });
  }

  function enter(result) {
    if (!saver || !isBoard(chosen)) return;
    if (isResting) return;
    saver.save(chosen, result, keypad.querySelector(`[data-result="${result}"]`).dataset.shown);
    if (result === "*") return choose(chosen);
    const later = lines.slice(lines.indexOf(chosen) + 1);
    const next = later.find((line) => isBoard(line) && isShown(line));
    choose(next ?? chosen);
    if (!next) rest();
  }

  function rest() {
    isResting = true;
    chosen.closest("tr").classList.remove("chosen");
  }

  function step(by, isWanted = () => true) {
    if (isResting && Math.abs(by) === 1) return choose(chosen);
    const shown = lines.filter((line) => line === chosen || (isShown(line) && isWanted(line)));
    choose(shown[Math.max(0, Math.min(shown.length - 1, shown.indexOf(chosen) + by))]);
  }

  const headOf = (line) => (line.dataset.board ? line.closest("tbody") : line.closest("tr"));
  const jump = document.getElementById("go-to-table");
  const number = jump.querySelector("input");
  jump.addEventListener("submit", (event) => {
    event.preventDefault();
    jump.close();
    const line = lines.find((line) => line.dataset.table === number.value.trim());
    line?.closest("tbody").classList.remove("closed");
    if (line) choose(line);
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input") || document.querySelector("dialog[open]")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isOnBoard = event.target === chosen;
    const names = headOf(chosen).querySelectorAll("[data-panel]");
    if (key in RESULTS) {
      // A key that is held down would fill the round.
      if (event.repeat) return;
      // As in a text, Backspace on an empty board takes back the key before.
      if (key === "Backspace" && !chosen.textContent) step(-1, isBoard);
      enter(RESULTS[key]);
    } else if (key === "/") {
      number.value = "";
      jump.showModal();
    } else if (isOnBoard && key in STEPS) step(STEPS[key]);
    else if (isOnBoard && key === "ArrowLeft") names[0].click();
    else if (isOnBoard && key === "ArrowRight") names[1].click();
    else if (isOnBoard && key === "Enter") headOf(chosen).querySelector("th a").click();
    else return;
    event.preventDefault();
  });

  table.addEventListener("click", ({ target }) => {
    const line = target.closest("tr")?.querySelector("[data-line]");
    if (!line) return;
    choose(line);
    if (target === line && !isBoard(line)) {
      line.ariaExpanded = !line.closest("tbody").classList.toggle("closed");
    }
  });
  keypad?.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-result]");
    if (key) enter(key.dataset.result);
  });
  // A message at the top of the page is not scrolled away, and a board out of sight takes no key.
  choose(chosen, { stay: Boolean(document.querySelector(".messages .note:not(.done)")) });
  if (!firstOpen || chosen.getBoundingClientRect().top > innerHeight) rest();
}

class Saver {
  waiting = [];
  failed = new Map();
  working = null;

  constructor(table) {
    this.table = table;
    this.alert = document.getElementById("unsaved");
    this.alert.querySelector("button").addEventListener("click", () => this.retry());
    addEventListener("beforeunload", (event) => {
      if (this.waiting.length || this.failed.size) event.preventDefault();
    });
    // Pairing or undoing must come after the results that were typed before it.
    document.addEventListener("submit", (event) => this.hold(event, () => event.target.requestSubmit(event.submitter)), true);
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a");
      if (link) this.hold(event, () => link.click());
    }, true);
  }

  hold(event, resume) {
    if (!this.working || event.target.method === "dialog") return;
    event.preventDefault();
    event.stopPropagation();
    this.working.then(() => this.failed.size || resume());
  }

  save(line, result, shown) {
    this.failed.delete(line);
    line.textContent = shown;
    line.dataset.state = "saving";
    this.waiting.push({ line, result, shown });
    this.working ??= this.work();
  }

  retry() {
    for (const { line, result, shown } of [...this.failed.values()]) this.save(line, result, shown);
  }

  async work() {
    while (this.waiting.length) {
      const entry = this.waiting[0];
      const { saved, reason } = await this.send(entry);
      this.waiting.shift();
      if (saved) this.show(entry.line, saved);
      if (!this.waiting.some((later) => later.line === entry.line)) this.settle(entry, saved, reason);
    }
    this.working = null;
  }

  async send({ line, result }) {
    const { table, board = "", white, black, was, reversed = "" } = line.dataset;
    const fields = { table, board, white, black, was, reversed, result };
    try {
      const response = await fetch(location.pathname, {
        method: "POST",
        headers: { "HX-Request": "true" },
        body: new URLSearchParams({ ...fields, action: "result", token: this.table.dataset.token }),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      if (response.ok) return { saved: await response.json() };
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return { reason: page.querySelector("[role=alert]")?.textContent };
    } catch {
      return {};
    }
  }

  show(line, saved) {
    line.dataset.was = saved.result;
    if (line.dataset.board) line.closest("tbody").querySelector("[data-match]").textContent = saved.match;
    document.querySelector("[data-done]").textContent = saved.results;
    document.querySelector("progress").value = saved.results;
    // The page is current only while every change since it opened is its own.
    if (saved.version === Number(this.table.dataset.version) + 1) {
      this.table.dataset.version = saved.version;
      for (const field of document.getElementsByName("version")) field.value = saved.version;
    }
    document.querySelector("[data-undo]").hidden = false;
    if (!saved.warnings.length) return;
    const note = document.getElementById("side-effects");
    Object.assign(note, { textContent: saved.warnings.join(" "), hidden: false });
  }

  settle(entry, saved, reason) {
    entry.line.dataset.state = saved ? "saved" : "failed";
    if (saved) entry.line.textContent = saved.shown;
    else this.failed.set(entry.line, { ...entry, reason: reason ?? document.body.dataset.offline });
    const [first] = this.failed.values();
    this.alert.hidden = !first;
    if (!first) return;
    const count = this.alert.dataset.count.replace("{count}", this.failed.size);
    this.alert.firstElementChild.textContent = `${count} ${first.reason}`;
  }
}
