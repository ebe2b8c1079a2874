// Reloads when there is a new build, and keeps what the reader had open. Shows input errors above the last good page,
// says when there can be no more builds, and points to a step that has failed out of sight.
{
  const POLL_PERIOD_MS = 100;
  /** In a draft, the steps that wait for their proofs are unchecked. The finished page follows. */
  const isDraft = document.currentScript.dataset.draft === "true";
  const FAILED = `:is(.row, .statement):is(.is-refuted, .is-undefined${isDraft ? "" : ", .is-unchecked"})`;
  /** Blocks whose ids outlast an edit, by which the reader's place is found again. */
  const LANDMARKS = "main :is(h2, h3, h4, figure, .statement, .row, .panel)[id]";
  const memoryKey = "preview " + location.pathname;
  const version = document.currentScript.dataset.version;
  const errors = document.currentScript.previousElementSibling;
  const inputErrors = errors.textContent;
  const isDeck = document.querySelector(".slide") !== null;

  /** @param {string} selector @returns {HTMLElement[]} */
  const all = (selector) => [...document.querySelectorAll(selector)];
  /** @param {Element} element @returns {string} */
  const owner = (element) => element.closest("[id]")?.id ?? "";
  /** @param {HTMLInputElement} input @returns {string} */
  const nameOf = (input) => `${owner(input)} ${[...(input.form ?? [input])].indexOf(input)}`;

  /** @param {string} text @returns {void} */
  const showErrors = (text) => {
    if (errors.textContent !== text) errors.textContent = text;
    errors.hidden = text === "";
  };

  /** @returns {void} */
  const remember = () => {
    const places = all(LANDMARKS).map((it) => [it.id, it.getBoundingClientRect().top]);
    const folds = all("details").map(owner);
    const awaited = isDraft ? (memory?.open ?? []).filter((it) => !folds.includes(it)) : [];
    const state = {
      theme: document.documentElement.dataset.theme,
      open: [...all("details[open]").map(owner), ...awaited],
      inputs: Object.fromEntries(all("input").map((it) => [nameOf(it), it.type === "range" ? it.value : it.checked])),
      places: scrollY > 0 ? places.sort((a, b) => Math.abs(a[1]) - Math.abs(b[1])) : [],
      scrollY,
      hasNotes: document.getElementById("speaker")?.hidden === false,
      failed: isDraft && memory ? memory.failed : all(FAILED).map((it) => it.id),
    };
    sessionStorage.setItem(memoryKey, JSON.stringify(state));
  };

  /** @param {{places: [string, number][], scrollY: number}} memory @returns {void} */
  const returnToPlace = (memory) => {
    const [id, top] = memory.places.find(([id]) => document.getElementById(id)) ?? [];
    scrollTo(0, id ? scrollY + document.getElementById(id).getBoundingClientRect().top - top : memory.scrollY);
  };

  /** @param {string[]} known the steps that had failed before this save @returns {void} */
  const pointToFailures = (known) => {
    const isInSight = (/** @type {HTMLElement} */ step) => {
      const { top, bottom } = step.getBoundingClientRect();
      return isDeck ? step.closest(".current") !== null : bottom > 0 && top < innerHeight;
    };
    const failed = all(FAILED).filter((it) => !known.includes(it.id));
    // A claim whose step fails counts once.
    const steps = failed.filter((it) => !failed.some((step) => step.id.startsWith(it.id + "--")));
    const hidden = steps.filter((it) => !isInSight(it));
    if (hidden.length === 0) return;
    const notice = Object.assign(document.createElement("a"), { id: "failures", href: "#" + hidden[0].id, role: "status" });
    const name = hidden[0].id.replace(/--(\d+)$/, ", step $1");
    notice.textContent = `✗ Fails out of sight: ${name}` + (hidden.length > 1 ? `, and ${hidden.length - 1} more` : "");
    notice.style.cssText = `position: fixed; inset: auto 1em 1em auto; z-index: 9; padding: .5em 1em; color: #fff;
      background: #8c1d18; font: 16px/1.4 sans-serif; border-radius: .3em`;
    notice.addEventListener("click", () => notice.remove());
    document.body.append(notice);
  };

  const memory = JSON.parse(sessionStorage.getItem(memoryKey));
  sessionStorage.removeItem(memoryKey);
  if (memory) {
    history.scrollRestoration = "manual";
    if (memory.theme) document.documentElement.dataset.theme = memory.theme;
    for (const fold of all("details")) fold.open = memory.open.includes(owner(fold));
    for (const input of all("input").filter((it) => nameOf(it) in memory.inputs)) {
      input[input.type === "range" ? "value" : "checked"] = memory.inputs[nameOf(input)];
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (memory.hasNotes && document.getElementById("speaker")?.hidden) document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
  }
  // Only with its fonts does the page have its height.
  addEventListener("load", async () => {
    await document.fonts.ready;
    if (memory && !isDeck) returnToPlace(memory);
    if (memory) pointToFailures(memory.failed);
    document.documentElement.dataset.preview = version;
  });
  addEventListener("pagehide", remember);

  if (isDraft) {
    const notice = Object.assign(document.createElement("p"), { textContent: "Still proving…", role: "status" });
    notice.style.cssText = `position: fixed; inset: auto auto 1em 1em; z-index: 9; margin: 0; padding: .5em 1em; color: #fff;
      background: #444; font: 16px/1.4 sans-serif; border-radius: .3em`;
    document.body.append(notice);
  }
  showErrors(inputErrors);
  errors.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 9; max-height: 70vh; margin: 0; padding: 1em 1.5em;
    overflow: auto; white-space: pre; color: #fff; background: #5c1511; font: 15px/1.4 monospace; border-radius: 0`;
  setInterval(async () => {
    const answer = await fetch("/.version").catch(() => null);
    showErrors(answer?.ok ? inputErrors : "The preview has stopped, so this page and its verdicts may be out of date.");
    if (answer?.ok && (await answer.text()) !== version) location.reload();
  }, POLL_PERIOD_MS);
}
