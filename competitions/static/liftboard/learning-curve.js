// Draws a card's learning curve. The table beside it holds the same numbers.
(() => {
  const { points, chance, labels } = JSON.parse(document.getElementById("learning-curve-data").textContent);
  const canvas = document.getElementById("learning-curve");
  const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
  const line = (key, name, options) => ({
    label: labels[key],
    data: points.map((point) => ({ x: point.rows, y: point[key] ?? chance })),
    borderColor: colour(name),
    backgroundColor: colour(name),
    ...options,
  });
  const axis = (text) => ({ type: "linear", title: { display: true, text } });

  const datasets = [line("mean", "--positive"), line("training", "--negative", { pointStyle: "rect" })];
  if (chance !== null) {
    datasets.push(line("chance", "--muted", { borderDash: [5, 5], borderWidth: 1, pointRadius: 0 }));
  }
  Chart.defaults.color = colour("--muted");
  Chart.defaults.borderColor = "#8883";
  new Chart(canvas, {
    type: "line",
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: { x: axis(labels.x), y: { ...axis(labels.y), grace: "5%" } },
    },
  });
})();
