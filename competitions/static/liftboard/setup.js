// Conveniences of the guided set-up. Every step works without them.

// Offer only the labels of the chosen target, each with its number of rows.
function followTarget(target) {
  const columns = new Map(Object.entries(JSON.parse(document.querySelector("#labels").textContent)));
  const positive = target.form.elements.positive;
  const everything = [...positive.options];
  const show = (chosen) => {
    const { counts = [], usual } = columns.get(target.value) ?? {};
    const own = counts.map(([label, rows]) => new Option(`${label} (${rows.toLocaleString(document.documentElement.lang)})`, label === usual ? "" : label));
    const unset = usual ? [] : [new Option(own.length ? "–" : everything[0].text, "")];
    positive.replaceChildren(...(target.value ? [...unset, ...own] : everything));
    positive.value = [...positive.options].some((option) => option.value === chosen) ? chosen : "";
    positive.required = own.length === 2 && !usual;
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

document.querySelectorAll("select[name=target]").forEach(followTarget);
document.querySelectorAll("[data-suggest-zone] [name=time_zone]").forEach(suggestZone);
