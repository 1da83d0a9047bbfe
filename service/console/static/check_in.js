// Ticks are saved one by one without leaving the page. The search box keeps the keyboard.

const form = document.getElementById("tick-form");
const finder = document.getElementById("finder");
const status = document.getElementById("ticked");
const list = document.getElementById("arrivals");
const shown = () => [...form.querySelectorAll("li:not([hidden]) button")];
let chosen = null;
let saving = Promise.resolve();
let unsaved = 0;
let failures = 0;

function choose(button) {
  chosen = button?.value ?? null;
  for (const other of form.querySelectorAll("button")) other.classList.toggle("chosen", other === button);
}

function mark(button, isHere) {
  button.name = isHere ? "absent" : "present";
  button.setAttribute("aria-pressed", isHere);
  button.querySelector(".state").dataset.state = isHere ? form.dataset.here : "";
}

function say(text, isFault) {
  status.textContent = text;
  status.className = isFault ? "fault" : "help";
}

function save(button, isHere) {
  const name = button.querySelector(".name").textContent;
  const body = new URLSearchParams(new FormData(form));
  body.set(isHere ? "present" : "absent", button.value);
  mark(button, isHere);
  unsaved++;
  list.dataset.savedAt = Infinity;
  // In turn, so that a tick and its taking back arrive in that order.
  saving = saving.then(async () => {
    let fault = document.body.dataset.offline;
    try {
      const response = await fetch(location.href, { method: "POST", body, headers: { "HX-Request": "true" } });
      if (response.ok) {
        const done = status.dataset[isHere ? "ticked" : "unticked"].replace("{name}", () => name);
        return say([done, ...(await response.json()).warnings].join(" "), false);
      }
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      fault = page.querySelector(".error")?.textContent.trim() || fault;
    } catch {}
    failures++;
    mark(button, !isHere);
    const offline = document.getElementById("offline");
    Object.assign(offline, { textContent: `${name}: ${fault}`, hidden: false, onclick: () => (offline.hidden = true) });
    say(`${name}: ${fault}`, true);
  }).finally(() => {
    if (!--unsaved) list.dataset.savedAt = performance.now();
  });
}

// Closing would leave out those whose ticks are still on their way, or have just failed.
document.addEventListener("submit", async (event) => {
  if (!unsaved || !event.target.closest("#closing")) return;
  event.preventDefault();
  const before = failures;
  while (unsaved) await saving;
  if (failures === before) document.querySelector("#closing form")?.requestSubmit();
}, true);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  save(event.submitter, event.submitter.name === "present");
});

// On the document, so that the list has been filtered by then.
document.addEventListener("input", ({ target }) => {
  if (target !== finder) return;
  const buttons = finder.value.trim() ? shown() : [];
  const typed = wordsOf(finder.value);
  const fits = new Map(buttons.map((button) => [button, fit(button, typed)]));
  choose(buttons.sort((first, second) => fits.get(second) - fits.get(first))[0]);
});

function wordsOf(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

// The name that begins with what was typed comes before one that only holds it, or whose club does.
// Of equals, it is one who has no tick yet.
function fit(button, typed) {
  const own = wordsOf(button.querySelector(".name").textContent);
  const begun = typed.filter((word) => own.some((one) => one.startsWith(word))).length;
  const isExact = own.length === typed.length && own.every((one) => typed.includes(one));
  return 2 * (begun + isExact) + (button.name === "present");
}

// A colleague's tick redraws the list.
if (form) {
  new MutationObserver(() => choose(shown().find((button) => button.value === chosen)))
    .observe(list, { childList: true });
}

finder?.addEventListener("keydown", (event) => {
  const buttons = shown();
  const at = buttons.findIndex((button) => button.value === chosen);
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    const next = buttons[at + (event.key === "ArrowDown" ? 1 : -1)];
    if (next) choose(next);
    next?.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter" && !event.isComposing && at >= 0) {
    save(buttons[at], true);
    finder.value = "";
    finder.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
