// Puts an interactive chart in the place of each picture. The pictures stay for print.
"use strict";

// The names of data hold users' text, so they go into the page as text only.
function tooltip(hovered) {
  const box = document.createElement("div");
  box.className = "tooltip";
  box.textContent = [...new Set([hovered].flat().map((item) => item.data.name))].join("\n");
  return box;
}

for (const figure of document.querySelectorAll("figure")) {
  const options = JSON.parse(figure.querySelector("script").textContent);
  const place = figure.querySelector(".chart");
  const labels = figure.id === "pairs" ? 110 : 24;
  Object.assign(options.tooltip, { formatter: tooltip, confine: true });
  for (const series of options.series) {
    series.silent = !series.data;
    if (series.markPoint) {
      series.markPoint.z = 10; // above the lines of other marks
    }
  }
  place.style.height = figure.querySelector("svg").height.baseVal.value + labels + "px";
  figure.classList.add("live");
  const chart = echarts.init(place);
  chart.setOption(options);
  new ResizeObserver(() => place.clientWidth && chart.resize()).observe(place);
}
