// Conveniences of the guided set-up. Every step works without them.

const USUAL_POSITIVES = { "0 1": "1", "no yes": "yes", "false true": "true" };

function watchUpload(bar) {
  const form = bar.closest("form");
  const inputs = [...form.querySelectorAll("[type=file]")];
  form.addEventListener("change", () => {
    const bytes = inputs.reduce((sum, input) => sum + (input.files[0]?.size ?? 0), 0);
    inputs[0].setCustomValidity(bytes > Number(bar.dataset.maxBytes) ? bar.dataset.tooLarge : "");
  });
  form.addEventListener("submit", (event) => {
    // A second click would make a second draft.
    event.submitter.disabled = true;
    bar.hidden = false;
  });
  window.addEventListener("pageshow", () => {
    form.querySelector("button").disabled = false;
    bar.hidden = true;
  });
}

function acceptDrops(zone) {
  const input = zone.querySelector("input");
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("dragging");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("dragging");
    if (event.dataTransfer.files.length !== 1) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

// Offer only the labels of the chosen target, each with its number of rows.
function followTarget(target) {
  const labels = new Map(Object.entries(JSON.parse(document.querySelector("#labels").textContent)));
  const positive = target.form.elements.positive;
  const everything = [...positive.options];
  const show = (chosen) => {
    const counts = labels.get(target.value) ?? [];
    const usual = USUAL_POSITIVES[counts.map(([label]) => label).sort().join(" ")];
    const own = counts.map(([label, rows]) => new Option(`${label} (${rows.toLocaleString(document.documentElement.lang)})`, label === usual ? "" : label));
    const unset = usual ? [] : [new Option(own.length ? "–" : everything[0].text, "")];
    positive.replaceChildren(...(target.value ? [...unset, ...own] : everything));
    positive.value = [...positive.options].some((option) => option.value === chosen) ? chosen : "";
    for (const box of target.form.querySelectorAll("[name=drop]")) {
      box.closest("tr").classList.toggle("target", box.value === target.value);
    }
  };
  target.addEventListener("change", () => show(""));
  show(positive.value);
}

function suggestZone(field) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (field.value === "UTC" && [...field.list.options].some((option) => option.value === zone)) field.value = zone;
}

document.querySelectorAll("progress[data-max-bytes]").forEach(watchUpload);
document.querySelectorAll(".drop-zone").forEach(acceptDrops);
document.querySelectorAll("select[name=target]").forEach(followTarget);
document.querySelectorAll("[data-suggest-zone] [name=time_zone]").forEach(suggestZone);
