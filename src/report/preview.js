// Shows input errors above the last good page, reloads when there is a new build, and says when there can be none.
{
  const version = document.currentScript.dataset.version;
  const errors = document.currentScript.previousElementSibling;
  const inputErrors = errors.textContent;
  const show = (text) => {
    if (errors.textContent !== text) errors.textContent = text;
    errors.hidden = text === "";
  };
  show(inputErrors);
  errors.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 9; max-height: 70vh; margin: 0; padding: 1em 1.5em;
    overflow: auto; white-space: pre; color: #fff; background: #5c1511; font: 15px/1.4 monospace; border-radius: 0`;
  setInterval(async () => {
    const answer = await fetch("/.version").catch(() => null);
    show(answer?.ok ? inputErrors : "The preview has stopped, so this page and its verdicts may be out of date.");
    if (answer?.ok && (await answer.text()) !== version) location.reload();
  }, 300);
}
