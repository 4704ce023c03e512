// Puts an interactive chart in the place of each picture that has options. The pictures stay for print and phones.
"use strict";

const darkScreen = matchMedia("screen and (prefers-color-scheme: dark)");
const variable = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();

// The names of data hold users' text, so they go into the page as text only.
function tooltip(hovered) {
  const box = document.createElement("div");
  box.className = "tooltip";
  box.textContent = [...new Set([hovered].flat().map((item) => item.data.name))].join("\n");
  return box;
}

// In the dark theme, the style sheet has a variable for each colour of the charts.
function themed(key, value) {
  const isColor = /color$/i.test(key) && /^#[0-9a-f]{6}$/.test(value);
  return (isColor && variable("c" + value.slice(1))) || value;
}

function draw(figure) {
  const options = JSON.parse(figure.querySelector("script").textContent, themed);
  const place = figure.querySelector(".chart");
  options.backgroundColor = "transparent";
  Object.assign(options.tooltip, { formatter: tooltip, confine: true, backgroundColor: variable("panel") });
  for (const series of options.series) {
    series.silent = !series.data;
    if (series.markPoint) {
      series.markPoint.z = 10; // above the lines of other marks
    }
  }
  echarts.dispose(place);
  echarts.init(place, darkScreen.matches ? "dark" : null).setOption(options);
}

for (const figure of document.querySelectorAll("figure")) {
  const place = figure.querySelector(".chart");
  if (place) {
    const labels = figure.id === "pairs" ? 110 : 24;
    place.style.height = figure.querySelector("svg").height.baseVal.value + labels + "px";
    figure.classList.add("live");
    draw(figure);
    darkScreen.addEventListener("change", () => draw(figure));
    new ResizeObserver(() => place.clientWidth && echarts.getInstanceByDom(place).resize()).observe(place);
  }
}
