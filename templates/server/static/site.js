// What every page gains from a script: times in the reader's zone, and a sign-in link's secret put in its field.

const clock = new Intl.DateTimeFormat(undefined, {
  weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short",
});

function localise() {
  for (const time of document.querySelectorAll("time:not([title])")) {
    time.title = time.textContent;
    time.textContent = clock.format(new Date(time.dateTime));
  }
}

function takeLink() {
  const handover = document.getElementById("handover"), field = document.querySelector("input#token");
  if (!location.hash.startsWith("#exl_") || !(handover || field)) return;
  if (handover) {
    handover.hash = location.hash;
  } else {
    field.value = location.hash.slice(1);
    document.getElementById("token-help").textContent = "Your link is filled in. It works once.";
    field.form.querySelector("button").focus();
  }
  history.replaceState(null, "", location.pathname + location.search);
}

localise();
takeLink();
addEventListener("hashchange", takeLink);
document.addEventListener("refreshed", localise);
