// A sheet's forms, sent without leaving the page, with a live preview and drafts. The server reads and marks everything.

const { enhance } = await import(document.getElementById("sheet").dataset.widgets);

const PAUSE = 250; // milliseconds after a key, before a preview
const RETRIES = 4;

// A browser may refuse storage to a page in another site's frame. The forms then work without drafts.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const controlsOf = (form) => [...form.querySelectorAll(".widget :is(input:not([type=hidden]), textarea)")];
const property = (control) => (["radio", "checkbox"].includes(control.type) ? "checked" : "value");
const stateOf = (form) => JSON.stringify(controlsOf(form).map((control) => control[property(control)]));
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const bodyOf = (form) => new URLSearchParams([...new FormData(form), ["live", "yes"]]);

// Sending an answer again never costs an attempt, so a dropped connection is simply tried again.
async function send(form) {
  const body = bodyOf(form);
  for (let tries = 1; ; tries++) {
    try {
      const response = await fetch(form.action, { method: "POST", body });
      if (![429, 502, 503, 504].includes(response.status) || tries === RETRIES) {
        return { status: response.status, page: parse(await response.text()) };
      }
    } catch {
      if (tries === RETRIES) return { status: 0, page: parse("") };
    }
    await new Promise((resolve) => setTimeout(resolve, 400 * tries));
  }
}

function trouble(status, page) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad" });
  if (status === 401) {
    const link = Object.assign(document.createElement("a"), { textContent: "Sign in again" });
    link.href = `/signin?to=${encodeURIComponent(location.pathname)}`;
    notice.append("This was not submitted, because you are signed out. ", link, ", then submit it.");
  } else {
    notice.textContent =
      page.getElementById("refusal")?.textContent ??
      "The server did not confirm this answer. Submit it again: that never costs a second attempt.";
  }
  return notice;
}

function setUp(form) {
  const key = `exgen-draft-${form.dataset.draft}`;
  const [fieldset, preview, result, flag] = [".answer", ".preview", ".result", ".draft"].map((s) => form.querySelector(s));
  const readsBack = !form.querySelector(".options, textarea");
  let submitted = flag.hidden ? stateOf(form) : null, timer, asking, sending = false;

  function keepDraft() {
    const state = stateOf(form);
    flag.hidden = state === submitted || fieldset.disabled;
    withStorage((storage) => (state === submitted ? storage.removeItem(key) : storage.setItem(key, state)));
  }

  function stopPreview() {
    clearTimeout(timer);
    asking?.abort();
  }

  async function showPreview() {
    asking = new AbortController();
    const { signal } = asking;
    try {
      const body = bodyOf(form);
      body.set("preview", "yes");
      const response = await fetch(form.action, { method: "POST", body, signal });
      preview.replaceChildren(...(response.ok ? parse(await response.text()).body.childNodes : []));
    } catch {
      if (signal.aborted) return;
      preview.replaceChildren(); // the reading of earlier text would mislead
    }
    preview.classList.remove("behind");
  }

  form.addEventListener("input", () => {
    keepDraft();
    stopPreview();
    preview.classList.add("behind");
    if (readsBack) timer = setTimeout(showPreview, PAUSE);
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    const state = stateOf(form);
    stopPreview();
    form.ariaBusy = sending = true;
    const { status, page } = await send(form);
    form.ariaBusy = sending = false;
    const sheet = page.getElementById("sheet"), fresh = page.getElementById(form.id);
    if (!sheet) {
      result.querySelector(".notice")?.remove();
      return result.prepend(trouble(status, page));
    }
    if (sheet.dataset.code !== document.getElementById("sheet").dataset.code) {
      document.querySelector("main").replaceWith(page.querySelector("main"));
      start();
      document.getElementById("stale")?.focus();
    } else {
      const hadFocus = fieldset.contains(document.activeElement);
      fieldset.disabled = fresh.querySelector(".answer").disabled;
      for (const region of document.querySelectorAll(`#sheet [data-live], #${form.id} [data-live]`)) {
        region.replaceChildren(...page.getElementById(region.id).childNodes);
      }
      if (fresh.dataset.stored) submitted = state;
      keepDraft();
      if (hadFocus && fieldset.disabled) result.focus();
    }
    document.dispatchEvent(new Event("refreshed"));
  });

  const draft = JSON.parse(withStorage((storage) => storage.getItem(key))), controls = controlsOf(form);
  const restoring = !fieldset.disabled && draft?.length === controls.length;
  if (restoring) controls.forEach((control, at) => (control[property(control)] = draft[at]));
  enhance(form);
  if (restoring) form.dispatchEvent(new Event("input"));
}

// Without the script all controls belong to one form, so that sending one part keeps what is typed in the others.
function start() {
  document.getElementById("whole").remove();
  document.querySelectorAll("[form=whole]").forEach((control) => control.removeAttribute("form"));
  document.querySelectorAll("form.part").forEach(setUp);
  document.querySelector("main").dataset.ready = "";
}

start();
