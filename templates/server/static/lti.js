// Launching without cookies: the login leaves its proof with the LMS's page, and the launch asks for it back.

const PATIENCE = 3000; // ms; Canvas's mobile apps never reply
const lms = parent === window ? opener : parent;

// The LMS's reply, or null.
function ask(element, subject, more) {
  const { frame, origin, key } = JSON.parse(element.dataset.storage);
  const message_id = `${subject}-${key}`;
  return new Promise((resolve) => {
    setTimeout(() => resolve(null), PATIENCE);
    addEventListener("message", ({ origin: from, data }) => {
      if (from === origin && data?.subject === `${subject}.response` && data.message_id === message_id) {
        resolve(data.error ? null : data);
      }
    });
    try {
      (frame === "_parent" ? lms : lms.frames[frame]).postMessage({ subject, message_id, key, ...more }, origin);
    } catch {
      resolve(null); // there is no such frame
    }
  });
}

const put = document.getElementById("put"), get = document.getElementById("get");
if (put && (await ask(put, "lti.put_data", { value: put.dataset.proof }))) {
  location.replace(put.dataset.onward);
} else if (put) {
  put.hidden = true;
  document.getElementById("fallback").hidden = false;
} else if (get) {
  get.elements.proof.value = (await ask(get, "lti.get_data"))?.value ?? "";
  get.submit();
}

document.getElementById("picked")?.submit();

document.getElementById("registered")?.addEventListener("click", () => {
  lms ? lms.postMessage({ subject: "org.imsglobal.lti.close" }, "*") : close();
});
