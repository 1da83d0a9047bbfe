// Sends a round's results to the server in order, and brings those of other arbiters.

import { poll } from "./polling.js";

const PATIENCE_MS = 20000;

const placeOf = ({ table, board }) => `${table}.${board ?? ""}`;

export class Saver {
  waiting = [];
  failed = new Map();
  working = null;
  sent = 0;

  constructor(table, lines) {
    this.table = table;
    this.lines = new Map(lines.map((line) => [placeOf(line.dataset), line]));
    this.alert = document.getElementById("unsaved");
    this.alert?.querySelector("button").addEventListener("click", () => this.retry());
    addEventListener("beforeunload", (event) => {
      if (this.waiting.length || this.failed.size) event.preventDefault();
    });
    // Pairing or undoing must come after the results that were typed before it.
    document.addEventListener("submit", (event) => {
      if (event.target.method === "post") this.hold(event, () => event.target.requestSubmit(event.submitter));
    }, true);
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a");
      if (link) this.hold(event, () => link.click());
    }, true);
    poll(3000, () => this.catchUp());
  }

  hold(event, resume) {
    if (!this.working) return;
    event.preventDefault();
    event.stopPropagation();
    this.working.then(() => this.failed.size || resume());
  }

  save(line, fields, shown) {
    this.failed.delete(line);
    line.textContent = shown;
    line.dataset.state = "saving";
    this.waiting.push({ line, fields, shown });
    this.sent += 1;
    this.working ??= this.work();
  }

  retry() {
    for (const { line, fields, shown } of [...this.failed.values()]) this.save(line, fields, shown);
  }

  // A colleague's result may be corrected only by someone who has chosen its board since it came.
  notice(line) {
    if (!("news" in line.dataset)) return;
    line.dataset.was = line.dataset.news;
    delete line.dataset.news;
  }

  async work() {
    while (this.waiting.length) {
      const entry = this.waiting[0];
      const { saved, reason } = await this.send(entry);
      this.waiting.shift();
      if (!this.waiting.some((later) => later.line === entry.line)) this.settle(entry, saved, reason);
      if (saved) this.showSaved(entry.line, saved);
    }
    this.working = null;
  }

  async send({ line, fields }) {
    const { table, board = "", white, black, was, reversed = "" } = line.dataset;
    const seen = { table, board, white, black, was, reversed };
    try {
      const response = await fetch(location.pathname, {
        method: "POST",
        headers: { "HX-Request": "true" },
        body: new URLSearchParams({ ...seen, ...fields, action: "result", token: this.table.dataset.token }),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      if (response.ok) return { saved: await response.json() };
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return { reason: page.querySelector("[role=alert]")?.textContent };
    } catch {
      return {};
    }
  }

  settle(entry, saved, reason) {
    entry.line.dataset.state = saved ? "saved" : "failed";
    if (!saved) this.failed.set(entry.line, { ...entry, reason: reason ?? document.body.dataset.offline });
    const [first] = this.failed.values();
    this.alert.hidden = !first;
    if (!first) return;
    const count = this.alert.dataset.count.replace("{count}", this.failed.size);
    this.alert.firstElementChild.textContent = `${count} ${first.reason}`;
  }

  showSaved(line, saved) {
    this.show(saved, line);
    // The page is current only while every change since it opened is its own.
    if (saved.version === Number(this.table.dataset.version) + 1) this.reach(saved.version);
    if (!saved.warnings.length) return;
    const note = document.getElementById("side-effects");
    Object.assign(note, { textContent: saved.warnings.join(" "), hidden: false });
  }

  async catchUp() {
    if (this.working) return;
    const sent = this.sent;
    const response = await fetch(`${location.pathname}/news?seen=${this.table.dataset.version}`, {
      headers: { "HX-Request": "true" },
    });
    const news = response.status === 200 && (await response.json());
    if (!news || sent !== this.sent) return;
    if (news.seating === this.table.dataset.seating) {
      this.show(news);
      this.reach(news.version);
    } else {
      // Reloading under someone's fingers would send their next key to another board.
      const isInUse = this.sent || document.querySelector("dialog[open]");
      if (isInUse || !("draft" in this.table.dataset)) document.getElementById("outdated").hidden = false;
      else location.replace(location.pathname);
    }
  }

  show({ lines, results, has_more }, own) {
    for (const entered of lines) {
      const line = this.lines.get(placeOf(entered));
      if (!line) continue;
      const isUnsaved = ["saving", "failed"].includes(line.dataset.state);
      if (line === own) delete line.dataset.news;
      else if (isUnsaved) continue;
      if (line !== own && line.closest(".chosen")) line.dataset.news = entered.was;
      else {
        line.dataset.was = entered.was;
        delete line.dataset.news;
      }
      if (!isUnsaved && line.textContent !== entered.shown) line.textContent = entered.shown;
      const goesOn = line.closest("tr").querySelector("[data-goes-on]");
      if (goesOn) goesOn.dataset.goesOn = entered.goes_on;
    }
    for (const done of document.querySelectorAll("[data-done]")) done.textContent = results;
    for (const bar of document.querySelectorAll("progress")) bar.value = results;
    for (const step of document.querySelectorAll("[data-if-more]")) step.hidden = step.dataset.ifMore !== `${has_more}`;
    document.querySelector("[data-undo]").hidden = false;
  }

  reach(version) {
    this.table.dataset.version = version;
    for (const field of document.getElementsByName("version")) {
      if (!field.closest("dialog")) field.value = version;
    }
  }
}
