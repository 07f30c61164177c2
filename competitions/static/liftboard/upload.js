// Dropping a file, and the progress of its upload. Without this script the form still posts.

const REFUSALS = [400, 403, 413, 429, 503, 507];
const form = document.querySelector("#upload");

if (form) {
  const zone = form.querySelector(".drop-zone");
  const input = zone.querySelector("input");
  const bar = form.querySelector("progress");
  const outcome = document.querySelector("#outcome");

  // On the whole page: a file dropped beside the zone would make the browser leave for that file.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("dragging");
    if (event.dataTransfer.files.length === 1) input.files = event.dataTransfer.files;
  });

  const tell = (templateId) => outcome.replaceChildren(document.getElementById(templateId).content.cloneNode(true));

  form.addEventListener("htmx:beforeRequest", (event) => {
    if (input.files[0].size > Number(form.dataset.maxBytes)) {
      event.preventDefault();
      return tell("too-large");
    }
    outcome.replaceChildren();
    bar.value = 0;
    bar.hidden = false;
  });
  form.addEventListener("htmx:xhr:progress", ({ detail }) => {
    if (detail.total) bar.value = Math.max(bar.value, detail.loaded / detail.total);
  });
  // htmx shows only successes unless told otherwise, and a refusal says what to mend.
  outcome.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig.elt === form && REFUSALS.includes(detail.xhr.status)) detail.shouldSwap = true;
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    bar.hidden = true;
    if (detail.xhr.status === 200) form.reset();
    else if (!REFUSALS.includes(detail.xhr.status)) tell("not-sent");
  });
}
