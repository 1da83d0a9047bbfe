// What every page shares. All wording comes from the page, in data attributes.

import { poll } from "./polling.js";
import { enterResults } from "./results.js";
import { makeSortable } from "./sorting.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const offline = document.getElementById("offline");
const panel = document.getElementById("panel");

function confirmForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "post" || event.defaultPrevented) return;
    const isSent = form.hasAttribute("aria-busy");
    if (isSent || (form.dataset.confirm && !confirm(form.dataset.confirm))) event.preventDefault();
    else form.setAttribute("aria-busy", "true");
    // The browser may stay on the page, as when its user stops it.
    setTimeout(() => form.removeAttribute("aria-busy"), 5000);
  });
}

// One handler in place of attributes that htmx would have to process on a thousand links.
function openPanels() {
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-panel]");
    if (event.target === panel && event.offsetX < 0) panel.close();
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await htmx.ajax("GET", link.href, "#panel-content");
    showLocalTimes();
    if (!panel.open) panel.showModal();
  });
}

function reportFailures() {
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    offline.hidden = true;
    const isPage = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
    if (detail.isError && isPage) Object.assign(detail, { shouldSwap: true, isError: false });
  });
  for (const failure of ["htmx:sendError", "htmx:responseError"]) {
    document.addEventListener(failure, () => {
      offline.textContent = document.body.dataset.offline;
      offline.hidden = false;
    });
  }
}

function closeMenus() {
  const close = (keep) => all(".menu[open]").forEach((menu) => (menu.open = keep(menu)));
  document.addEventListener("click", ({ target }) => close((menu) => menu.contains(target)));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close(() => false));
}

function takeDrops(zone) {
  const input = zone.querySelector("input[type=file]");
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    if (zone.dataset.drop === "submit" && input.files.length) input.form.requestSubmit();
  });
}

function filterRows(input) {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  input.addEventListener("input", () => {
    const words = plain(input.value).split(/\s+/);
    for (const row of all(input.dataset.filter)) {
      const text = plain(row.textContent);
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
}

function showLocalTimes() {
  const style = { dateStyle: "medium", timeStyle: "short" };
  const format = new Intl.DateTimeFormat(document.documentElement.lang, style);
  for (const time of all("time")) time.textContent = format.format(new Date(time.dateTime));
}

function centreTab(tab) {
  tab.parentNode.scrollLeft = tab.offsetLeft - (tab.parentNode.clientWidth - tab.offsetWidth) / 2;
}

// Parts of a page that follow other arbiters' changes. One that is in use waits for the next poll.
function keepFresh(heading) {
  const headers = { "HX-Request": "true" };
  poll(3000, async () => {
    const answer = await fetch(`${heading.dataset.event}/version`, { headers });
    if (!answer.ok || (await answer.text()) === heading.dataset.version) return;
    const asked = performance.now();
    const response = await fetch(location.href, { headers });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // What was saved after the page was asked for may be missing from it.
    const isInUse = (part) =>
      part.hasAttribute("aria-busy") ||
      part.dataset.savedAt >= asked ||
      part.querySelector(":is(input, select, textarea):focus, button:active, [open]");
    if (!response.ok || all("[data-fresh]").some(isInUse)) return;
    for (const part of all("[data-fresh]")) {
      const fresh = page.getElementById(part.id);
      if (fresh) part.replaceChildren(...fresh.childNodes);
    }
    heading.dataset.version = page.querySelector("[data-event]")?.dataset.version;
    showLocalTimes();
    all("[data-filter]").forEach((input) => input.dispatchEvent(new Event("input")));
  });
}

all("#boards").forEach(enterResults);
all("[data-sortable]").forEach(makeSortable);
all("[data-drop]").forEach(takeDrops);
all("[data-filter]").forEach(filterRows);
all("[data-print]").forEach((button) => button.addEventListener("click", () => print()));
all(".tabs [aria-current]").forEach(centreTab);
if (all("[data-fresh]").length) all("[data-event]").forEach(keepFresh);
confirmForms();
openPanels();
reportFailures();
closeMenus();
showLocalTimes();
