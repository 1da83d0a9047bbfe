// Results by keyboard: one key a board, or a score and Enter.
//
// A key changes its board and moves on at once, and the saves follow one at a time. So typing
// never waits for the server, and results arrive in the order in which they were typed.

import { Saver } from "./saving.js";

const RESULTS = {
  1: "1-0", 0: "0-1", 5: "1/2-1/2", "=": "1/2-1/2", d: "1/2-1/2", "½": "1/2-1/2",
  "+": "+-", "-": "-+", x: "--", Delete: "*", Backspace: "*",
};
const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -1e9, End: 1e9 };

// Chinese keyboards type full-width digits.
const digits = (input) => input.value.normalize("NFKC").trim();
const isBoard = (line) => !("match" in line.dataset);
const isShown = (line) => !isBoard(line) || !line.closest(".closed");
const headOf = (line) => (line.dataset.board ? line.closest("tbody") : line.closest("tr"));

export function enterResults(table) {
  const lines = [...table.querySelectorAll("[data-line]")];
  const keypad = document.getElementById("keypad");
  const scores = document.getElementById("score");
  const saver = new Saver(table, lines);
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
    saver.notice(line);
    scores?.reset();
    document.getElementById("no-table").hidden = true;
    line.tabIndex = 0;
    line.closest("tr").classList.add("chosen");
    line.focus({ preventScroll: true });
    if (!options?.stay) line.scrollIntoView({ block: "nearest" });
  }

  const takesResult = () => keypad && isBoard(chosen) && !isResting;

  function enter(result, shown, isDraw) {
    const send = (winner = "") => {
      saver.save(chosen, { result, winner }, shown);
      if (result === "*") return choose(chosen);
      const later = lines.slice(lines.indexOf(chosen) + 1);
      const next = later.find((line) => isBoard(line) && isShown(line));
      choose(next ?? chosen);
      if (!next) rest();
    };
    if (isDraw && chosen.closest("tr").querySelector("[data-goes-on]")) askWhoGoesOn(chosen, send);
    else send();
  }

  function enterKey(result) {
    const button = keypad?.querySelector(`[data-result="${result}"]`);
    if (button && takesResult()) enter(result, button.dataset.shown, result === "1/2-1/2");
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

  const jump = document.getElementById("go-to-table");
  const number = jump.querySelector("input");
  jump.addEventListener("submit", (event) => {
    event.preventDefault();
    jump.close();
    const line = lines.find((line) => Number(line.dataset.table) === Number(digits(number)));
    if (line) {
      line.closest("tbody").classList.remove("closed");
      const boards = lines.filter((other) => other.dataset.table === line.dataset.table);
      return choose(boards.find(isBoard) ?? line);
    }
    // The result that follows was meant for a table elsewhere.
    rest();
    const note = document.getElementById("no-table");
    note.textContent = note.dataset.text.replace("{table}", () => digits(number) || "—");
    note.hidden = false;
  });

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input") || document.querySelector("dialog[open]")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isOnBoard = event.target === chosen;
    const names = headOf(chosen).querySelectorAll("[data-panel]");
    if (scores && /^\d$/.test(key)) {
      // The digit goes on into the field.
      if (takesResult()) return scores.elements[0].focus();
    } else if (key in RESULTS) {
      // A key that is held down would fill the round.
      if (event.repeat) return;
      // As in a text, Backspace on an empty board takes back the key before.
      if (key === "Backspace" && !chosen.textContent) step(-1, isBoard);
      enterKey(RESULTS[key]);
    } else if (key === "/") {
      number.value = "";
      jump.showModal();
    } else if (isOnBoard && key in STEPS) step(STEPS[key]);
    else if (isOnBoard && key === "ArrowLeft") names[0].click();
    else if (isOnBoard && key === "ArrowRight") names[1].click();
    else if (isOnBoard && key === "Enter" && !(scores && isResting)) headOf(chosen).querySelector("th a").click();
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
    if (key) enterKey(key.dataset.result);
  });
  if (scores) takeScores(scores, () => choose(chosen), (typed, isDraw) => takesResult() && enter(typed, typed, isDraw));
  // A message at the top of the page is not scrolled away, and a board out of sight takes no key.
  choose(chosen, { stay: Boolean(document.querySelector(".messages .note:not(.done)")) });
  if (!firstOpen || chosen.getBoundingClientRect().top > innerHeight) rest();
}

function takeScores(form, giveUp, take) {
  const input = form.elements[0];
  input.addEventListener("input", () => input.setCustomValidity(""));
  input.addEventListener("keydown", ({ key }) => key === "Escape" && giveUp());
  form.addEventListener("reset", () => input.setCustomValidity(""));
  // A phone's keypad of digits has neither a dash nor a space.
  for (const button of form.querySelectorAll("[data-insert]")) {
    button.addEventListener("click", () => {
      input.value += button.dataset.insert;
      input.focus();
    });
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = digits(input).replace(/\s*[-:–]\s*/g, "-").replace(/^(\d+)[\s.,]+(\d+)$/, "$1-$2");
    const parts = typed.split(/[\s,;]+/).map((part) => part.match(/^(-?\d+)-(-?\d+)(-\d+)?$/));
    if (parts.includes(null)) {
      input.setCustomValidity(form.dataset.fault);
      return input.reportValidity();
    }
    const lead = parts.reduce((sum, [, left, right]) => sum + Math.sign(left - right), 0);
    take(typed, lead === 0);
  });
}

// The keys that give a side the game also send it on. Escape leaves that for later.
function askWhoGoesOn(line, answer) {
  const dialog = document.getElementById("who-goes-on");
  const [left, right] = dialog.querySelectorAll("button");
  const names = line.closest("tr").querySelectorAll("[data-panel]");
  const close = (event, winner) => {
    event.preventDefault();
    dialog.close();
    answer(winner);
  };
  [left, right].forEach((button, side) => {
    button.lastElementChild.textContent = names[side].textContent;
    button.value = side ? line.dataset.black : line.dataset.white;
  });
  dialog.onclick = (event) => event.target.closest("button") && close(event, event.target.closest("button").value);
  dialog.oncancel = (event) => close(event, "");
  dialog.onkeydown = (event) => ({ 1: left, 0: right })[event.key] && close(event, event.key === "1" ? left.value : right.value);
  dialog.showModal();
}
