// Gives a control a value, or clicks it if the value is null. Returns the milliseconds until
// `shows` has changed and the page is laid out again. `shows` is a selector, or "download".
async (control, [value, shows]) => {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  control.focus();
  do await pause(30); while (document.querySelector("[aria-busy=true]"));
  document.body.offsetHeight;
  const shown = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${shows} did not change`)), 20_000);
    if (shows === "download") navigation.onnavigate = resolve;
    const observer = new MutationObserver(() => resolve(observer.disconnect()));
    for (const part of document.querySelectorAll(shows)) {
      observer.observe(part, { subtree: true, childList: true, attributes: true });
    }
  });
  const start = performance.now();
  if (value === null) {
    control.click();
  } else {
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  await shown;
  document.body.offsetHeight;
  return performance.now() - start;
}
